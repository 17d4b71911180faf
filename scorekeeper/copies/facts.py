"""Single facts, such as a player's name. Of two values, the one with the later stamp counts."""

from collections.abc import Mapping
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct

from scorekeeper.formats.checking import Id
from scorekeeper.formats.table_file import Owed

S = TypeVar("S", bound=Struct)
# A stamp is the time in milliseconds, but above any other that its copy has seen. These stand in
# for it where there is none, from oldest to newest: for what nobody has changed yet, and for data
# from before there were stamps.
UNTOUCHED, READ_ONLY_COPY, FILE, HOME = range(4)
COLOURS = 12
_Count = Annotated[int, Meta(ge=0, le=2**31 - 1)]
_Moment = Annotated[int, Meta(ge=0, le=2**53 - 1)]
_IdOrNone = Annotated[str, Meta(max_length=64)]


class Fact(Struct, frozen=True, array_like=True):
    stamp: int
    # Plain JSON.
    value: Any


Facts = dict[str, Fact]


class PlayerFacts(Struct, forbid_unknown_fields=True):
    name: str = ""
    # Their place in the order in which the players first came.
    order: _Count = 0
    retired: bool = False
    # 0 until one is chosen.
    colour: Annotated[int, Meta(ge=0, le=COLOURS)] = 0
    # When they were last marked as going home, or 0 once they have been seated since.
    went_home: _Moment = 0
    # The ids of the player who they really are, and of the one who settles for them.
    merged: _IdOrNone = ""
    wallet: _IdOrNone = ""
    paypal: str = ""
    venmo: str = ""
    cash_app: str = ""
    iban: str = ""
    account_name: str = ""

    @property
    def colour_shown(self) -> int:
        return self.colour or 1 + (self.order - 1) % COLOURS


class GameFacts(Struct, forbid_unknown_fields=True):
    discarded: bool = False
    # When a keeper says that it began, or 0 once it has been taken up again on another night.
    date: _Moment = 0
    # The others count a version's set-up and writes: see `games.shown_games`.
    seen: _Count = 0
    dismissed: _Count = 0
    apart: _Count = 0


class PaymentFacts(Struct, forbid_unknown_fields=True):
    undone: bool = False
    # A keeper has said that it is a payment of its own, and not another copy's mark of one.
    twice: bool = False


class PlanLine(Struct, frozen=True, array_like=True):
    payer: Id
    payee: Id
    owed: Owed
    # Those that have paid a part of it.
    payments: tuple[Id, ...] = ()


class PlanFacts(Struct, forbid_unknown_fields=True):
    plan: list[PlanLine] = []


def merge_facts(ours: Facts, theirs: Facts) -> Facts:
    return ours | {
        name: max(fact, ours.get(name, fact), key=_lateness) for name, fact in theirs.items()
    }


def values_of(facts: Mapping[str, Fact], shape: type[S]) -> S:
    """Read the facts as a Struct, whose defaults stand for those that are unknown."""
    return msgspec.convert({name: fact.value for name, fact in facts.items()}, shape)


def plain(value: object) -> Any:
    """Convert a value to what it would be after a trip through JSON."""
    return msgspec.json.decode(msgspec.json.encode(value))


def _lateness(fact: Fact) -> tuple[int, bool, bytes]:
    # Where the stamps cannot tell, something wins over nothing.
    return fact.stamp, bool(fact.value), msgspec.json.encode(fact.value)
