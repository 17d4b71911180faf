"""The languages on offer, their catalogues, and who is reading just now."""

import io
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import lru_cache
from gettext import GNUTranslations, NullTranslations
from importlib.resources import files
from typing import NamedTuple

from babel import Locale, UnknownLocaleError
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

# Each with the locale whose lists it follows, and whose numbers a reader gets who names no region.
LANGUAGES = {
    "en": "en_GB",
    "de": "de_DE",
    "nl": "nl_NL",
}
SOURCE_LANGUAGE = "en"


class Reader(NamedTuple):
    language: str = SOURCE_LANGUAGE
    # For numbers, money and dates.
    locale: str = LANGUAGES[SOURCE_LANGUAGE]
    german_suits: bool = False
    swiss_suits: bool = False


_reader: ContextVar[Reader | None] = ContextVar("reader", default=None)
_catalogues = {SOURCE_LANGUAGE: NullTranslations()}
ENGLISH = Reader()


def reader() -> Reader:
    return _reader.get() or ENGLISH


@contextmanager
def read_by(someone: Reader) -> Iterator[None]:
    token = _reader.set(someone)
    try:
        yield
    finally:
        _reader.reset(token)


def reader_of(language: str, regions: Iterable[str] = ()) -> Reader:
    """Make a reader, with the first of these regions that has formats for the language."""
    for region in regions:
        with suppress(UnknownLocaleError):
            return Reader(language, str(Locale(language, region)))
    return Reader(language, LANGUAGES[language])


@lru_cache(maxsize=64)
def locale_named(name: str) -> Locale:
    return Locale.parse(name)


def own_name(language: str) -> str:
    return (locale_named(LANGUAGES[language]).get_language_name() or language).title()


def catalogue(language: str) -> NullTranslations:
    if language not in _catalogues:
        _catalogues[language] = _load(language)
    return _catalogues[language]


def _load(language: str) -> GNUTranslations:
    folder = files("scorekeeper.wording") / "catalogues"
    # A wheel has them compiled. A clone has only the source, so that an edit is never stale.
    if (compiled := folder / f"{language}.mo").is_file():
        return GNUTranslations(io.BytesIO(compiled.read_bytes()))
    buffer = io.BytesIO()
    write_mo(buffer, read_po(io.BytesIO((folder / f"{language}.po").read_bytes())))
    return GNUTranslations(io.BytesIO(buffer.getvalue()))
