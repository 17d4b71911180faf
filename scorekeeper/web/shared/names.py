"""Players' names as markup: never translated, and told apart where room is short."""

import re
import unicodedata
from collections.abc import Iterable, Mapping

from markupsafe import Markup

# A shorter start in common leaves the difference in view anyway.
_SHARED_LETTERS = 4


def bdi(name: str) -> Markup:
    """Mark a name so that it keeps its own direction, and a browser does not translate it."""
    return Markup('<bdi translate="no">{}</bdi>').format(name)


def naming(sentence: str, names: Mapping[object, str] | Iterable[str]) -> Markup:
    """Mark each of these names wherever it stands in a sentence."""
    every = names.values() if isinstance(names, Mapping) else names
    if not (found := sorted({one for one in every if one in sentence}, key=len, reverse=True)):
        return Markup.escape(sentence)
    parts = re.split(rf"(?<!\w)({'|'.join(map(re.escape, found))})(?!\w)", sentence)
    return Markup().join(bdi(part) if place % 2 else part for place, part in enumerate(parts))


def initial(name: str, colour: int, look: str = "") -> Markup:
    """Draw a name's first letter or digit on the player's colour."""
    letters = (one for one in unicodedata.normalize("NFC", name) if one.isalnum())
    return Markup(
        '<span class="initial colour-{}{}" data-initial="{}" aria-hidden="true"></span>'
    ).format(colour, look and f" {look}", next(letters, "").upper()[:1])


def name_tag(name: str, colour: int, among: Mapping[object, str] | Iterable[str] = ()) -> Markup:
    """Show a player's initial and name side by side."""
    return Markup('<span class="player">{}{}</span>').format(
        initial(name, colour), told_apart(name, among)
    )


def told_apart(name: str, among: Mapping[object, str] | Iterable[str]) -> Markup:
    """Mark a name so that a beginning it shares is what gets cut short: "Chri… Adams"."""
    others = among.values() if isinstance(among, Mapping) else among
    shared = max((_in_common(name, other) for other in others if other != name), default=0)
    if shared < _SHARED_LETTERS or shared == len(name):
        return bdi(name)
    word = name.rfind(" ", 0, shared) + 1
    cut = word if 0 < word > shared - _SHARED_LETTERS else shared
    return Markup('<bdi class="alike" translate="no"><span>{}</span><span>{}</span></bdi>').format(
        name[:cut], name[cut:]
    )


def _in_common(name: str, other: str) -> int:
    pairs = enumerate(zip(name, other, strict=False))
    return next((place for place, (a, b) in pairs if a != b), min(len(name), len(other)))
