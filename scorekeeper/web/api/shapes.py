"""The bodies that only the API takes or gives. The files' shapes are in `formats`."""

from typing import Annotated, Any

from msgspec import UNSET, Meta, Struct, UnsetType, field

from scorekeeper.engine.game.changes import Change
from scorekeeper.engine.game.entries import IN_CENTS
from scorekeeper.formats.checking import Id, Moment, read_later_as
from scorekeeper.formats.game_file import GameState

_Money = Annotated[int, Meta(description=IN_CENTS)]


class Write(Struct, forbid_unknown_fields=True):
    id: Id
    version: int
    entry: Annotated[dict[str, Any], read_later_as(Change)]
    at: Moment | None = None


class Health(Struct):
    ok: bool


class Links(Struct):
    key: Id
    watch_key: Id
    url: str
    watch_url: str


class Game(GameState):
    id: Id
    version: int
    url: str
    discarded: bool
    version_of: Id | UnsetType = UNSET


class Merged(Struct):
    changed: bool


class SuggestedPayment(Struct):
    payer: str = field(name="from")
    payee: str = field(name="to")
    amount: _Money


class Balances(Struct):
    balances: dict[str, _Money]
    payments: list[SuggestedPayment]


class Error(Struct):
    error: str
    entry: int | UnsetType = UNSET
