"""A copy of a table, and the one way in which two copies become one.

A copy is a set of items: the settings, the plan, and each player, game, payment and tournament. It
holds all that any keeper did, even where two did things that cannot both count. What counts is
worked out from it, the same way on every copy, by the other modules here.
"""

import hashlib
from typing import Any, NamedTuple, Protocol, Self

import msgspec
from msgspec import Struct

from scorekeeper.copies.facts import Facts, merge_facts


class Key(NamedTuple):
    kind: str
    # Empty where a table has only one of that kind.
    id: str = ""


SETTINGS, PLAN = Key("settings"), Key("plan")
PLAYER, GAME, PAYMENT, TOURNAMENT = "player", "game", "payment", "tournament"


class Body(Protocol):
    """What an item has besides its facts, such as a game's log."""

    def merged(self, other: Self) -> Self: ...

    def stamps(self) -> list[int]: ...

    def players(self) -> set[str]: ...


class Item(Struct, frozen=True):
    facts: Facts = {}
    # A `Body`, if its kind has one.
    body: Any = None


Copy = dict[Key, Item]


def merge(ours: Copy, theirs: Copy) -> Copy:
    """Bring two copies together. The result is the same in any order, any number of times."""
    return ours | {key: _merged(ours.get(key, item), item) for key, item in theirs.items()}


def of_kind(copy: Copy, kind: str) -> dict[str, Item]:
    return {key.id: item for key, item in copy.items() if key.kind == kind}


def digest_of(key: Key, item: Item) -> int:
    """Hash an item to a number above 0, small enough for a database to add up millions."""
    return int(id_from(key, item)[:10], 16) + 1


def id_from(*values: object) -> str:
    """Make an id that every copy makes alike from the same values."""
    return hashlib.sha256(msgspec.json.encode(values, order="deterministic")).hexdigest()[:16]


def _merged(ours: Item, theirs: Item) -> Item:
    if ours == theirs:
        return ours
    body: Body | None = ours.body
    return Item(merge_facts(ours.facts, theirs.facts), body and body.merged(theirs.body))
