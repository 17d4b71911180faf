"""Looks a message up for the reader, and puts its facts in.

A message is a whole sentence or label, with its facts in braces. A number among the facts is
written the reader's way, and a list of names gets its "and". The classes hold a message until
there is a reader, for tables of them.
"""

import json
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import islice
from typing import Any, Literal

from babel.lists import format_list
from babel.numbers import format_decimal, format_percent
from msgspec import Struct

from scorekeeper.wording.languages import LANGUAGES, catalogue, locale_named, reader

_LONGEST_QUOTE = 45
_ISOLATE, _END_ISOLATE = "\u2068", "\u2069"


def _(message: str, /, **facts: Any) -> str:
    return fill(catalogue(reader().language).gettext(message), facts)


def ngettext(one: str, many: str, count: int, /, **facts: Any) -> str:
    """Translate a message in the form that fits `count`, which is a fact too."""
    message = catalogue(reader().language).ngettext(one, many, count)
    return fill(message, facts | {"count": count})


def pgettext(context: str, message: str, /, **facts: Any) -> str:
    return fill(catalogue(reader().language).pgettext(context, message), facts)


class Phrase(Struct, frozen=True):
    message: str

    def __call__(self, /, **facts: Any) -> str:
        return _(self.message, **facts)


class Plural(Struct, frozen=True):
    one: str
    many: str

    def __call__(self, /, count: int, **facts: Any) -> str:
        return ngettext(self.one, self.many, count, **facts)


class PluralTerm(Struct, frozen=True):
    context: str
    one: str
    many: str

    def __call__(self, /, count: int, **facts: Any) -> str:
        message = catalogue(reader().language).npgettext(self.context, self.one, self.many, count)
        return fill(message, facts | {"count": count})


class Term(Struct, frozen=True):
    """A message with a context, for English words that other languages tell apart."""

    context: str
    message: str

    def __call__(self, /, **facts: Any) -> str:
        return pgettext(self.context, self.message, **facts)


def fill(message: str, facts: Mapping[str, Any]) -> str:
    if not facts:
        return message
    return message.format_map({name: shown(fact) for name, fact in facts.items()})


def shown(fact: Any) -> Any:
    if isinstance(fact, str):
        return isolated(fact)
    if isinstance(fact, int):
        return figure(fact)
    return listed(fact) if isinstance(fact, list | tuple) else fact


def isolated(name: str) -> str:
    """Fence off right-to-left text, which would otherwise reorder the words around it."""
    if name.isascii() or _ISOLATE in name:
        return name
    if any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in name):
        return f"{_ISOLATE}{name}{_END_ISOLATE}"
    return name


def listed(words: Iterable[str], style: Literal["standard", "or"] = "standard") -> str:
    locale = locale_named(LANGUAGES[reader().language])
    return format_list([isolated(word) for word in words], style, locale)


def figure(number: int) -> str:
    return str(number) if 0 <= number < 1000 else _figure(number, reader().locale)


@lru_cache(maxsize=1024)
def _figure(number: int, locale: str) -> str:
    return format_decimal(number, locale=locale_named(locale))


def average(total: int, count: int) -> str:
    return format_decimal(total / count, "0.0", locale_named(reader().locale))


def signed(number: int, text: str) -> str:
    """Put a number's sign before `text`, which is that number unsigned, in whatever unit."""
    return ("+" if number > 0 else "−" if number < 0 else "") + text


def percent(part: int, whole: int) -> str:
    # Rounding must not make a near thing look certain.
    near = 0 < 100 * part < whole or 99 * whole < 100 * part < 100 * whole
    return _percent(round(part / whole, 4 if near else 2), near, reader().locale)


@lru_cache(maxsize=1024)
def _percent(share: float, finely: bool, locale_name: str) -> str:
    locale = locale_named(locale_name)
    pattern = locale.percent_formats[None].pattern
    return format_percent(share, pattern.replace("0", "0.00") if finely else pattern, locale)


def ordinal(number: int) -> str:
    forms = {
        "one": Term("ordinal, CLDR form one", "{number}st"),
        "two": Term("ordinal, CLDR form two", "{number}nd"),
        "few": Term("ordinal, CLDR form few", "{number}rd"),
    }
    form = locale_named(reader().locale).ordinal_form(number)
    return forms.get(form, Term("ordinal, any other", "{number}th"))(number=number)


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def quoted(value: object) -> str:
    """Show any input inside a message: short, printable and on one line."""
    if isinstance(value, str):
        text = value[: _LONGEST_QUOTE + 1]
    else:
        # Piece by piece, since it may be a list of millions.
        pieces = json.JSONEncoder(ensure_ascii=False, default=str).iterencode(value)
        text = "".join(islice(pieces, _LONGEST_QUOTE + 1))
    if len(text) > _LONGEST_QUOTE:
        text = text[:_LONGEST_QUOTE] + "…"
    unprintable = ("Cc", "Cs", "Zl", "Zp")
    text = "".join("�" if unicodedata.category(c) in unprintable else c for c in text)
    return in_quotes(text) if isinstance(value, str) else text


def in_quotes(text: str) -> str:
    return pgettext("quotation marks", "“{text}”", text=text)
