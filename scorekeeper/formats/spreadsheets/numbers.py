"""Money, places, points and marks, as people write them in a spreadsheet."""

import re
from decimal import ROUND_HALF_UP, Decimal

from scorekeeper.engine.game.entries import MOST_CENTS
from scorekeeper.formats.amounts import read_amount
from scorekeeper.formats.currencies import CURRENCIES, decimals, spellings
from scorekeeper.formats.spreadsheets.grids import Cell, Number
from scorekeeper.refusal import Refusal

_LONGEST = 40
_DASHES = "-−–—"
_NOTHING = {*_DASHES, "", "--", "---", "/", ".", "n/a", "na"}
_ABSENT = {"x", "×", "dnp", "absent", "away", "ill", "sick", "holiday"}
_ABSENT |= {"ziek", "afwezig", "vakantie"}
_ABSENT |= {"krank", "fehlt", "gefehlt", "abwesend", "entschuldigt", "urlaub", "nicht da"}
_NUMBER = re.compile(r"([^0-9]{0,8}?)[0-9][0-9.,'’\s]*([^0-9]{0,8})")
# Signs and codes, but no word that could be a name, such as Frank.
_SPELLINGS = {unit for code in CURRENCIES for unit in spellings(code)}
_UNITS = {unit for unit in _SPELLINGS if 1 < len(unit) < 4}
_UNITS |= {"", "euro", *(sign for sign in _SPELLINGS if not sign.isalpha())}
_MINUS = re.compile(rf"([^0-9]*?)[{_DASHES}](.*)|(.*[0-9])[{_DASHES}]()|([^0-9]*)\((.*)\)\D*")
_PLACE = re.compile(r"[=t#]?([0-9]{1,3})(?:[.,]0*|st|nd|rd|th|e|de|ste|\. platz)?=?")
# More decimals than anyone types come from a formula.
_COMPUTED = re.compile(r"[0-9]+[.,][0-9]{5,}")
_EXPONENT = re.compile(r"-?[0-9](?:[.,][0-9]+)?e[+-]?[0-9]{1,2}")
# As a Japanese or Chinese keyboard types them.
_WIDE = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_YES = {"1", "x", "y", "yes", "w", "win", "won", "winner", "true", "*", "✓", "✔", "✅", "🏆"}
_YES |= {"j", "ja", "wahr", "waar", "sieg", "sieger", "gewonnen", "winnaar"}
_NO = {"0", "n", "no", "l", "loss", "lost", "false", "nein", "nee", "falsch", "onwaar", "verloren"}


def is_blank(cell: Cell) -> bool:
    """Whether a cell is empty, or has only what people write for "did not play"."""
    return isinstance(cell, str) and cell.lower() in _NOTHING


def is_absent(cell: Cell) -> bool:
    """Whether a cell in a player's own column says that they did not play."""
    return is_blank(cell) or str(cell).lower() in _ABSENT


def is_money(cell: Cell) -> bool:
    """Whether a cell has a minus or a currency, as no place does."""
    if not is_number(cell) or (isinstance(cell, str) and _PLACE.fullmatch(_plain(cell))):
        return False
    return _signed(cell)[0] < 0 or bool(unit_of(cell))


def is_number(cell: Cell) -> bool:
    """Whether a cell seems meant as a number, even one that cannot be read."""
    if not isinstance(cell, str):
        return isinstance(cell, Number)
    text = _plain(cell)
    return _beside(text) in _UNITS or any(one.fullmatch(text) for one in (_PLACE, _COMPUTED))


def unit_of(cell: Cell) -> str:
    """Find the currency's sign or code beside an amount, as `spellings` has it. May be empty."""
    if isinstance(cell, Number):
        return cell.sign.lower().replace(".", "")
    unit = _beside(_plain(cell))
    return unit if unit and unit in _UNITS else ""


def _beside(text: str) -> str | None:
    """Find the word or sign beside a number. Returns None if there is no number."""
    found = _NUMBER.fullmatch(text)
    return found and re.sub(rf"[{_DASHES}+()=\s.,]", "", found[1] + found[2])


def _plain(cell: Cell) -> str:
    """Write a cell in lower case, and its number as ordinary digits without an exponent."""
    text = str(cell)[:_LONGEST].lower().lstrip("'").translate(_WIDE)
    return f"{Decimal(text.replace(',', '.')):.6f}" if _EXPONENT.fullmatch(text) else text


def read_net(cell: Cell, currency: str) -> int:
    """Read what was won or lost, as cents."""
    if isinstance(cell, Number):
        # A workbook's plain $ stands for the currency of whoever opens it.
        if unit_of(cell) not in {"", "$", *spellings(currency)}:
            raise Refusal(
                "amount_in_other_currency", given=f"{cell} {cell.sign}", currency=currency
            )
        cents = _in_cents(cell.value, currency)
    else:
        sign, text = _signed(cell)
        if _COMPUTED.fullmatch(text):
            cents = sign * _in_cents(Decimal(text.replace(",", ".")), currency)
        # An accountant's zero, such as "$ -".
        elif sign < 0 and text in spellings(currency):
            cents = 0
        else:
            try:
                cents = sign * read_amount(text, currency)
            except Refusal as refusal:
                refusal.facts["given"] = str(cell)
                raise
    if abs(cents) > MOST_CENTS:
        raise Refusal("amount_out_of_range", low=-MOST_CENTS, high=MOST_CENTS, currency=currency)
    return cents


def read_points(cell: Cell) -> Decimal:
    if isinstance(cell, Number):
        return cell.value
    sign, text = _signed(cell)
    if _COMPUTED.fullmatch(text):
        return sign * Decimal(text.replace(",", "."))
    try:
        return sign * Decimal(read_amount(text)) / 100
    except Refusal:
        raise Refusal("not_points", given=str(cell)) from None


def read_any_number(cell: Cell) -> Decimal:
    """Read a number without regard to its unit."""
    return read_points(re.sub(rf"[^{_DASHES}0-9.,()]", "", cell) if isinstance(cell, str) else cell)


def read_place(cell: Cell) -> int:
    found = _PLACE.fullmatch(_plain(cell))
    if not found or not int(found[1]):
        raise Refusal("not_a_place", given=str(cell))
    return int(found[1])


def is_mark(cell: Cell) -> bool:
    return is_blank(cell) or _mark(cell) in _YES or _mark(cell) in _NO


def read_mark(cell: Cell) -> bool:
    """Read whether somebody won."""
    if not is_mark(cell):
        raise Refusal("not_a_mark", given=str(cell))
    return _mark(cell) in _YES


def _mark(cell: Cell) -> str:
    return re.sub(r"[.,]0+$|\ufe0f", "", _plain(cell))


def _signed(cell: Cell) -> tuple[int, str]:
    """Split off a minus in any of its forms: -5, $-5, 5- and (5)."""
    if found := _MINUS.fullmatch(text := _plain(cell)):
        return -1, "".join(filter(None, found.groups())).strip()
    return 1, text


def _in_cents(units: Decimal, currency: str) -> int:
    return int(units.scaleb(decimals(currency)).to_integral_value(ROUND_HALF_UP))
