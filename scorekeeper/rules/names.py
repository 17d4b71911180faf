"""What may be a name, and when two spellings are the same person."""

import unicodedata
from collections.abc import Iterable

from scorekeeper.phrases import quoted
from scorekeeper.refusal import Refusal

LONGEST_NAME = 40
_CONTROL_CATEGORIES = {"Cc", "Cs", "Zl", "Zp"}
# These flip the direction of whatever follows them on a page.
_DIRECTION_CONTROLS = set("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def name_key(name: str) -> str:
    """Equal for spellings that differ only in case, Unicode form or outer spaces."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold()).strip()


def clean_name(typed: str, what: str = "A name") -> str:
    name = unicodedata.normalize("NFC", typed).strip()
    if len(name) > LONGEST_NAME:
        raise Refusal(f"{what} is at most 40 characters, and {quoted(name)} has {len(name):,}.")
    if all(c.isspace() or unicodedata.category(c) == "Cf" for c in name):
        raise Refusal(f"{what} cannot be empty.")
    if any(
        c in _DIRECTION_CONTROLS or unicodedata.category(c) in _CONTROL_CATEGORIES for c in typed
    ):
        raise Refusal(f"{what} cannot hold control characters, as {quoted(typed)} does.")
    return name


def clean_names(typed: Iterable[str]) -> tuple[str, ...]:
    names: dict[str, str] = {}
    for name in map(clean_name, typed):
        if name_key(name) in names:
            raise Refusal(f"{quoted(name)} is there twice: give each player a different name.")
        names[name_key(name)] = name
    return tuple(names.values())


class Spellings:
    """Spells each person's name the way it was first met."""

    def __init__(self, known: Iterable[str] = ()) -> None:
        self._by_key = {name_key(name): name for name in known}

    def __call__(self, typed: str) -> str:
        key = name_key(typed)
        if key not in self._by_key:
            self._by_key[key] = clean_name(typed)
        return self._by_key[key]
