"""A game's append-only log. Stored entries hold seat numbers; loaded ones hold today's names."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import msgspec
from sqlalchemy import Row, bindparam, insert, select, update

from scorekeeper.refusal import Missing
from scorekeeper.rules.changes import Change, respelled_change
from scorekeeper.rules.game_file import FORMAT, GameFile
from scorekeeper.rules.history import History, fold, respelled_setup
from scorekeeper.rules.names import name_key
from scorekeeper.rules.replay import Game as Replayed
from scorekeeper.rules.state import Setup
from scorekeeper.store.database import run
from scorekeeper.store.models import Game, Player, Seat, Write
from scorekeeper.store.players import Roster
from scorekeeper.store.tables import now

NO_GAME = "This table has no such game."
_GAME = select(
    Game.id,
    Game.table_id,
    Game.public_id,
    Game.setup,
    Game.started,
    Game.started_at,
    Game.played_until,
    Game.written_at,
    Game.discarded,
    Game.finished,
)
_BY_PUBLIC_ID = _GAME.where(Game.table_id == bindparam("table"), Game.public_id == bindparam("id"))
_WRITES = (
    select(Write.client_id, Write.body)
    .where(Write.game_id == bindparam("game"))
    .order_by(Write.sequence)
)
_SEATS = (
    select(Seat.number, Seat.player_id, Player.name)
    .join(Player)
    .where(Seat.game_id == bindparam("game"))
)
_APPEND = insert(Write)
_read_setup = msgspec.json.Decoder(Setup).decode
_read_change = msgspec.json.Decoder(Change).decode


def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


class Seating:
    """Who has which seat number in one game. Numbers are given once, and never move."""

    def __init__(self, table_id: int, rows: Sequence[Row[*tuple[Any, ...]]] = ()) -> None:
        self._table_id = table_id
        self.names = {str(number): name for number, _, name in rows}
        self.player_ids: dict[str, int] = {name: player_id for _, player_id, name in rows}
        self._numbers = {name: number for number, name in self.names.items()}
        self._unsaved: list[dict[str, int]] = []

    @cached_property
    def roster(self) -> Roster:
        return Roster(self._table_id)

    def spell(self, typed: str) -> str:
        if typed in self._numbers:
            return typed
        seated = (name for name in self._numbers if name_key(name) == name_key(typed))
        return next(seated, None) or self.roster.spell(typed)

    def number(self, name: str) -> str:
        if name not in self._numbers:
            number, person = len(self.names) + 1, self.roster.admit(name)
            self._unsaved.append({"number": number, "player_id": person.id})
            self.names[str(number)], self._numbers[name] = name, str(number)
            self.player_ids[name] = person.id
        return self._numbers[name]

    def save(self, game_pk: int) -> None:
        if self._unsaved:
            run(insert(Seat), [seat | {"game_id": game_pk} for seat in self._unsaved])
            self._unsaved.clear()


class StoredGame:
    def __init__(self, row: Row[*tuple[Any, ...]]) -> None:
        self.pk: int = row.id
        self.table_id: int = row.table_id
        self.id: str = row.public_id
        self.started: str = row.started
        self.started_at: int = row.started_at
        self.played_until: int = row.played_until
        self.written_at: int = row.written_at
        self.discarded: bool = row.discarded
        self.saved: dict[str, Any] = row._asdict()
        # Writes before seats: a join committed between the two reads then still has its seat.
        writes = run(_WRITES, {"game": self.pk}).all()
        self.seating = Seating(self.table_id, run(_SEATS, {"game": self.pk}).all())
        name_of = self.seating.names.__getitem__
        self.first_setup = respelled_setup(_read_setup(row.setup), name_of)
        self.changes = [respelled_change(_read_change(body), name_of) for _, body in writes]
        self.client_ids = {client_id for client_id, _ in writes}

    @property
    def version(self) -> int:
        return len(self.changes)

    @cached_property
    def history(self) -> History:
        return fold(self.first_setup, self.changes)

    @cached_property
    def game(self) -> Replayed:
        return self.history.replayed()

    def history_with(self, change: Change) -> History:
        return fold(self.first_setup, [*self.changes, change])

    def append(self, client_id: str, change: Change) -> None:
        """Refuses, writing nothing, unless the whole game can still be played with it."""
        history = self.history_with(change)
        game = history.replayed()
        body = as_json(respelled_change(change, self.seating.number))
        self.seating.save(self.pk)
        self.changes.append(change)
        self.history, self.game = history, game
        run(
            _APPEND,
            {
                "game_id": self.pk,
                "sequence": self.version,
                "client_id": client_id,
                "body": body,
                "at": now(),
            },
        )


def find_game(table_id: int, game_id: str) -> StoredGame | None:
    row = run(_BY_PUBLIC_ID, {"table": table_id, "id": game_id}).first()
    return None if row is None else StoredGame(row)


def load_game(table_id: int, game_id: str) -> StoredGame:
    if stored := find_game(table_id, game_id):
        return stored
    raise Missing(NO_GAME)


def game_by_pk(pk: int) -> StoredGame:
    return StoredGame(run(_GAME.where(Game.id == pk)).one())


def game_pks(table_id: int) -> list[int]:
    theirs = select(Game.id).where(Game.table_id == table_id)
    return list(run(theirs.order_by(Game.started_at, Game.id)).scalars())


def add_game(
    roster: Roster,
    file: GameFile,
    changes: Sequence[Change],
    *,
    started_at: int,
    played_until: int,
    discarded: bool = False,
) -> StoredGame:
    """`file` gives the id, the start and the first set-up. The summary is left to the caller."""
    seating = Seating(roster.table_id)
    seating.roster = roster

    def number(name: str) -> str:
        return seating.number(roster.spell(name))

    row = {
        "table_id": roster.table_id,
        "public_id": file.id,
        "kind": file.setup.game,
        "format": FORMAT,
        "setup": as_json(respelled_setup(file.setup, number)),
        "started": file.started,
        "started_at": started_at,
        "played_until": played_until,
        "written_at": now(),
        "discarded": discarded,
        "finished": False,
        "summary": "",
        "summary_version": 0,
    }
    added = run(insert(Game).returning(*_GAME.selected_columns), row).one()
    writes = [
        {"game_id": added.id, "sequence": sequence, "client_id": None, "at": now()}
        | {"body": as_json(respelled_change(change, number))}
        for sequence, change in enumerate(changes, 1)
    ]
    seating.save(added.id)
    if writes:
        run(_APPEND, writes)
    return StoredGame(added)


def set_discarded(stored: StoredGame, discarded: bool) -> None:
    run(update(Game).where(Game.id == stored.pk).values(discarded=discarded))
    stored.discarded = discarded


def public_id(pk: int) -> str:
    found: str = run(select(Game.public_id).where(Game.id == pk)).scalar_one()
    return found
