"""What every layer raises when it will not do as asked: a code and its facts, never a sentence.

`wording.refusals` has a sentence for each code.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any


class Refusal(Exception):
    """`entry` counts a game's log from 1; `field` names the input at fault."""

    def __init__(
        self, code: str, /, *, entry: int | None = None, field: str | None = None, **facts: Any
    ) -> None:
        super().__init__(code, facts)
        self.code = code
        self.facts = facts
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


class NoSpace(Refusal):
    """The disk is too full to take it."""


@contextmanager
def blaming_field(field: str) -> Iterator[None]:
    """Have any refusal from this block shown at that field of the form."""
    try:
        yield
    except Refusal as refusal:
        refusal.field = field
        raise
