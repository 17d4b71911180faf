"""What every layer raises when it will not do as asked. The message is for the person asking."""

from collections.abc import Iterator
from contextlib import contextmanager


class Refusal(Exception):
    """`entry` counts a game's log from 1; `field` names the input at fault."""

    def __init__(self, reason: str, *, entry: int | None = None, field: str | None = None) -> None:
        super().__init__(reason if entry is None else f"Entry {entry}: {reason}")
        self.reason = reason
        self.entry = entry
        self.field = field


class Unreadable(Refusal):
    """Not JSON at all."""


class TooLarge(Refusal):
    """Over a limit on bytes."""


class Missing(Refusal):
    """No such table, game, player or payment."""


class Forbidden(Refusal):
    """The link does not allow it."""


class Stale(Refusal):
    """Somebody else wrote first."""


class TooMany(Refusal):
    """Over a limit on how often."""


@contextmanager
def beside(field: str) -> Iterator[None]:
    """Have a refusal shown beside this field."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(refusal.reason, field=field) from None
