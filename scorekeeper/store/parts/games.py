"""A table's games as items: each one's versions, read from their rows and stored as rows."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import Row, delete, insert, select, update

from scorekeeper.clock import now
from scorekeeper.copies.games import (
    MOST_VERSIONS,
    Log,
    Play,
    ShownGame,
    Version,
    goes_on_from,
    shown_games,
)
from scorekeeper.copies.merge import GAME, PLAYER, Item
from scorekeeper.copies.players import seats_after
from scorekeeper.engine.game.changes import reseated
from scorekeeper.engine.game.history import fold
from scorekeeper.formats.game_file import FORMAT
from scorekeeper.refusal import Refusal
from scorekeeper.store.database.connection import run
from scorekeeper.store.database.transactions import read_steadily
from scorekeeper.store.games import summaries
from scorekeeper.store.games.checks import game_faults
from scorekeeper.store.games.log import game_by_pk, game_pks
from scorekeeper.store.games.summaries import Summarised
from scorekeeper.store.games.writes import fingerprint_of, read_change, read_setup
from scorekeeper.store.items import as_json
from scorekeeper.store.models import Game, Player, Result, Seat, Write
from scorekeeper.store.parts.part import Part
from scorekeeper.store.parts.players import StoredPlayers

_Row = Row[*tuple[Any, ...]]
_NAMED = select(Seat.game_id, Seat.number, Player.public_id).select_from(Game).join(Seat)
_NAMED = _NAMED.join(Player, Player.id == Seat.named_id).order_by(Seat.number)


class _Prepared(NamedTuple):
    shown: ShownGame
    # By seat number.
    players: dict[str, str]
    columns: dict[str, Any]
    # Each write's id, body and time.
    writes: list[tuple[str | None, str, int]]
    summarised: Summarised


def _stored(table_id: int, origins: Sequence[str]) -> list[tuple[_Row, Version]]:
    theirs = (Game.table_id == table_id, Game.origin.in_(origins))
    rows = run(select(Game).where(*theirs)).all()
    writes: dict[int, list[_Row]] = {row.id: [] for row in rows}
    players: dict[int, dict[str, str]] = {row.id: {} for row in rows}
    for write in run(
        select(Write).join(Game).where(*theirs).order_by(Write.game_id, Write.sequence)
    ):
        writes[write.game_id].append(write)
    for game_pk, number, player in run(_NAMED.where(*theirs)):
        players[game_pk][str(number)] = player
    return [(row, _version(row, writes[row.id], players[row.id])) for row in rows]


def _version(row: _Row, writes: list[_Row], players: Mapping[str, str]) -> Version:
    changes = [read_change(write.body) for write in writes]
    return Version(
        Play.of(read_setup(row.setup), changes, players.__getitem__),
        tuple(write.client_id for write in writes),
        tuple(write.at for write in writes),
        row.started,
        row.started_at,
        row.played_until,
        row.position,
        row.stamp,
    )


def _dump(table_id: int, origins: Sequence[str]) -> dict[str, Log]:
    found: dict[str, Log] = {}
    for row, version in _stored(table_id, origins):
        log = Log.of([version], msgspec.json.decode(row.other_write_ids))
        found[row.origin] = found[row.origin].merged(log) if row.origin in found else log
    return found


def _prepare(table_id: int | None, origin: str, item: Item) -> list[_Prepared]:
    log: Log = item.body
    if len(log.versions) > MOST_VERSIONS:
        raise Refusal("too_many_versions", most=MOST_VERSIONS)
    prepared = []
    for shown in shown_games(origin, item):
        version, play = shown.version, shown.version.play
        players = _numbered(table_id, shown.id, play)
        seat = {player: number for number, player in reversed(players.items())}.__getitem__
        setup, changes = play.setup.reseated(seat), [reseated(one, seat) for one in play.changes]
        writes = list(zip(version.ids, map(as_json, changes), version.times, strict=True))
        columns = {
            "origin": origin,
            "public_id": shown.id,
            "format": FORMAT,
            "setup": as_json(setup),
            "started": version.started,
            "started_at": version.played_from,
            "played_until": version.played_until,
            "position": version.order,
            "written_at": min(now(), max(version.times, default=version.played_until)),
            "stamp": version.written,
            "other_write_ids": as_json(sorted(log.write_ids - {*version.ids})),
            "preset": setup.game,
            "discarded": shown.discarded,
            "version_of": shown.version_of,
            "disputed": shown.disputed,
            "fingerprint": fingerprint_of(as_json(setup), writes),
        }
        summarised = summaries.summarise(fold(setup, changes).replayed(), changes)
        prepared.append(_Prepared(shown, players, columns, writes, summarised))
    return prepared


def _numbered(table_id: int | None, game_id: str, play: Play) -> dict[str, str]:
    """Number the seats. Those that the game has here stay, since open forms go by them."""
    theirs = _NAMED.where(Game.table_id == table_id, Game.public_id == game_id)
    players = [row.public_id for row in run(theirs)] if table_id else []
    players += [p for p in dict.fromkeys([*play.setup.players, *play.players]) if p not in players]
    return {str(number): player for number, player in enumerate(players, 1)}


def _load(table_id: int, arrived: Mapping[str, list[_Prepared]]) -> None:
    games = [game for versions in arrived.values() for game in versions]
    before = {row.public_id: (row, version) for row, version in _stored(table_id, list(arrived))}
    run(delete(Game).where(Game.table_id == table_id, Game.origin.in_(arrived)))
    _check_ids_free(table_id, [game.shown.id for game in games])
    row_id = StoredPlayers(table_id).row_id
    seated = [{seat: row_id[one] for seat, one in game.players.items()} for game in games]
    rows = [
        game.columns
        | game.summarised.columns(player_ids)
        | {"version_offset": _offset(game.shown.version, before.get(game.shown.id))}
        for game, player_ids in zip(games, seated, strict=True)
    ]
    # A game keeps its row's id, by which a request may be reading it just now.
    again = [
        row | {"id": before[row["public_id"]][0].id} for row in rows if row["public_id"] in before
    ]
    for some in filter(None, (again, [row for row in rows if row["public_id"] not in before])):
        run(insert(Game).values(table_id=table_id), some)
    added = select(Game.public_id, Game.id).where(
        Game.table_id == table_id, Game.origin.in_(arrived)
    )
    pks = dict(run(added).all())
    children: dict[Any, list[dict[str, Any]]] = {Seat: [], Write: [], Result: []}
    for game, player_ids in zip(games, seated, strict=True):
        pk, placed = pks[game.shown.id], game.summarised.placed
        children[Seat] += [
            {"game_id": pk, "number": int(seat), "placed": seat in placed}
            | {"named_id": one, "player_id": one}
            for seat, one in player_ids.items()
        ]
        children[Write] += [
            {"game_id": pk, "sequence": sequence, "client_id": write_id, "body": body, "at": at}
            for sequence, (write_id, body, at) in enumerate(game.writes, 1)
        ]
        if not game.shown.discarded:
            children[Result] += game.summarised.results(
                player_ids, pk, game.shown.version.played_from
            )
    for model, rows in children.items():
        if rows:
            run(insert(model), rows)


def _check_ids_free(table_id: int, ids: list[str]) -> None:
    """Refuse a version whose id another game has, as after an edit of a file's `version_of`."""
    taken = set(
        run(
            select(Game.public_id).where(Game.table_id == table_id, Game.public_id.in_(ids))
        ).scalars()
    )
    for game_id in ids:
        if game_id in taken:
            raise Refusal("id_used_twice", given=game_id)
        taken.add(game_id)


def _offset(version: Version, before: tuple[_Row, Version] | None) -> int:
    """Find the game's `version_offset`, so that no version that it has had means another log."""
    if before is None:
        return 0
    row, old = before
    offset: int = row.version_offset
    return offset if goes_on_from(version.play, old.play) else offset + len(old.ids) + 1


def _misplaced(table_id: int) -> dict[int, dict[int, int]]:
    """Find the games whose seats a merge of players has outdated, and whom each is to count for."""
    players = StoredPlayers(table_id)
    merged = [players.row_id[one] for one in players.merges]
    moved = Seat.named_id.in_(players.public_id) & (Seat.named_id != Seat.player_id)
    touched = select(Seat.game_id).where(Seat.named_id.in_(merged) | moved)
    by_game: dict[int, list[_Row]] = {}
    for seat in run(select(Seat).where(Seat.game_id.in_(touched))):
        by_game.setdefault(seat.game_id, []).append(seat)
    found = {}
    for pk, seats in by_game.items():
        named = {seat.number: players.public_id[seat.named_id] for seat in seats}
        placed = {named[seat.number] for seat in seats if seat.placed}
        counts_as = seats_after(players.merges, named.values(), placed)[0]
        wanted = {number: players.row_id[counts_as[one]] for number, one in named.items()}
        if any(seat.player_id != wanted[seat.number] for seat in seats):
            found[pk] = wanted
    return found


def _derive(table_id: int) -> bool:
    for pk, seats in (misplaced := _misplaced(table_id)).items():
        for number, player_id in seats.items():
            theirs = update(Seat).where(Seat.game_id == pk, Seat.number == number)
            run(theirs.values(player_id=player_id))
        summaries.save_summary(game_by_pk(pk))
    return bool(misplaced)


def _check(table_id: int) -> Iterator[Refusal]:
    for pk in game_pks(table_id):
        yield from read_steadily(table_id, partial(game_faults, pk))
    if read_steadily(table_id, partial(_misplaced, table_id)):
        yield Refusal("seats_differ")


PART = Part(GAME, (Game, Seat, Write, Result), _derive, (PLAYER,), _dump, _prepare, _load, _check)
