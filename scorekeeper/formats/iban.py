"""International bank account numbers (ISO 13616)."""

import re

from scorekeeper.refusal import Refusal

# Where euro transfers go. Elsewhere, the check digits alone decide.
_COUNTRIES_BY_LENGTH = {
    15: "NO", 16: "BE", 18: "DK FI NL", 19: "MK SI", 20: "AT EE LT LU", 21: "CH HR LI LV",
    22: "BG DE GB IE ME RS VA", 23: "GI", 24: "AD CZ ES MD RO SE SK", 25: "PT", 26: "IS",
    27: "FR GR IT MC SM", 28: "AL CY HU PL", 31: "MT",
}  # fmt: skip
_LENGTHS = {code: size for size, codes in _COUNTRIES_BY_LENGTH.items() for code in codes.split()}


def read_iban(typed: str) -> str:
    """Check an IBAN, however a bank printed it, and return it in capitals without spaces."""
    iban = re.sub(r"[\s.\-]", "", typed)
    if not re.fullmatch(r"(?ai)(IBAN:?)?[A-Z]{2}[0-9]{2}[A-Z0-9]{8,30}", iban):
        raise Refusal("not_an_iban", given=typed)
    iban = re.sub("^IBAN:?", "", iban.upper())
    if (wanted := _LENGTHS.get(iban[:2], len(iban))) != len(iban):
        raise Refusal("iban_length", country=iban[:2], wanted=wanted, length=len(iban))
    number = int("".join(str(int(one, 36)) for one in iban[4:] + iban[:4]))
    # 00, 01 and 99 leave the same remainders as 97, 98 and 02, but are never issued.
    if number % 97 != 1 or not 2 <= int(iban[2:4]) <= 98:
        raise Refusal("iban_check_digits")
    return iban


def takes_euro_transfers(iban: str) -> bool:
    return iban[:2] in _LENGTHS


def in_fours(iban: str) -> str:
    return " ".join(iban[start : start + 4] for start in range(0, len(iban), 4))
