"""What may be a name, when two spellings are the same person, and the order of names."""

import unicodedata
from collections.abc import Iterable
from typing import Generic, TypeVar

from scorekeeper.refusal import Refusal

T = TypeVar("T")
LONGEST_NAME = 40
# No Unicode form of a name is longer: one character unfolds to 18 at most. Normalising takes time
# by the square of a run of accents, so longer text is never normalised.
_LONGEST_SPELLING = 18 * LONGEST_NAME
_CONTROL_CATEGORIES = {"Cc", "Cs", "Zl", "Zp"}
# These flip the direction of whatever follows them on a page.
_DIRECTION_CONTROLS = set("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
_APOSTROPHES = str.maketrans(dict.fromkeys("’‘‛ʼʻʹ′`´＇｀", "'"))
# Besides Unicode's format characters: variation selectors, the grapheme joiner and fillers.
_UNSEEN = {
    *map(chr, [*range(0xFE00, 0xFE10), *range(0xE0100, 0xE01F0), *range(0x180B, 0x1810)]),
    *"\u034f\u115f\u1160\u3164\uffa0",
}
# Format characters too, but they are what tells Scotland's flag from England's.
_FLAG_TAGS = set(map(chr, range(0xE0020, 0xE0080)))
# Letters that Unicode does not take apart into a plain one and an accent.
_PLAIN_LETTERS = str.maketrans(
    {"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ħ": "h", "ı": "i"}
)


def name_key(name: str) -> str:
    """Make the stored key of a name, which ignores case, Unicode form and outer spaces."""
    name = name.strip()
    if len(name) > _LONGEST_SPELLING:
        return name
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold()).strip()


def look_of(name: str) -> str:
    """Make a looser key, which also ignores apostrophe style, inner spaces and invisible marks."""
    if len(name := name.strip()) > _LONGEST_SPELLING:
        return name
    # Apostrophes first, since normalising takes one of them apart.
    seen = "".join(c for c in name.translate(_APOSTROPHES) if not _unseen(c))
    return " ".join(name_key(seen).split())


def _unseen(c: str) -> bool:
    return c in _UNSEEN or (unicodedata.category(c) == "Cf" and c not in _FLAG_TAGS)


def alphabetical(name: str) -> tuple[str, str]:
    """Make a key that sorts names as a dictionary does: accents only break a tie."""
    letters = unicodedata.normalize("NFKD", look_of(name)).translate(_PLAIN_LETTERS)
    return "".join(c for c in letters if not "\u0300" <= c <= "\u036f" and c != "'"), letters


def file_stem(name: str) -> str:
    """Join a name's words by hyphens, keeping the marks and joiners that many scripts need."""
    spaced = "".join(c if _in_a_word(c) else " " for c in name)
    return "-".join(word for word in spaced.split() if any(map(str.isalnum, word)))


def _in_a_word(c: str) -> bool:
    return c in "_\u200c\u200d" or (unicodedata.category(c)[0] in "LMN" and c not in _UNSEEN)


class NameIndex(Generic[T]):
    """Finds whoever has exactly a name, or else the first whose name looks like it."""

    def __init__(self, named: Iterable[tuple[str, T]] = ()) -> None:
        self._exact: dict[str, T] = {}
        self._alike: dict[str, T] = {}
        self._names: list[tuple[str, T]] = []
        for name, one in named:
            self.add(name, one)

    def add(self, name: str, one: T) -> None:
        self._exact[name_key(name)] = one
        self._names.append((name, one))

    def exactly(self, name: str) -> T | None:
        return self._exact.get(name_key(name))

    def find(self, name: str) -> T | None:
        if (one := self.exactly(name)) is not None:
            return one
        # Seldom needed, so the looks are worked out only now.
        for other, one in self._names:
            self._alike.setdefault(look_of(other), one)
        self._names.clear()
        return self._alike.get(look_of(name))


def clean_name(typed: str, of: str = "player") -> str:
    """Trim and normalise a name, or refuse it. `of` is a player, a table or the county."""
    name = typed.strip()
    if len(name) <= _LONGEST_SPELLING:
        name = unicodedata.normalize("NFC", name)
    if len(name) > LONGEST_NAME:
        raise Refusal("name_too_long", of=of, given=name, most=LONGEST_NAME, length=len(name))
    if all(c.isspace() or unicodedata.category(c) == "Cf" for c in name):
        raise Refusal("name_empty", of=of)
    if any(
        c in _DIRECTION_CONTROLS or unicodedata.category(c) in _CONTROL_CATEGORIES
        for c in set(typed)
    ):
        raise Refusal("name_with_controls", of=of, given=typed)
    return name


def clean_names(typed: Iterable[str]) -> tuple[str, ...]:
    """Clean each name and refuse repeats. Look-alikes pass, since a stored table may have both."""
    names: dict[str, str] = {}
    for name in map(clean_name, typed):
        if name_key(name) in names:
            raise Refusal("name_twice", given=name)
        names[name_key(name)] = name
    return tuple(names.values())
