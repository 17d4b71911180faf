"""The API for tournaments."""

from fractions import Fraction
from functools import reduce
from operator import or_
from typing import Annotated, Any

from flask import Blueprint, g
from flask.typing import ResponseReturnValue
from msgspec import Meta, Struct

from scorekeeper.actions import tournaments
from scorekeeper.engine.game.entries import IN_CENTS
from scorekeeper.engine.tournament.entries import Group
from scorekeeper.engine.tournament.settings import Settings
from scorekeeper.formats.checking import Id, conform, read_later_as
from scorekeeper.formats.tournaments import (
    ASKED_TYPES,
    NewTournament,
    read_asked,
    read_new_tournament,
)
from scorekeeper.store.tournaments import load_tournament
from scorekeeper.web.api.operations import TABLE, TABLE_ROUTE, Operation, body, link, reply
from scorekeeper.web.shared.context import access

_Money = Annotated[int, Meta(description=IN_CENTS)]
_Asked = reduce(or_, ASKED_TYPES.values())


class TournamentEntry(Struct, forbid_unknown_fields=True):
    id: Id
    version: int
    entry: Annotated[dict[str, Any], read_later_as(_Asked)]


class DeciderState(Struct):
    players: list[str]
    game: Id
    counts: bool


class EntrantState(Struct):
    name: str
    rank: int
    points: float
    by_sitting: list[float]
    prize: _Money
    paid: bool
    withdrawn: bool


class Tournament(Struct):
    id: Id
    version: int
    url: str
    settings: Settings
    finished: bool
    pool: _Money
    left_over: _Money
    sittings: list[list[Group]]
    deciders: list[DeciderState]
    standings: list[EntrantState]
    not_applied: Annotated[list[Id], Meta(description="Writes that lost to another copy's.")]


blueprint = Blueprint("tournaments", __name__, url_prefix=f"{TABLE_ROUTE}/tournaments")
_ONE = f"{TABLE}/tournaments/{{tournament_id}}"
OPERATIONS = {
    f"POST {TABLE}/tournaments": Operation(
        "openTournament",
        "Add a tournament; a known id gets 200",
        NewTournament,
        Tournament,
        (201, 200),
    ),
    f"GET {_ONE}": Operation("getTournament", "Where a tournament stands", None, Tournament),
    f"POST {_ONE}/entries": Operation(
        "recordInTournament", "Record an entry, once for each id", TournamentEntry, Tournament
    ),
}


@blueprint.post("")
def open_tournament() -> ResponseReturnValue:
    tournament_id, new = tournaments.open_tournament(access(), read_new_tournament(body()))
    return _state(tournament_id), 201 if new else 200


@blueprint.get("/<id:tournament_id>")
def show() -> ResponseReturnValue:
    return _state(g.tournament_id)


@blueprint.post("/<id:tournament_id>/entries")
def record() -> ResponseReturnValue:
    write = conform(body(), TournamentEntry)
    tournaments.record(
        access(), g.tournament_id, write.id, write.version, lambda: read_asked(write.entry)
    )
    return _state(g.tournament_id)


def _state(tournament_id: str) -> dict[str, Any]:
    stored = load_tournament(access().table_id, tournament_id)
    history, standings = stored.history, stored.standings

    def names_in(group: Group) -> list[str]:
        return [stored.names[player] for player in stored.seated_in(group)]

    return reply(
        Tournament(
            id=stored.id,
            version=stored.version,
            url=link("tournament.show", tournament_id=stored.id),
            settings=stored.settings,
            finished=stored.finished,
            pool=standings.pool,
            left_over=standings.left_over,
            sittings=[
                [Group(tuple(names_in(group)), group.games) for group in groups]
                for groups in history.sittings
            ],
            deciders=[
                DeciderState(names_in(group), group.games[0], counts)
                for group, counts in zip(history.deciders, standings.deciders, strict=True)
            ],
            standings=[
                EntrantState(
                    stored.names[row.player],
                    row.rank,
                    _rounded(row.points),
                    [_rounded(points or Fraction()) for points in row.by_sitting],
                    row.prize,
                    row.paid,
                    row.withdrawn,
                )
                for row in standings.rows
            ],
            not_applied=[write.id for write in history.not_applied],
        )
    )


def _rounded(points: Fraction) -> float:
    return float(round(points, 2))
