"""Amounts of money as people type and read them. Inside, an amount is always whole cents."""

import re
import unicodedata
from decimal import Decimal
from functools import lru_cache

from babel.numbers import format_currency, get_currency_name, get_currency_symbol

from scorekeeper.phrases import quoted
from scorekeeper.refusal import Refusal

DEFAULT_CURRENCY = "USD"
# Only currencies counted in hundredths, each with a locale that writes its short sign.
CURRENCIES = {
    "USD": "en_US", "EUR": "en_IE", "GBP": "en_GB", "CAD": "en_CA", "AUD": "en_AU",
    "NZD": "en_NZ", "CHF": "en_CH", "DKK": "en_DK", "NOK": "en", "SEK": "en_SE", "PLN": "en",
    "CZK": "en", "INR": "en", "ZAR": "en_ZA", "MXN": "es_MX", "BRL": "en", "SGD": "en_SG",
    "HKD": "en_HK", "PHP": "en_PH",
}  # fmt: skip
_CODES = "|".join(CURRENCIES).lower()
_UNIT = rf"(?:[a-z]{{0,2}}\$|[€£₹₱]|{_CODES}|kr\.?|fr\.?|zł|kč|r|dollars?|euros?|pounds?|bucks?)"
_AMOUNT = re.compile(
    rf"{_UNIT}?\s*(?P<number>[0-9.,][0-9.,'’ ]*?)\s*(?:{_UNIT}|(?P<small>c|¢|p|ct|cents?|pence))?"
)
_GROUPED = re.compile(r"[0-9]*|[1-9][0-9]{0,2}([.,'’ ])[0-9]{3}(?:\1[0-9]{3})*")
_LONGEST = 30


def read_amount(typed: str) -> int:
    text = unicodedata.normalize("NFKC", typed).strip().lower()
    if not text:
        raise Refusal("Type an amount, such as 0.25 or 5.")
    if re.match(rf"{_UNIT}?\s*[-−–]", text):
        raise Refusal(f"{quoted(typed)} is below zero: type the amount without a minus.")
    # NFKC would turn a raised digit into a plain one, and so 5² into 52.
    plain = len(text) <= _LONGEST and all(unicodedata.category(c) != "No" for c in typed)
    found = _AMOUNT.fullmatch(text) if plain else None
    if not found or not re.search("[0-9]", found["number"]):
        raise Refusal(f"{quoted(typed)} is not an amount: type one like 0.25 or 5.")
    whole, cents = _split(found["number"], typed)
    if not found["small"]:
        return whole * 100 + int(cents.ljust(2, "0"))
    if cents or found.start("number"):
        raise Refusal(
            f"{quoted(typed)} could mean two amounts: type whole cents, like 25c, or 0.25."
        )
    return whole


def _split(number: str, typed: str) -> tuple[int, str]:
    if thousand := re.fullmatch(r"([1-9][0-9]{0,2})[.,]([0-9]{3})", number):
        head, tail = thousand.groups()
        raise Refusal(
            f"{quoted(typed)} could mean {head}{tail} or {head}.{tail}: "
            f"type {head}{tail}, or use two decimals."
        )
    whole, mark, cents = number, "", ""
    if parts := re.fullmatch(r"(.*)([.,])([0-9]{0,2})", number):
        whole, mark, cents = parts.groups()
    if _GROUPED.fullmatch(whole) and not (mark and mark in whole):
        return int(re.sub("[^0-9]", "", whole) or 0), cents
    if re.search(r"[.,][0-9]{3,}$", number):
        raise Refusal(f"{quoted(typed)} is finer than a cent: use at most two decimals.")
    raise Refusal(f"{quoted(typed)} has its points or commas in odd places: type it like 1000.50.")


def plain_amount(cents: int) -> str:
    """Without a currency, for a form field or a spreadsheet."""
    return f"{Decimal(cents).scaleb(-2):f}"


@lru_cache(maxsize=2048)
def amount_text(cents: int, currency: str, signed: bool = False) -> str:
    text = format_currency(Decimal(abs(cents)).scaleb(-2), currency, locale=CURRENCIES[currency])
    return ("−" if cents < 0 else "+" if signed and cents else "") + text


def currency_sign(code: str) -> str:
    code = code if code in CURRENCIES else DEFAULT_CURRENCY
    return get_currency_symbol(code, locale=CURRENCIES[code])


def currency_names() -> dict[str, str]:
    return {code: f"{get_currency_name(code, locale='en')} ({code})" for code in CURRENCIES}


def check_currency(code: str) -> str:
    if code not in CURRENCIES:
        raise Refusal(
            f"{quoted(code)} is not a currency on offer: choose from {', '.join(CURRENCIES)}.",
            field="currency",
        )
    return code
