"""The API for standings and old results."""

from datetime import date
from typing import Annotated, Literal, get_args

from flask import Blueprint, request
from flask.typing import ResponseReturnValue
from msgspec import Meta, Struct

from scorekeeper.actions.result_imports import import_results
from scorekeeper.engine.game.entries import IN_CENTS
from scorekeeper.engine.rules.presets import PRESETS
from scorekeeper.engine.standings import MOST_NIGHTS_COUNTED, RankedBy
from scorekeeper.formats.amounts import read_whole_number
from scorekeeper.formats.spreadsheets import grids
from scorekeeper.formats.spreadsheets.dates import Order
from scorekeeper.formats.spreadsheets.reading import Numbers
from scorekeeper.refusal import Refusal
from scorekeeper.store.games.standings import between, read_standings
from scorekeeper.web.api.operations import TABLE, TABLE_ROUTE, Operation, reply
from scorekeeper.web.shared import parameters
from scorekeeper.web.shared.bodies import allow_body
from scorekeeper.web.shared.context import access

blueprint = Blueprint("results", __name__)


class PlayerStanding(Struct):
    name: str
    rank: int
    points: float
    nights: int
    games: int
    wins: int
    net: Annotated[int, Meta(description=IN_CENTS)]


class Standings(Struct):
    standings: list[PlayerStanding]


class Imported(Struct):
    added: int
    known: int


_PRESET = Literal[*PRESETS]  # type: ignore[valid-type]
_BEST = Annotated[int, Meta(ge=1, le=MOST_NIGHTS_COUNTED)]
OPERATIONS: dict[str, Operation] = {
    f"GET {TABLE}/standings": Operation(
        "getStandings",
        "The players, best first",
        None,
        Standings,
        query=(
            ("from", date, "The first day, in the table's time zone."),
            ("to", date, "The last day."),
            ("game", _PRESET, "Count only this game."),
            ("best", _BEST, "How many of each player's nights give points."),
            ("by", RankedBy, "What they are ranked by: points, unless given."),
        ),
    ),
    f"POST {TABLE}/results": Operation(
        "importResults",
        "Add old results from CSV or .xlsx, all or none",
        bytes,
        Imported,
        query=(
            ("game", _PRESET, "Which game was played, where no column says: scat, unless given."),
            ("numbers", Numbers, "What the numbers are, where the file does not say."),
            ("dates", Order, "Whether the day or the month comes first, where no date tells."),
        ),
    ),
}


@blueprint.get(f"{TABLE_ROUTE}/standings")
def standings() -> ResponseReturnValue:
    found = read_standings(
        access().table_id,
        between(*parameters.days(), access().time_zone),
        parameters.choice("game", PRESETS),
        parameters.choice("by", get_args(RankedBy)) or "points",
        _best(),
    )
    rows = [
        PlayerStanding(
            who.name, one.rank, one.points, len(one.by_night), one.games, one.wins, one.net
        )
        for who, one in found.rows
    ]
    return reply(Standings(rows))


@blueprint.post(f"{TABLE_ROUTE}/results")
def add_results() -> ResponseReturnValue:
    answers = parameters.answers()
    grids.check_size(request.content_length or 0)
    allow_body(grids.MOST_BYTES)
    return reply(Imported(*import_results(access(), request.get_data(cache=False), answers)))


def _best() -> int:
    given = request.args.get("best", "")
    try:
        return read_whole_number(given, 1, MOST_NIGHTS_COUNTED) if given else 0
    except Refusal as reason:
        raise Refusal("in_parameter", name="best", reason=reason) from None
