"""Finds a sheet's headings, and from them which of the three layouts it has."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Literal

from scorekeeper.formats.names import look_of
from scorekeeper.formats.spreadsheets import grids
from scorekeeper.formats.spreadsheets.dates import is_date
from scorekeeper.formats.spreadsheets.grids import MOST_ROWS, TOP_ROWS, Cell, Grid, Row
from scorekeeper.formats.spreadsheets.headings import Role, is_gain, may_be_net, role_of
from scorekeeper.formats.spreadsheets.numbers import (
    is_absent,
    is_blank,
    is_mark,
    is_money,
    is_number,
)
from scorekeeper.refusal import Refusal

Layout = Literal["rows", "columns", "winners"]
# What stands between the names in one cell.
BETWEEN_NAMES = re.compile(r"[,;/&+|\r\n]|\s(?:and|und|en)\s")
_RESULTS: tuple[Role, ...] = ("place", "net", "points", "numbers", "won", "winner")
# Together they tell the games of one date apart.
LABELS: tuple[Role, ...] = ("game_id", "game", "sitting", "round", "table")
OF_A_GAME: tuple[Role, ...] = ("date", *LABELS, "currency")
_NAME: tuple[Role, ...] = ("first_name", "infix", "name")
_OUR_OWN = {"started", "game id", "status", "paid"}


@dataclass
class Sheet:
    name: str
    layout: Layout
    titles: list[Row]
    headings: Row
    rows: list[Row]
    # The columns that are read, by their role and, with one for each player, by that alone.
    columns: dict[Role, int]
    players: list[int]
    separator: str

    @property
    def used(self) -> list[int]:
        return [*self.columns.values(), *self.players]

    def name_in(self, row: Row) -> str:
        """Give a row's player, with first name and surname joined if they have a column each."""
        parts = [str(row.at(self.columns[role])) for role in _NAME if role in self.columns]
        if len(parts) == 1:
            return parts[0]
        # One of the columns may have the whole name.
        words = (word for part in parts if not is_blank(part) for word in part.split())
        return " ".join(dict.fromkeys(words))

    @property
    def our_own(self) -> bool:
        """Whether Scorekeeper wrote it, so that its ids are those of a table's games."""
        return {str(cell).lower() for cell in self.headings.cells} >= _OUR_OWN


def read_sheets(
    raw: bytes, at_table: Callable[[str], object] = lambda _name: False
) -> tuple[list[Sheet], list[str]]:
    """Read the first sheet with results, and any in the same layout. Also names the others."""
    grids.check_size(len(raw))
    sheets: list[Sheet] = []
    others = []
    for grid, separator in _grids(raw):
        sheet = _sheet(grid, separator, at_table)
        if sheet and (not sheets or sheet.layout == sheets[0].layout):
            sheets.append(sheet)
        else:
            others.append(grid.name)
        if sum(len(one.rows) for one in sheets) > MOST_ROWS:
            raise Refusal("too_many_rows", most=MOST_ROWS)
        if sheets and separator:
            return sheets, []
    if not sheets:
        raise Refusal("no_headings")
    return sheets, others


def _grids(raw: bytes) -> Iterator[tuple[Grid, str]]:
    """Yield a workbook's sheets, or text as each separator would split it, likeliest first."""
    if grids.is_workbook(raw):
        yield from ((grid, "") for grid in grids.workbook_grids(raw))
        return
    text = grids.text_of(raw)
    if not text.strip():
        raise Refusal("spreadsheet_empty")
    lines = re.split(r"[\r\n]+", text, maxsplit=TOP_ROWS)[:TOP_ROWS]
    in_lines = {one: sum(one in line for line in lines) for one in grids.SEPARATORS}
    for separator in sorted(filter(in_lines.get, in_lines), key=lambda one: -in_lines[one]):
        yield grids.text_grid(text, separator), separator


def _sheet(grid: Grid, separator: str, at_table: Callable[[str], object]) -> Sheet | None:
    rows = list(islice(grid.rows, TOP_ROWS + 1))
    for place, date_column in _heading_rows(rows.copy()):
        rows += grid.rows
        headings, below = rows[place], rows[place + 1 :]
        roles = _roles(headings, below)
        roles["date"] = date_column
        if found := _layout(headings, below, roles, at_table):
            layout, wanted, players = found
            columns = {role: roles[role] for role in (*OF_A_GAME, *wanted) if role in roles}
            return Sheet(
                grid.name, layout, rows[:place], headings, below, columns, players, separator
            )
    return None


def _heading_rows(top: Sequence[Row]) -> Iterator[tuple[int, int]]:
    """Yield each row that may be the headings, and its column of dates."""
    for place, row in enumerate(top[:TOP_ROWS]):
        if "date" in (roles := _roles(row)) and not any(map(is_date, row.cells)):
            yield place, roles["date"]
    # The dates often have no heading, in the corner beside the players' names.
    for place, row in enumerate(top[1:]):
        dates = [column for column, cell in enumerate(row.cells) if is_date(cell)]
        if dates and not any(map(is_date, top[place].cells)):
            yield place, dates[0]
            return


def _roles(headings: Row, rows: Sequence[Row] = ()) -> dict[Role, int]:
    known = {n: found for n, cell in enumerate(headings.cells) if (found := role_of(cell))}
    for n in known:
        if may_be_net(headings.at(n)) and any(is_money(row.at(n)) for row in rows):
            known[n] = ("net", 1)
    in_order = sorted(known, key=lambda n: (known[n], n), reverse=True)
    roles = {known[n][0]: n for n in in_order}
    # "Name" is whichever part of a name has no column of its own.
    if "surname" in roles:
        if "name" in roles:
            roles.setdefault("first_name", roles["name"])
        roles["name"] = roles.pop("surname")
    elif "first_name" in roles and "name" not in roles:
        roles["name"] = roles.pop("first_name")
    if not ("net" in roles and is_gain(headings.at(roles["net"]))):
        roles.pop("loss", None)
    return roles


def _layout(
    headings: Row, rows: Sequence[Row], roles: dict[Role, int], at_table: Callable[[str], object]
) -> tuple[Layout, tuple[Role, ...], list[int]] | None:
    """Tell the layout, the roles that it reads and its players' columns. Settles `roles` too."""

    def cells(column: int | None) -> list[Cell]:
        return [row.at(column) for row in rows]

    def mostly_numbers(column: int) -> bool:
        filled = [cell for cell in cells(column) if not is_blank(cell)]
        return bool(filled) and 2 * sum(map(is_number, filled)) >= len(filled)

    def has_results(column: int) -> bool:
        filled = [cell for cell in cells(column) if not is_absent(cell)]
        words = [str(cell).lower() for cell in filled if not is_number(cell)]
        # One word again and again is an excuse, where notes would differ.
        theirs = 2 * len(words) <= len(filled) or len({*words}) == 1
        return len(words) < len(filled) and (theirs or bool(at_table(str(headings.at(column)))))

    # "Place" may be where it was played, "Players" how many came, and "Won" a name.
    if "place" in roles and not any(map(is_number, cells(roles["place"]))):
        del roles["place"]
    if "players" in roles and mostly_numbers(roles["players"]):
        del roles["players"]
    if "winner" in roles and "name" in roles and all(map(is_mark, cells(roles["winner"]))):
        roles["won"] = roles.pop("winner")
    elif "won" in roles and not roles.keys() & {"name", "players"}:
        roles.setdefault("winner", roles.pop("won"))
    # German has one word for "player" and "players".
    listed = cells(roles.get("name", roles.get("players")))
    several = any(BETWEEN_NAMES.search(str(cell)) for cell in listed)
    if "winner" in roles and "name" in roles and several:
        roles.setdefault("players", roles.pop("name"))
    elif "players" in roles and "winner" not in roles and not several:
        roles.setdefault("name", roles.pop("players"))
    if "name" in roles:
        return ("rows", (*_NAME, *_RESULTS, "loss"), []) if roles.keys() & {*_RESULTS} else None
    players = [
        column
        for column, heading in enumerate(headings.cells)
        if column != roles["date"] and isinstance(heading, str) and not is_blank(heading)
        # Dag is a heading in Dutch, and may be a player too.
        if (not role_of(heading) or at_table(heading)) and has_results(column)
    ]
    if "winner" in roles:
        names = {look_of(str(headings.at(column))) for column in players}
        if not any(look_of(str(cell)) in names for cell in cells(roles["winner"])):
            return "winners", ("winner", "players"), []
    return ("columns", (), players) if len(players) > 1 else None
