"""Money as the reader writes it: $1,234.50 or 1.234,50 €."""

import re
from functools import lru_cache

from babel.numbers import format_currency, format_decimal, get_currency_name, get_decimal_symbol

from scorekeeper.formats.amounts import in_units
from scorekeeper.formats.currencies import (
    CURRENCIES,
    DEFAULT_CURRENCY,
    UNITS_OF_ACCOUNT,
    currency_sign,
    decimals,
)
from scorekeeper.formats.names import alphabetical
from scorekeeper.wording.languages import locale_named, reader
from scorekeeper.wording.phrases import signed

# Holds the sign's place in a pattern, where a sign's own point would be read as the decimal one.
_SIGN = "\ue000"


def amount_text(cents: int, currency: str, with_plus: bool = False) -> str:
    text = _amount(abs(cents), currency, reader().locale, decimals(currency))
    return signed(cents, text) if with_plus or cents < 0 else text


def round_amount_text(cents: int, currency: str) -> str:
    """Write an amount for a chart's scale, without decimals where they are zero."""
    places = decimals(currency)
    text = _amount(abs(cents), currency, reader().locale, places if cents % 10**places else 0)
    return signed(min(cents, 0), text)


@lru_cache(maxsize=2048)
def _amount(cents: int, currency: str, locale_name: str, places: int) -> str:
    locale, sign = locale_named(locale_name), currency_sign(currency)
    pattern = locale.currency_formats["standard"].pattern.replace("¤", _SIGN)
    pattern = pattern.replace("0.00", _digits(places))
    text = format_currency(in_units(cents, currency), currency, pattern, locale, False)
    if sign.rstrip(".")[-1].isalpha():
        text = re.sub(rf"{_SIGN}(?=\d)", f"{_SIGN}\N{NBSP}", text)
    return text.replace(_SIGN, sign)


def plain_amount(cents: int, currency: str = DEFAULT_CURRENCY) -> str:
    """Write an amount without a sign or grouping, for a field that is typed over."""
    pattern = _digits(decimals(currency))
    return format_decimal(in_units(cents, currency), pattern, locale_named(reader().locale))


def _digits(places: int) -> str:
    return f"{0:.{places}f}"


def decimal_mark() -> str:
    return get_decimal_symbol(locale_named(reader().locale))


def currency_name(code: str) -> str:
    return _named(code, reader().locale)


def currency_names(chosen: str) -> dict[str, str]:
    """Name the currencies to choose from, in the reader's order."""
    names = _on_offer(reader().locale)
    return {chosen: currency_name(chosen)} | names if chosen in UNITS_OF_ACCOUNT else names


@lru_cache(maxsize=16)
def _on_offer(locale_name: str) -> dict[str, str]:
    names = {code: _named(code, locale_name) for code in CURRENCIES.keys() - UNITS_OF_ACCOUNT}
    return dict(sorted(names.items(), key=lambda item: alphabetical(item[1])))


def _named(code: str, locale_name: str) -> str:
    return f"{get_currency_name(code, locale=locale_named(locale_name))} ({code})"
