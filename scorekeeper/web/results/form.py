"""The form on which names are tapped in finishing order, and the result that it gives."""

from collections.abc import Iterable, Mapping
from datetime import date
from itertools import groupby, zip_longest
from typing import NamedTuple

from werkzeug.datastructures import MultiDict

from scorekeeper.engine.game.entries import MOST_CENTS, Result
from scorekeeper.engine.game.state import MOST_SEATS_IN_A_RESULT
from scorekeeper.formats.game_file import FIRST_YEAR
from scorekeeper.formats.names import clean_name
from scorekeeper.refusal import Refusal, blaming_field
from scorekeeper.web.shared.forms import cents, whole_number
from scorekeeper.wording.amounts import plain_amount


class Row(NamedTuple):
    """One player's line, as typed."""

    name: str = ""
    place: str = ""
    won: str = ""
    lost: str = ""


def posted_rows(form: "MultiDict[str, str]") -> list[Row]:
    columns = zip_longest(*map(form.getlist, Row._fields), fillvalue="")
    return [Row(*map(str.strip, row)) for row in columns if "".join(row).strip()]


def rows_of(names: Iterable[str], result: Result | None, currency: str) -> list[Row]:
    """Fill the form in with a result that goes by name."""
    place: dict[str, int] = {}
    for tied in result.places if result else ():
        place |= dict.fromkeys(tied, len(place) + 1)
    nets: Mapping[str, int] = (result and result.nets) or {}

    def shown(amount: int) -> str:
        return plain_amount(amount, currency) if amount > 0 else ""

    return [
        Row(name, str(place.get(name, "")), shown(nets.get(name, 0)), shown(-nets.get(name, 0)))
        for name in names
    ]


def read_places(rows: list[Row]) -> tuple[tuple[str, ...], ...]:
    """Group the names by their numbers, which need only be in order: 1, 2, 2, 3 will do."""
    with blaming_field("places"):
        placed = [
            (whole_number(row.place, "places", 1, MOST_SEATS_IN_A_RESULT), clean_name(row.name))
            for row in rows
            if row.place
        ]
    if not placed:
        raise Refusal("nobody_placed", field="places")
    placed.sort(key=lambda one: one[0])
    return tuple(tuple(name for _, name in tied) for _, tied in groupby(placed, lambda one: one[0]))


def read_nets(rows: list[Row], currency: str) -> dict[str, int]:
    def amount(typed: str) -> int:
        return cents(typed, "nets", currency, 0, MOST_CENTS) if typed else 0

    nets = {row.name: amount(row.won) - amount(row.lost) for row in rows}
    return {clean_name(name): net for name, net in nets.items() if net}


def read_date(typed: str) -> date:
    try:
        day = date.fromisoformat(typed.strip())
    except ValueError:
        raise Refusal("date_unchosen", field="date", first=str(FIRST_YEAR + 1)) from None
    if day.year <= FIRST_YEAR:
        raise Refusal("date_unchosen", field="date", first=str(FIRST_YEAR + 1))
    return day
