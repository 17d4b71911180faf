"""Links and QR codes that open a payment with its amount filled in: see docs/money.md."""

import unicodedata
from decimal import Decimal
from typing import NamedTuple
from urllib.parse import quote

from segno import QRCode
from segno.helpers import make_epc_qr

from scorekeeper.formats.amounts import in_units
from scorekeeper.formats.iban import takes_euro_transfers
from scorekeeper.formats.pay_handles import Handles

_CURRENCIES = {
    "paypal": "AUD BRL CAD CHF CZK DKK EUR GBP HKD HUF ILS JPY MXN MYR NOK NZD PHP PLN SEK SGD "
    "THB TWD USD",
    "venmo": "USD",
    "cash_app": "USD",
    "iban": "EUR",
}
# PayPal takes no fractions of these, though the currencies have them.
_WHOLE_AT_PAYPAL = ("HUF", "TWD")
_LARGEST_TRANSFER = Decimal("999999999.99")
# The two share what an EPC code's 331 bytes leave.
_NAME_BYTES, _NOTE_BYTES = 140, 100
SERVICE_NAMES = {"paypal": "PayPal", "venmo": "Venmo", "cash_app": "Cash App", "iban": "IBAN"}


class PayLink(NamedTuple):
    service: str
    url: str


def services_for(currency: str) -> list[str]:
    return [service for service, codes in _CURRENCIES.items() if currency in codes.split()]


def pay_links(handles: Handles, cents: int, currency: str, note: str) -> list[PayLink]:
    amount, note = in_units(cents, currency), quote(note, safe="")
    services = [one for one in services_for(currency) if getattr(handles, one)]
    urls = {
        "paypal": _paypal(handles.paypal, amount, currency),
        "venmo": f"https://venmo.com/{handles.venmo}?txn=pay&amount={amount}&note={note}",
        "cash_app": f"https://cash.app/${handles.cash_app}/{amount}",
    }
    return [PayLink(SERVICE_NAMES[one], urls[one]) for one in services if urls.get(one)]


def iban_for(handles: Handles, currency: str) -> str:
    return handles.iban if "iban" in services_for(currency) else ""


def transfer_code(iban: str, name: str, cents: int, note: str) -> QRCode | None:
    """Make the EPC code for a transfer in euros, if one can be made."""
    amount = in_units(cents, "EUR")
    if not takes_euro_transfers(iban) or amount > _LARGEST_TRANSFER:
        return None
    name, note = _for_a_bank(name, _NAME_BYTES), _for_a_bank(note, _NOTE_BYTES)
    # Left to choose, segno would try encodings that the phone app does not carry.
    return make_epc_qr(name, iban, amount, text=note, encoding="utf-8")


def _paypal(name: str, amount: Decimal, currency: str) -> str:
    if currency not in _WHOLE_AT_PAYPAL:
        return f"https://paypal.me/{name}/{amount}{currency}"
    return "" if amount % 1 else f"https://paypal.me/{name}/{amount:.0f}{currency}"


def _for_a_bank(text: str, most_bytes: int) -> str:
    """Cut text to a bank's length, without emoji and unseen marks unless it is nothing else."""
    plain = "".join(one for one in text if _is_plain(one))
    return " ".join((plain.strip() or text).split()).encode()[:most_bytes].decode(errors="ignore")


def _is_plain(character: str) -> bool:
    selects_emoji = character == "\N{VARIATION SELECTOR-16}"
    return not selects_emoji and unicodedata.category(character) not in ("So", "Sk", "Cf")
