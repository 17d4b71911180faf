"""The bits of English that sentences in every layer are built from."""

import unicodedata
from collections.abc import Iterable

_LONGEST_QUOTE = 45


def isolated(name: str) -> str:
    """Fence off right-to-left text, which would otherwise reorder the words around it."""
    if name.isascii() or not any(unicodedata.bidirectional(c) in ("R", "AL") for c in name):
        return name
    return f"\u2068{name}\u2069"


def listed(words: Iterable[str], joint: str = "and") -> str:
    *first, last = [isolated(word) for word in words] or ["nobody"]
    return f"{', '.join(first)} {joint} {last}" if first else last


def counted(number: int, one: str, many: str | None = None) -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def quoted(value: object) -> str:
    """Show any input inside a message: short, printable and on one line."""
    match value:
        case None:
            return "null"
        case bool():
            return str(value).lower()
        case dict():
            return "an object"
        case list() | tuple():
            return "a list"
    text = str(value)
    if len(text) > _LONGEST_QUOTE:
        text = text[:_LONGEST_QUOTE] + "…"
    if not isinstance(value, str):
        return text
    unprintable = ("Cc", "Cs", "Zl", "Zp")
    return f"“{''.join('�' if unicodedata.category(c) in unprintable else c for c in text)}”"
