"""Reads the rows of one sheet as games, in any of the three layouts."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import date, datetime
from decimal import Decimal
from functools import cache
from itertools import groupby
from typing import NamedTuple

from scorekeeper.formats.currencies import spellings
from scorekeeper.formats.game_file import FIRST_YEAR
from scorekeeper.formats.names import clean_name, look_of
from scorekeeper.formats.results_csv import from_text_cell
from scorekeeper.formats.spreadsheets import numbers
from scorekeeper.formats.spreadsheets.dates import Order, read_date
from scorekeeper.formats.spreadsheets.grids import Cell, Row
from scorekeeper.formats.spreadsheets.headings import Role
from scorekeeper.formats.spreadsheets.layouts import BETWEEN_NAMES, LABELS, Sheet
from scorekeeper.formats.spreadsheets.numbers import is_blank
from scorekeeper.formats.spreadsheets.reading import Context, Numbers, Reading, SheetGame, day_of
from scorekeeper.refusal import Refusal

MOST_FAULTS = 50
_COLUMN_OF: dict[Numbers, Role] = {"places": "place", "points": "points", "money": "net"}


class _Seat(NamedTuple):
    # Lower is better. Equal ones are tied.
    order: tuple[Decimal | int, ...]
    net: int = 0


@dataclass
class _Game:
    row: Row
    started: date
    # By the name as the file first spells it.
    seats: dict[str, _Seat] = field(default_factory=dict)


_LAST = 10**6
# The order of a seat that has no place and is not marked as the winner.
_UNPLACED = (_LAST,)


class Names:
    """Gives each player one spelling: the table's, or else the first in the file."""

    def __init__(self, context: Context) -> None:
        self._spelling = context.spelling
        # The names that the table lacks, by their look, and each name's first look in the file.
        self.new: dict[str, str] = {}
        self.looks: dict[str, str] = {}
        self.one = cache(self._one)

    def _one(self, text: str) -> str:
        # A heading may be wrapped over two lines.
        name = clean_name(re.sub(r"\s*[\r\n\t\xa0]\s*", " ", from_text_cell(text)))
        spelled = self._spelling(name) or self.new.setdefault(look_of(name), name)
        self.looks.setdefault(spelled, look_of(name))
        return spelled

    def several(self, cell: Cell) -> list[str]:
        if self._spelling(text := str(cell)):
            return [self.one(text)]
        parts = (part.strip() for part in BETWEEN_NAMES.split(text))
        return [self.one(part) for part in parts if not is_blank(part)]


@dataclass
class SheetReader:
    sheet: Sheet
    context: Context
    reading: Reading
    names: Names
    order: Order
    numbers: Numbers | None
    among_several: bool

    def read(self, rows: list[Row]) -> None:
        games: dict[object, _Game] = {}
        read_seats = {"rows": self._player, "columns": self._columns, "winners": self._winners}
        for row in rows:
            with self._blaming(row):
                self._check_width(row)
                started = self._started(row)
                key = self._key(row, started) if self.sheet.layout == "rows" else row.number
                seats = list(read_seats[self.sheet.layout](row))
                game = games.setdefault(key, _Game(row, started))
                for name, seat in seats:
                    if name in game.seats:
                        raise Refusal("twice_in_a_game", given=name)
                    game.seats[name] = seat
                self._check_currency(row, seats)
            if len(self.reading.faults) >= MOST_FAULTS:
                return
        whole = not self.reading.faults
        for game in games.values():
            with self._blaming(game.row):
                if any(seat.order != _UNPLACED for seat in game.seats.values()):
                    self.reading.games.append(self._finished(game))
                # Otherwise the winner's may be the row that could not be read.
                elif whole:
                    raise Refusal("nobody_won")

    @contextmanager
    def _blaming(self, row: Row) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            fault = Refusal("in_row", row=str(row.number), reason=refusal)
            if self.among_several:
                fault = Refusal("in_sheet", given=self.sheet.name, reason=fault)
            if len(self.reading.faults) < MOST_FAULTS:
                self.reading.faults.append(fault)

    def _cell(self, row: Row, role: Role) -> Cell:
        return row.at(self.sheet.columns.get(role))

    def _check_width(self, row: Row) -> None:
        """Refuse a row that a comma in a number or a list has split into too many cells."""
        if self.sheet.separator == "," and any(row.cells[len(self.sheet.headings.cells) :]):
            raise Refusal("too_many_cells")

    def _check_currency(self, row: Row, seats: list[tuple[str, _Seat]]) -> None:
        theirs, ours = str(self._cell(row, "currency")), self.context.currency
        if theirs and theirs.lower() not in spellings(ours) and any(s.net for _, s in seats):
            raise Refusal("amount_in_other_currency", given=theirs, currency=ours)

    def _started(self, row: Row) -> date:
        started, now = read_date(cell := self._cell(row, "date"), self.order), self.context.now
        if (
            isinstance(started, datetime)
            and started.tzinfo
            and FIRST_YEAR <= started.year <= now.year
        ):
            started = started.astimezone(now.tzinfo).replace(tzinfo=None)
        if started.year < FIRST_YEAR or day_of(started) > now.date():
            given = cell if isinstance(cell, str) else day_of(started).isoformat()
            raise Refusal("date_out_of_range", given=given, first=str(FIRST_YEAR))
        return started

    def _key(self, row: Row, started: date) -> object:
        return day_of(started), *(str(self._cell(row, role)).casefold() for role in LABELS)

    def _player(self, row: Row) -> Iterator[tuple[str, _Seat]]:
        """Read a player's row. A place decides, or else a won mark, then points, then money."""
        name, columns = self.names.one(self.sheet.name_in(row)), self.sheet.columns
        cells: dict[Numbers, Cell] = {
            kind: self._cell(row, role) for kind, role in _COLUMN_OF.items() if role in columns
        }
        if self.numbers:
            cells.setdefault(self.numbers, self._cell(row, "numbers"))
        money = cells.get("money", "")
        net = 0 if is_blank(money) else numbers.read_net(money, self.context.currency)
        if net >= 0 and not is_blank(loss := self._cell(row, "loss")):
            net, cells["money"] = net - abs(numbers.read_net(loss, self.context.currency)), loss
        if "places" in cells:
            place = _LAST if is_blank(cells["places"]) else numbers.read_place(cells["places"])
            yield name, _Seat((place,), net)
            return
        won = name in self.names.several(self._cell(row, "winner"))
        won = won or numbers.read_mark(self._cell(row, "won"))
        order: tuple[Decimal | int, ...] = (0 if won else _LAST,)
        if kind := next((one for one in _COLUMN_OF if one in cells), None):
            if not is_blank(cells[kind]):
                order += (-(net if kind == "money" else numbers.read_points(cells[kind])),)
            elif columns.keys() & {"won", "winner"}:
                order += (0,) if kind == "money" else (Decimal("Infinity"),)
            else:
                raise Refusal("number_lacking", given=name)
        yield name, _Seat(order, net)

    def _columns(self, row: Row) -> Iterator[tuple[str, _Seat]]:
        for column in self.sheet.players:
            if numbers.is_absent(cell := row.at(column)):
                continue
            name = self.names.one(str(self.sheet.headings.at(column)))
            if self.numbers == "money":
                net = numbers.read_net(cell, self.context.currency)
                yield name, _Seat((0, -net), net)
            elif self.numbers == "places":
                yield name, _Seat((numbers.read_place(cell),))
            else:
                yield name, _Seat((0, -numbers.read_points(cell)))

    def _winners(self, row: Row) -> Iterator[tuple[str, _Seat]]:
        players = self.names.several(self._cell(row, "players"))
        winners = self.names.several(self._cell(row, "winner"))
        if not winners:
            raise Refusal("nobody_won")
        for name in dict.fromkeys([*winners, *players]):
            yield name, _Seat((1,) if name in winners else _UNPLACED)

    def _finished(self, game: _Game) -> SheetGame:
        in_order = sorted(game.seats, key=lambda name: game.seats[name].order)
        places = [list(tied) for _, tied in groupby(in_order, lambda name: game.seats[name].order)]
        nets = {name: seat.net for name, seat in game.seats.items() if seat.net}
        own_id = str(self._cell(game.row, "game_id")) if self.sheet.our_own else ""
        title = str(self._cell(game.row, "game"))
        looks = {name: self.names.looks[name] for name in game.seats}
        return SheetGame(game.started, places, nets, looks, title, from_text_cell(own_id))
