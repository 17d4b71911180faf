"""A game's log. It is stored and played by seat, so a rename rewrites nothing."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import msgspec
from sqlalchemy import Row, bindparam, insert, select

from scorekeeper.engine.game.changes import Change, reseated
from scorekeeper.engine.game.entries import Entry
from scorekeeper.engine.game.history import History, fold
from scorekeeper.engine.game.replay import Game as Replayed
from scorekeeper.engine.game.replay import Step, play
from scorekeeper.engine.scoring.scores import Seat
from scorekeeper.formats.seating import Seating
from scorekeeper.refusal import Missing, Refusal
from scorekeeper.store import models
from scorekeeper.store.database.connection import run
from scorekeeper.store.games.replays import Replay, replays
from scorekeeper.store.games.writes import caught_up, read_writes
from scorekeeper.store.items import as_json
from scorekeeper.store.models import Game, Player, Write
from scorekeeper.store.roster import Roster

_BY_PUBLIC_ID = select(Game).where(
    Game.table_id == bindparam("table"), Game.public_id == bindparam("id")
)
_SEATS = (
    select(
        models.Seat.number, models.Seat.player_id, Player.name, Player.colour, models.Seat.placed
    )
    .join(Player, Player.id == models.Seat.player_id)
    .where(models.Seat.game_id == bindparam("game"))
    .order_by(models.Seat.number)
)
_read_ids = msgspec.json.Decoder(tuple[str, ...]).decode


class StoredGame:
    def __init__(
        self, row: Row[*tuple[Any, ...]], cached: Replay | None = None, *, caching: bool = False
    ) -> None:
        self.pk: int = row.id
        self.table_id: int = row.table_id
        self.id: str = row.public_id
        self.origin: str = row.origin
        self.started: str = row.started
        self.started_at: int = row.started_at
        self.played_until: int = row.played_until
        self.written_at: int = row.written_at
        self.discarded: bool = row.discarded
        self.version_of: str | None = row.version_of
        # As it was read.
        self.row = row
        self._key = (self.table_id, self.id) if caching else None
        # Writes before seats: a join committed between the two reads then still has its seat.
        writes = cached and caught_up(self.pk, row.fingerprint, cached.writes)
        self._cached = cached if writes else None
        self.writes = writes or read_writes(self.pk, row.setup)
        seats = run(_SEATS, {"game": self.pk}).all()
        self.player_ids: dict[Seat, int] = {str(seat.number): seat.player_id for seat in seats}
        self.colours: dict[Seat, int] = {str(seat.number): seat.colour for seat in seats}
        self.placed = {str(seat.number) for seat in seats if seat.placed}
        self.seating = Seating(
            {str(seat.number): seat.name for seat in seats}, lambda name: self.roster.spell(name)
        )
        self.first_setup, self.changes = self.writes.first_setup, self.writes.changes
        self.other_write_ids = _read_ids(row.other_write_ids)
        if len(set(self.player_ids.values())) < len(seats):
            self._unite_merged_seats()

    @property
    def version(self) -> int:
        offset: int = self.row.version_offset
        return offset + len(self.changes)

    def changes_at(self, version: int) -> Sequence[Change] | None:
        """Give the writes as they were at that version, or None if a merge has replaced them."""
        offset = self.row.version_offset
        return None if offset and version < offset else self.changes[: max(version - offset, 0)]

    @property
    def names(self) -> dict[Seat, str]:
        return self.seating.names

    @cached_property
    def roster(self) -> Roster:
        return Roster(self.table_id)

    def has_write(self, write_id: str) -> bool:
        return write_id in self.writes.ids or write_id in self.other_write_ids

    @cached_property
    def history(self) -> History:
        cached = self._cached
        if cached and cached.writes is self.writes:
            return cached.history
        with self.seating.naming_refusals():
            if cached:
                return cached.history.after(self.changes[len(cached.writes.changes) :])
            return fold(self.first_setup, self.changes)

    @cached_property
    def game(self) -> Replayed:
        history, cached = self.history, self._cached
        if cached and cached.writes is self.writes:
            game = cached.game
        else:
            with self.seating.naming_refusals():
                game = history.replayed(cached.game if cached else None)
        self._cache(game)
        return game

    def cache_replay(self) -> None:
        """Cache the replay. An append must be committed first, since others read without it."""
        self._cache(self.game)

    def tried(self, entry: Entry, index: int | None = None) -> Step:
        """Play an entry next, or in place of the one at that index, without storing it."""
        game = self.game
        with self.seating.naming_refusals():
            return play(game.state_before(index) if index else game.state, game.scoring, entry)

    def with_change(self, change: Change) -> tuple[History, Replayed]:
        before: History | None
        earlier: Replayed | None
        try:
            before, earlier = self.history, self.game
        except Refusal:
            # An undo may be what makes it playable again.
            before = earlier = None
        with self.seating.naming_refusals():
            if before is None:
                history = fold(self.first_setup, [*self.changes, change])
            else:
                history = before.after([change])
            return history, history.replayed(earlier)

    def append(self, client_id: str, change: Change, at: int) -> None:
        """Store a write, or refuse it if the whole game could not be played with it."""
        self.history, self.game = self.with_change(change)
        if newcomers := {s: name for s, name in self.names.items() if s not in self.player_ids}:
            self.player_ids |= _add_seats(self.pk, newcomers, self.roster)
        body = as_json(change)
        self.writes = self.writes.then([(client_id, body, at)])
        self.changes = self.writes.changes if self._key else (*self.changes, change)
        row = {"game_id": self.pk, "sequence": len(self.changes), "client_id": client_id}
        run(insert(Write), row | {"body": body, "at": at})

    def _cache(self, game: Replayed) -> None:
        if self._key:
            replays.put(self._key, Replay(self.writes, self.history, game))

    def _unite_merged_seats(self) -> None:
        """Play as one the two seats that a merge in the first release could leave a player with."""
        united = {seat: self.seating.seat(name) for seat, name in self.names.items()}
        self.first_setup = self.first_setup.reseated(united.__getitem__)
        self.changes = tuple(reseated(change, united.__getitem__) for change in self.changes)
        # What is played is then not what is stored, which is all that a fingerprint vouches for.
        self._key = self._cached = None


def find_game(table_id: int, game_id: str) -> StoredGame | None:
    # The cache is read first, so that it is never newer than the row.
    cached = replays.find((table_id, game_id))
    row = run(_BY_PUBLIC_ID, {"table": table_id, "id": game_id}).first()
    return StoredGame(row, cached, caching=True) if row else None


def load_game(table_id: int, game_id: str) -> StoredGame:
    if stored := find_game(table_id, game_id):
        return stored
    raise Missing("no_game")


def game_by_pk(pk: int) -> StoredGame:
    """Read a game without the cache, for a pass over many games or a check of one."""
    return StoredGame(run(select(Game).where(Game.id == pk)).one())


def game_pks(table_id: int) -> list[int]:
    theirs = select(Game.id).where(Game.table_id == table_id)
    return list(run(theirs.order_by(Game.started_at, Game.position)).scalars())


def public_id(pk: int) -> str:
    found: str = run(select(Game.public_id).where(Game.id == pk)).scalar_one()
    return found


def _add_seats(game_pk: int, names: dict[Seat, str], roster: Roster) -> dict[Seat, int]:
    admitted = roster.admit_all(list(names.values()))
    player_ids = {seat: person.id for seat, person in zip(names, admitted, strict=True)}
    rows = [
        {"game_id": game_pk, "number": int(seat), "player_id": player_id}
        | {"named_id": player_id, "placed": False}
        for seat, player_id in player_ids.items()
    ]
    run(insert(models.Seat), rows)
    return player_ids
