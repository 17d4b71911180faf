"""Sets aside what a sheet has besides results: titles, totals and columns of other things."""

from dataclasses import dataclass, field
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

from scorekeeper.formats.spreadsheets.dates import is_date
from scorekeeper.formats.spreadsheets.grids import Cell, Row
from scorekeeper.formats.spreadsheets.headings import is_total
from scorekeeper.formats.spreadsheets.layouts import LABELS, OF_A_GAME, Sheet
from scorekeeper.formats.spreadsheets.numbers import is_absent, is_blank, is_number, read_any_number
from scorekeeper.refusal import Refusal


class OtherRow(NamedTuple):
    # Empty if the file has only one.
    sheet: str
    number: int
    # Its first cell that is not empty.
    text: str


@dataclass
class PassedOver:
    sheets: list[str] = field(default_factory=list)
    columns: list[str] = field(default_factory=list)
    rows: list[OtherRow] = field(default_factory=list)
    empty_rows: int = 0


def rows_with_results(sheet: Sheet, passed: PassedOver, among_several: bool) -> list[Row]:
    """Pick a sheet's rows of results, and note the rest in `passed`."""
    rows: list[Row] = []
    others = list(sheet.titles)
    of_a_game = {sheet.columns.get(role) for role in OF_A_GAME}
    results = [column for column in sheet.used if column not in of_a_game]
    is_empty = is_absent if sheet.players else is_blank
    for row in sheet.rows:
        other = all(is_empty(row.at(column)) for column in results) or _is_no_result(sheet, row)
        (others if other else rows).append(row)
    if rows and _is_sum(sheet, rows[-1], rows[:-1]):
        others.append(rows.pop())
    passed.rows += [
        OtherRow(
            sheet.name if among_several else "", row.number, str(next(filter(None, row.cells)))
        )
        for row in sorted(others, key=lambda row: row.number)
    ]
    last = (sheet.rows or [sheet.headings])[-1].number
    passed.empty_rows += last - len(sheet.titles) - 1 - len(sheet.rows)
    unused = [cell for n, cell in enumerate(sheet.headings.cells) if cell and n not in sheet.used]
    if not sheet.our_own:
        passed.columns = list(dict.fromkeys([*passed.columns, *map(str, unused)]))
    return _filled_down(sheet, rows) if sheet.layout == "rows" else rows


def _is_no_result(sheet: Sheet, row: Row) -> bool:
    """Whether a row is a total, a line of text, or the headings again."""
    day, name = row.at(sheet.columns["date"]), sheet.name_in(row)
    if row.cells == sheet.headings.cells:
        return True
    if is_date(day):
        # A night's total has no place, which a player called Som would have.
        unplaced = is_blank(row.at(sheet.columns.get("place")))
        return unplaced and is_total(name) and not sheet.our_own
    filled = [cell for cell in row.cells if cell]
    if is_total(filled[0]) or is_total(day) or is_total(name):
        return True
    if sheet.layout == "rows" and not (day or name):
        return True
    return sheet.layout != "winners" and filled == row.cells[:1] and "won" not in sheet.columns


def _is_sum(sheet: Sheet, last: Row, above: list[Row]) -> bool:
    """Whether a last row without a date or a label adds up the players' columns."""
    if not sheet.players or last.at(sheet.columns["date"]):
        return False
    try:
        return all(
            _value(last.at(column)) == sum(_value(row.at(column)) for row in above)
            for column in sheet.players
        )
    except Refusal:
        return False


def _value(cell: Cell) -> Decimal:
    return read_any_number(cell) if is_number(cell) else Decimal()


def _filled_down(sheet: Sheet, rows: list[Row]) -> list[Row]:
    """Repeat a date or a game's number that is written once for its rows, as in merged cells.

    Where it is written in some of a game's rows, an empty cell is a slip, and stays empty.
    """
    for column in map(sheet.columns.get, ("date", *LABELS)):
        if column is None or all(row.at(column) for row in rows):
            continue
        if any(a.at(column) and a.at(column) == b.at(column) for a, b in pairwise(rows)):
            continue
        above: Cell = ""
        for row in rows:
            above = row.at(column) or above
            row.cells.extend([""] * (column + 1 - len(row.cells)))
            row.cells[column] = above
    return rows
