"""Reads a spreadsheet as games: a date, the places, and perhaps money."""

from scorekeeper.formats.currencies import CURRENCIES, spellings
from scorekeeper.formats.spreadsheets import numbers
from scorekeeper.formats.spreadsheets.dates import Order, orders_of
from scorekeeper.formats.spreadsheets.grids import TOP_ROWS, Cell, Row
from scorekeeper.formats.spreadsheets.layouts import BETWEEN_NAMES, Sheet, read_sheets
from scorekeeper.formats.spreadsheets.numbers import is_absent
from scorekeeper.formats.spreadsheets.passed_over import PassedOver, rows_with_results
from scorekeeper.formats.spreadsheets.reading import Context, Numbers, Reading
from scorekeeper.formats.spreadsheets.rows import Names, SheetReader
from scorekeeper.formats.table_file import MOST_GAMES, MOST_PLAYERS
from scorekeeper.refusal import Refusal

# One player's part in one game. With a column for each player, the rows alone do not bound them.
MOST_RESULTS = 200_000


def read_results(raw: bytes, context: Context) -> Reading:
    """Read what can be read. A file that is no spreadsheet, or is past a limit, is refused."""
    sheets, others = read_sheets(raw, context.spelling)
    reading = Reading(passed_over=PassedOver(sheets=others))
    several = len(sheets) + len(others) > 1
    rows = [rows_with_results(sheet, reading.passed_over, several) for sheet in sheets]
    _check_size(sheets, rows)
    dates = [
        row.at(s.columns["date"]) for s, some in zip(sheets, rows, strict=True) for row in some
    ]
    order = _date_order(dates, context, reading)
    kinds = [_numbers(s, some, context, reading) for s, some in zip(sheets, rows, strict=True)]
    reading.unanswered = [one for one in reading.open if getattr(context, one) is None]
    if reading.unanswered:
        return reading
    names = Names(context)
    for sheet, some, kind in zip(sheets, rows, kinds, strict=True):
        SheetReader(sheet, context, reading, names, order, kind, several).read(some)
    if len(reading.games) > MOST_GAMES:
        raise Refusal("too_many_games", most=MOST_GAMES)
    if len(names.new) > MOST_PLAYERS:
        raise Refusal("too_many_players", most=MOST_PLAYERS)
    return reading


def currency_in(sheets: list[Sheet], usual: str) -> str:
    """Find the currency for a new table: the one that the sheets name, or else the usual one."""
    for sheet in sheets:
        for row in sheet.rows[:TOP_ROWS]:
            units = [numbers.unit_of(row.at(column)) for column in sheet.used]
            units.append(str(row.at(sheet.columns.get("currency"))).lower())
            for unit in filter(None, units):
                codes = (usual, "USD", "EUR", "GBP", *CURRENCIES)
                return next((code for code in codes if unit in spellings(code)), usual)
    return usual


def _check_size(sheets: list[Sheet], rows: list[list[Row]]) -> None:
    results = 0
    for sheet, some in zip(sheets, rows, strict=True):
        if sheet.layout != "rows" and len(some) > MOST_GAMES:
            raise Refusal("too_many_games", most=MOST_GAMES)
        for row in some:
            results += sum(bool(row.at(column)) for column in sheet.players)
            results += len(BETWEEN_NAMES.findall(str(row.at(sheet.columns.get("players")))))
            if results > MOST_RESULTS:
                raise Refusal("too_many_results", most=MOST_RESULTS)


def _date_order(cells: list[Cell], context: Context, reading: Reading) -> Order:
    """Find whether the day or the month comes first. One date such as 24/2 tells for all."""
    possible = {cell: orders for cell in dict.fromkeys(cells) if (orders := orders_of(cell))}
    told = [next(iter(orders)) for orders in possible.values() if len(orders) == 1]
    if possible and not told:
        reading.open["dates"] = str(next(iter(possible)))
    if len({*told}) == 1:
        return told[0]
    return context.dates or ("mdy" if told.count("mdy") > told.count("dmy") else "dmy")


def _numbers(sheet: Sheet, rows: list[Row], context: Context, reading: Reading) -> Numbers | None:
    """Find what the numbers are that stand under a player's name, or under "Result"."""
    columns = sheet.players or [one for role, one in sheet.columns.items() if role == "numbers"]
    cells = [cell for row in rows for one in columns if not is_absent(cell := row.at(one))]
    if any(map(numbers.unit_of, cells)):
        return "money"
    if not any(map(numbers.is_number, cells)) or sheet.columns.keys() & {"place", "net", "points"}:
        return None
    reading.open["numbers"] = str(cells[0])
    return context.numbers
