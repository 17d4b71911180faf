"""Reading, storing and checking a table part by part, for exports, imports, sync and `check`."""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from typing import Any, NamedTuple

from scorekeeper.copies.merge import Copy, Item, Key, digest_of
from scorekeeper.refusal import Refusal
from scorekeeper.store import items, tables
from scorekeeper.store.database.transactions import lock_table, read_steadily, transaction
from scorekeeper.store.parts import games, payments, plans, players, settings, tournaments

# Each may refer to the rows of those before it. Tournaments come early, since the games that they
# drop decide which players can be merged.
PARTS = (settings.PART, tournaments.PART, players.PART, games.PART, payments.PART, plans.PART)
_BY_KIND = {part.kind: part for part in PARTS}


class Prepared(NamedTuple):
    """An item that is ready to be stored."""

    item: Item
    digest: int
    rows: Any


def dump(table_id: int, keys: Iterable[Key]) -> Copy:
    """Read those of these items that the table has."""
    copy: Copy = {}
    for kind, ids in _by_kind(keys):
        facts, bodies = items.facts_of(table_id, kind, ids), _BY_KIND[kind].dump(table_id, ids)
        copy |= {
            Key(kind, one): Item(facts.get(one, {}), bodies.get(one))
            for one in ids
            if one in facts or one in bodies
        }
    return copy


def prepare(table_id: int | None, copy: Copy) -> dict[Key, Prepared]:
    """Replay and encode these items, which needs no lock."""
    return {
        key: Prepared(
            item, digest_of(key, item), _BY_KIND[key.kind].prepare(table_id, key.id, item)
        )
        for key, item in copy.items()
    }


def load(table_id: int, prepared: Mapping[Key, Prepared]) -> None:
    """Store these items in place of any with their keys, in the caller's transaction."""
    for kind, ids in _by_kind(prepared):
        some = {one: prepared[Key(kind, one)] for one in ids}
        items.put_facts(table_id, kind, {one: ready.item.facts for one, ready in some.items()})
        _BY_KIND[kind].load(table_id, {one: ready.rows for one, ready in some.items()})
    digests = {key: ready.digest for key, ready in prepared.items()}
    items.put_columns(table_id, digests, "digest", revision=tables.revision_of(table_id))
    stamps = (stamp for ready in prepared.values() for stamp in _stamps(ready.item))
    tables.see_stamp(table_id, max(stamps, default=0))
    derive(table_id, *{key.kind for key in prepared})


def derive(table_id: int, *kinds: str) -> None:
    """Bring up to date all that is derived from items of these kinds."""
    changed = set(kinds)
    for part in PARTS:
        if changed & {part.kind, *part.follows} and part.derive(table_id):
            changed.add(part.kind)


def store_digests(table_id: int) -> None:
    """Work out the digests of the items that have changed, in the caller's transaction."""
    for some in items.batches(items.without_digest(table_id)):
        copy = dump(table_id, some)
        digests = {key: digest_of(key, copy[key]) if key in copy else 0 for key in some}
        items.put_columns(table_id, digests, "digest")


def update_digests(table_id: int) -> None:
    """Do as `store_digests`, in a transaction of its own if there is anything to do."""
    if items.without_digest(table_id):
        with transaction():
            lock_table(table_id)
            store_digests(table_id)


def check(table_id: int) -> Iterator[Refusal]:
    for part in PARTS:
        yield from part.check(table_id)


def check_digests(table_id: int) -> Iterator[Refusal]:
    def differing(keys: list[Key]) -> list[Key]:
        stored, copy = items.digests(table_id, keys), dump(table_id, keys)
        return [key for key, item in copy.items() if stored[key] not in (0, digest_of(key, item))]

    for some in items.batches(items.every_key(table_id)):
        for key in read_steadily(table_id, partial(differing, some)):
            yield Refusal("digest_differs", name=" ".join(key))


def _by_kind(keys: Iterable[Key]) -> Iterator[tuple[str, list[str]]]:
    listed = list(keys)
    for part in PARTS:
        for ids in items.batches(key.id for key in listed if key.kind == part.kind):
            yield part.kind, ids


def _stamps(item: Item) -> Iterator[int]:
    yield from (fact.stamp for fact in item.facts.values())
    yield from item.body.stamps() if item.body else ()
