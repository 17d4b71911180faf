"""Keeps names apart where there is too little room for them whole."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from markupsafe import Markup

# A shorter start in common leaves the difference in view anyway.
_SHARED_LETTERS = 4


def told_apart(name: str, among: Mapping[object, str] | Iterable[str]) -> Markup:
    """If it begins like another, that beginning is what gives way: "Chri… Adams"."""
    if not isinstance(among, tuple):
        among = tuple(among.values() if isinstance(among, Mapping) else among)
    return _marked(name, among)


def _in_common(name: str, other: str) -> int:
    pairs = enumerate(zip(name, other, strict=False))
    return next((place for place, (a, b) in pairs if a != b), min(len(name), len(other)))


@lru_cache(maxsize=1024)
def _marked(name: str, among: tuple[str, ...]) -> Markup:
    shared = max((_in_common(name, other) for other in among if other != name), default=0)
    if shared < _SHARED_LETTERS or shared == len(name):
        return Markup("<bdi>{}</bdi>").format(name)
    word = name.rfind(" ", 0, shared) + 1
    cut = word if 0 < word > shared - _SHARED_LETTERS else shared
    return Markup('<bdi class="alike"><span>{}</span><span>{}</span></bdi>').format(
        name[:cut], name[cut:]
    )
