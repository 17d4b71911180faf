"""What every part of a table provides. `store.whole_tables` lists them, and goes over them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from scorekeeper.copies.merge import Item
from scorekeeper.refusal import Refusal
from scorekeeper.store.models import Base


@dataclass(frozen=True)
class Part:
    """Each function takes the table's id first. An item's facts are stored and merged for it."""

    kind: str
    models: tuple[type[Base], ...]
    # Works out what is derived from its items, and returns whether that has changed anything.
    derive: Callable[[int], bool]
    # The other kinds after whose changes that is needed too, as after a merge of players.
    follows: tuple[str, ...] = ()
    # Reads the bodies of these items. A body knows how to merge itself.
    dump: Callable[[int, Sequence[str]], Mapping[str, Any]] = lambda _table, _ids: {}
    # Does the slow work for storing an item, before the lock is taken. A new table has no id yet.
    prepare: Callable[[int | None, str, Item], Any] = lambda _table, _id, item: item
    # Stores what was prepared, by the items' ids.
    load: Callable[[int, Mapping[str, Any]], None] = lambda _table, _prepared: None
    # Finds where what is derived differs from what it should be.
    check: Callable[[int], Iterable[Refusal]] = lambda _table: ()
