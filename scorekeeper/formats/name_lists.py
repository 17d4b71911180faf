"""Reading a list of names as people type or paste one."""

import re
from collections.abc import Callable, Sequence

from scorekeeper.formats.names import clean_name, look_of
from scorekeeper.formats.table_file import MOST_PLAYERS
from scorekeeper.refusal import Refusal

# Room for the longest names of the most entrants, several times over.
LONGEST_LIST = 50_000
_BETWEEN = re.compile(r"[\t,;،、，；•·]|(?<!\S)\d{1,3}[.)](?=\s+\S)")
_MARKER = re.compile(
    r"(?:[-–—*+>◦▪▫‣⁃●○■□☐☑✓✔\uf0b7]\ufe0f?\s*|[(#]?\d{1,3}[.):](?!\d)\s*|#\d+\s+)+"
)
_NUMBER = re.compile(r"\d{1,3}(?:\s+-)?(?:\s+|$)")
# In small letters only, since En is a name.
_AND = re.compile(r"(?<!\S)(?:and|und|en|&)\s")
_INVISIBLE = " \ufeff\u200b\u200e\u200f\u2060"


def split_names(text: str, is_known: Callable[[str], object] = lambda _: False) -> list[str]:
    """Split a list into its names, in order. They still need `clean_name`, and may repeat.

    Names are parted by line ends, tabs, commas, semicolons and a line's last "and". Numbering and
    bullets are dropped. A line or name that `is_known`, such as "Mum & Dad", stays whole.
    """
    if len(text) > LONGEST_LIST:
        raise Refusal("list_too_long", most=LONGEST_LIST)
    names = [name for line in text.splitlines() for name in _names_in(line, is_known)]
    # One name that starts with a number is "50 Cent", and several are a numbered list.
    numbered = [name for name in names if _NUMBER.match(name) and not is_known(name)]
    if len(numbered) > 1 and not all(map(str.isdecimal, names)):
        names = [name if is_known(name) else _without(_NUMBER, name) for name in names]
    return [name for name in names if name]


def distinct_names(names: Sequence[str]) -> list[str]:
    """Clean the names of a table's new players, and refuse two that look the same."""
    if len(names) > MOST_PLAYERS:
        raise Refusal("too_many_players", field="players", most=MOST_PLAYERS)
    found: dict[str, str] = {}
    for name in map(clean_name, names):
        if look_of(name) in found:
            raise Refusal("name_twice", given=name)
        found[look_of(name)] = name
    return list(found.values())


def _names_in(line: str, is_known: Callable[[str], object]) -> list[str]:
    if is_known(line.strip()):
        return [line.strip()]
    names = [name for part in _BETWEEN.split(line) if (name := _bare(part))]
    if names and not is_known(names[-1]) and (ands := list(_AND.finditer(names[-1]))):
        last = names.pop()
        names += [_bare(last[: ands[-1].start()]), _bare(last[ands[-1].end() :])]
    return names


def _bare(part: str) -> str:
    """Strip a name of its bullet or number, and of the quotes that a spreadsheet gave it."""
    name = _without(_MARKER, " ".join(part.split()).strip(_INVISIBLE)).strip(_INVISIBLE)
    return name[1:-1].strip() if len(name) > 1 and name[0] == name[-1] == '"' else name


def _without(start: re.Pattern[str], name: str) -> str:
    found = start.match(name)
    return name[found.end() :] if found else name
