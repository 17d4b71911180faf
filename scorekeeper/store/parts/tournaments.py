"""A table's tournaments as items, and the games that each has made or dropped."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import delete, insert, or_, select, update

from scorekeeper.copies import tournaments as copied
from scorekeeper.copies.merge import GAME, TOURNAMENT, Item
from scorekeeper.engine.tournament.history import MOST_WRITES
from scorekeeper.refusal import Refusal
from scorekeeper.store import items
from scorekeeper.store.database.connection import add_row, run
from scorekeeper.store.database.transactions import read_steadily
from scorekeeper.store.games import summaries
from scorekeeper.store.games.log import game_by_pk
from scorekeeper.store.models import Game, Tournament, TournamentGame
from scorekeeper.store.parts.part import Part

read_body = msgspec.json.Decoder(copied.Tournament).decode
_GAME_COLUMNS = ("game", "stage", "sitting", "card_table", "number", "dropped")


class _Prepared(NamedTuple):
    columns: dict[str, Any]
    # Values of `_GAME_COLUMNS`.
    games: set[tuple[Any, ...]]


def _dump(table_id: int, ids: Sequence[str]) -> dict[str, copied.Tournament]:
    theirs = (Tournament.table_id == table_id, Tournament.public_id.in_(ids))
    rows = run(select(Tournament.public_id, Tournament.body).where(*theirs))
    return {public_id: read_body(body) for public_id, body in rows}


def _prepare(_table_id: int | None, _id: str, item: Item) -> _Prepared:
    body: copied.Tournament = item.body
    if len(body.writes) > MOST_WRITES:
        raise Refusal("tournament_full", most=MOST_WRITES)
    history = body.history()
    games = {
        game: (game, stage_number, stage.sitting, card_table, number, False)
        for stage_number, stage in enumerate(history.stages, 1)
        for card_table, group in enumerate(stage.groups, 1)
        for number, game in enumerate(group.games, 1)
    }
    dropped = {(game, 0, 0, 0, 0, True) for game in history.games_dropped}
    columns = {
        "body": items.as_json(body),
        "name": history.settings.name,
        "for_money": bool(history.settings.fee or any(history.settings.prizes)),
        "written_at": max([body.opening.at, *(write.at for write in body.writes)]),
    }
    return _Prepared(columns, {*games.values(), *dropped})


def _load(table_id: int, arrived: Mapping[str, _Prepared]) -> None:
    known = select(Tournament.public_id, Tournament.id).where(Tournament.table_id == table_id)
    pks = dict(run(known).all())
    for public_id, (columns, games) in arrived.items():
        if pk := pks.get(public_id):
            # The row stays, since its id is in the groups' links.
            run(update(Tournament).where(Tournament.id == pk).values(columns))
        else:
            pk = add_row(Tournament, {"table_id": table_id, "public_id": public_id} | columns)
        if games != _stored_games(pk):
            run(delete(TournamentGame).where(TournamentGame.tournament_id == pk))
            if rows := [dict(zip(_GAME_COLUMNS, one, strict=True)) for one in games]:
                run(insert(TournamentGame).values(tournament_id=pk, table_id=table_id), rows)


def _stored_games(pk: int) -> set[tuple[Any, ...]]:
    columns = select(*(getattr(TournamentGame, name) for name in _GAME_COLUMNS))
    return set(map(tuple, run(columns.where(TournamentGame.tournament_id == pk))))


def _outdated(table_id: int) -> dict[int, bool]:
    """Find the games that are wrongly thrown away or not, and which each should be.

    That a tournament has dropped a game is no fact of the game's, since a merge may reverse it.
    """
    made = TournamentGame
    games = select(Game.id, Game.public_id, Game.discarded, made.dropped).select_from(made)
    games = games.join(Game, (Game.table_id == made.table_id) & (Game.public_id == made.game))
    games = games.where(made.table_id == table_id, Game.version_of.is_(None))
    rows = run(games.where(or_(made.dropped, Game.discarded))).all()
    gone = {row.public_id for row in rows if row.dropped}
    for some in items.batches({row.public_id for row in rows} - gone):
        facts = items.facts_of(table_id, GAME, some).items()
        gone |= {one for one, its in facts if "discarded" in its and its["discarded"].value}
    return {row.id: not row.discarded for row in rows if row.discarded != (row.public_id in gone)}


def _derive(table_id: int) -> bool:
    for pk, discarded in (outdated := _outdated(table_id)).items():
        run(update(Game).where(Game.id == pk).values(discarded=discarded))
        summaries.save_summary(game_by_pk(pk))
    return bool(outdated)


def _differing(table_id: int) -> list[str]:
    found = []
    for row in run(select(Tournament).where(Tournament.table_id == table_id)).all():
        try:
            columns, games = _prepare(table_id, row.public_id, Item(body=read_body(row.body)))
        except msgspec.DecodeError:
            found.append(row.name)
            continue
        if any(getattr(row, n) != one for n, one in columns.items()) or games != _stored_games(
            row.id
        ):
            found.append(row.name)
    return found


def _check(table_id: int) -> Iterator[Refusal]:
    for name in read_steadily(table_id, partial(_differing, table_id)):
        yield Refusal("tournament_differs", name=name)
    if read_steadily(table_id, partial(_outdated, table_id)):
        yield Refusal("dropped_games_differ")


PART = Part(
    TOURNAMENT, (Tournament, TournamentGame), _derive, (GAME,), _dump, _prepare, _load, _check
)
