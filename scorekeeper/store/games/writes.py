"""A game's set-up and writes as they are stored, and the fingerprint that stands for them all."""

import hashlib
from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec import Struct
from sqlalchemy import bindparam, select

from scorekeeper.engine.game.changes import Change
from scorekeeper.engine.game.state import Setup
from scorekeeper.store.database.connection import run
from scorekeeper.store.models import Write

_AFTER = (
    select(Write.client_id, Write.body, Write.at)
    .where(Write.game_id == bindparam("game"), Write.sequence > bindparam("version"))
    .order_by(Write.sequence)
)
read_setup = msgspec.json.Decoder(Setup).decode
read_change = msgspec.json.Decoder(Change).decode


class Writes(Struct, frozen=True):
    first_setup: Setup
    # Of all the stored text so far.
    _hash: "hashlib._Hash"
    size: int
    changes: tuple[Change, ...] = ()
    ids: tuple[str | None, ...] = ()
    times: tuple[int, ...] = ()

    @property
    def fingerprint(self) -> str:
        return self._hash.hexdigest()[:32]

    def then(self, rows: Sequence[Any]) -> "Writes":
        """Add these writes, each given as its id, body and time."""
        if not rows:
            return self
        ids, bodies, times = zip(*rows, strict=True)
        text, hashed = _hashed_text(rows), self._hash.copy()
        hashed.update(text)
        return Writes(
            self.first_setup,
            hashed,
            self.size + len(text),
            self.changes + tuple(map(read_change, bodies)),
            self.ids + ids,
            self.times + times,
        )


def read_writes(game_pk: int, setup: str) -> Writes:
    return _read_on(game_pk, Writes(read_setup(setup), hashlib.sha256(setup.encode()), len(setup)))


def caught_up(game_pk: int, fingerprint: str, known: Writes) -> Writes | None:
    """Read only the writes after those known. Returns None unless that gives the fingerprint."""
    writes = known if known.fingerprint == fingerprint else _read_on(game_pk, known)
    return writes if writes.fingerprint == fingerprint else None


def _read_on(game_pk: int, known: Writes) -> Writes:
    return known.then(run(_AFTER, {"game": game_pk, "version": len(known.changes)}).all())


def fingerprint_of(setup: str, rows: Sequence[Any]) -> str:
    return hashlib.sha256(setup.encode() + _hashed_text(rows)).hexdigest()[:32]


def _hashed_text(rows: Sequence[Any]) -> bytes:
    return "".join(f"\n{write_id!r} {at} {body}" for write_id, body, at in rows).encode()
