"""Amounts and numbers as people type them.

Inside, an amount is always whole cents, which stands for the currency's smallest unit.
"""

import re
import unicodedata
from decimal import Decimal

from scorekeeper.formats.currencies import (
    CURRENCIES,
    DEFAULT_CURRENCY,
    currency_sign,
    decimals,
    spellings,
)
from scorekeeper.refusal import Refusal

# A point straight after a letter belongs to the unit, as in Fr. 5 and Rs.50
_AMOUNT = re.compile(
    r"(?P<before>(?:[^0-9.,]|(?<=[^\W\d])\.)*+)(?P<number>[0-9.,][0-9.,'’ ]*+)(?P<after>[^0-9]*)"
)
_CENTS, _PENCE = {"c", "¢", "ct", "cent", "cents"}, {"p", "pence"}
# By the currency's sign. Any other is taken to have cents.
_SMALL_UNITS = {"£": _PENCE, "₹": _PENCE, "CHF": _CENTS | {"rp", "rappen"}}
_ANY_UNIT = {unit for code in CURRENCIES for unit in spellings(code)}
_GROUPED = re.compile(
    r"""[0-9]*
      | [1-9][0-9]{0,2} ([.,'’\ ]) [0-9]{3} (?:\1[0-9]{3})*
      | [1-9][0-9]? (?:,[0-9]{2})+ ,[0-9]{3}  # In lakhs, as in India.""",
    re.VERBOSE,
)
_ARABIC_MARKS = {"\u066b": ".", "\u066c": ","}
_LONGEST = 30


def read_amount(typed: str, currency: str = DEFAULT_CURRENCY, decimal_mark: str = ".") -> int:
    """Read a typed amount as cents.

    `decimal_mark` is the typist's own. Only a currency with three decimals needs to know it.
    """
    typed = typed.strip()
    # NFKC would turn a raised digit into a plain one, and so 5² into 52.
    if len(typed) > _LONGEST or any(unicodedata.category(c) == "No" for c in typed):
        raise Refusal("not_an_amount", given=typed)
    # A dash stands for no cents, as in 5,- and Fr. 5.– and 50/- and the Dutch 5,=
    text, dashed = re.subn(r"(?<=[0-9])[.,:/][-–—=]{1,2}(?![0-9])", "", _plain(typed))
    if not text:
        raise Refusal("amount_missing")
    found = _AMOUNT.fullmatch(text)
    if not found or not re.search("[0-9]", found["number"]):
        raise Refusal("not_an_amount", given=typed)
    if re.search("[-−–]", found["before"]):
        raise Refusal("amount_negative", given=typed)
    before = re.sub(r"[. ]", "", found["before"].replace("+", "", 1))
    after = re.sub(r"[. ]", "", found["after"])
    places, own = decimals(currency), spellings(currency)
    small = places == 2 and after in _SMALL_UNITS.get(currency_sign(currency), _CENTS)
    if strange := {before, "" if small else after} - own - {""}:
        if strange <= _ANY_UNIT | (_CENTS | _PENCE) - {before}:
            raise Refusal("amount_in_other_currency", given=typed, currency=currency)
        raise Refusal("not_an_amount", given=typed)
    number = found["number"].strip()
    if dashed and _GROUPED.fullmatch(number):
        # The dash has the decimals' place, so 1.000,- can only be a thousand.
        number = re.sub("[^0-9]", "", number)
    whole, fraction = _split(number, typed, currency, decimal_mark)
    if not small:
        return int(whole + fraction.ljust(places, "0"))
    if fraction or before:
        raise Refusal("amount_in_two_units", given=typed)
    return int(whole)


def _plain(typed: str) -> str:
    """Turn any script's digits into ours, and drop the unseen marks that copying brings along."""
    return "".join(
        str(unicodedata.decimal(c)) if c.isdecimal() else _ARABIC_MARKS.get(c, c)
        for c in unicodedata.normalize("NFKC", typed).lower()
        if unicodedata.category(c) != "Cf"
    )


def _split(number: str, typed: str, currency: str, decimal_mark: str) -> tuple[str, str]:
    """Split a number at its decimal mark, and refuse more decimals than the currency has."""
    places = decimals(currency)
    if places and (thousand := re.fullmatch(r"([1-9][0-9]{0,2})([.,])([0-9]{3})", number)):
        head, mark, tail = thousand.groups()
        if places == 2:
            raise Refusal("amount_ambiguous", given=typed, head=head, tail=tail)
        if mark != decimal_mark:
            raise Refusal("amount_with_other_mark", given=typed, head=head, tail=tail)
    whole, mark, fraction = number, "", ""
    if parts := re.fullmatch(rf"(.*)([.,])([0-9]{{0,{max(places, 2)}}})", number):
        whole, mark, fraction = parts.groups()
    if mark and mark in whole:
        whole, fraction = number, ""
    grouped = _GROUPED.fullmatch(whole)
    if grouped and not fraction[places:].strip("0"):
        return re.sub("[^0-9]", "", whole) or "0", fraction[:places]
    if not grouped and not re.search(rf"[.,][0-9]{{{max(places, 2) + 1},}}$", number):
        raise Refusal("amount_misgrouped", given=typed)
    if places == 2:
        raise Refusal("amount_too_fine", given=typed)
    raise Refusal("amount_past_decimals", given=typed, currency=currency, places=places)


def read_whole_number(typed: str, low: int, high: int) -> int:
    """Read a whole number in a range, with its thousands grouped in any language's way."""
    text = re.sub(r"\s", " ", typed.strip()[:_LONGEST])
    digits = re.sub("[^0-9]", "", text) if _GROUPED.fullmatch(text) else text
    if not text:
        raise Refusal("number_missing", low=low, high=high)
    if not (digits.isdecimal() and len(digits) < 10 and low <= int(digits) <= high):
        raise Refusal("not_a_number", low=low, high=high, given=typed.strip())
    return int(digits)


def in_units(cents: int, currency: str) -> Decimal:
    """Convert cents to whole units, with exactly the currency's decimals."""
    return Decimal(cents).scaleb(-decimals(currency))
