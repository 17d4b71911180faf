"""What is stored alike for every kind of item: its facts, its digest, and when it last changed."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

import msgspec
from sqlalchemy import ColumnElement, bindparam, delete, func, insert, select, update

from scorekeeper.copies.facts import Fact, Facts
from scorekeeper.copies.merge import Key
from scorekeeper.refusal import Stale
from scorekeeper.store import models
from scorekeeper.store.database.connection import run
from scorekeeper.store.models import Item
from scorekeeper.store.tables import revision_of, stamp_of

T = TypeVar("T")
# An older SQLite takes 999 values in a statement.
_AT_ONCE = 400


def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def batches(many: Iterable[T]) -> Iterator[list[T]]:
    listed = list(many)
    return (listed[start : start + _AT_ONCE] for start in range(0, len(listed), _AT_ONCE))


def facts_of(table_id: int, kind: str, ids: Sequence[str] | None = None) -> dict[str, Facts]:
    """Read the facts of these items, or of all of that kind, by their ids."""
    row = models.Fact
    query = select(row.id, row.name, row.stamp, row.value)
    query = query.where(row.table_id == table_id, row.kind == kind)
    found: dict[str, Facts] = {}
    for item_id, name, stamp, value in run(query if ids is None else query.where(row.id.in_(ids))):
        found.setdefault(item_id, {})[name] = Fact(stamp, msgspec.json.decode(value))
    return found


def set_facts(table_id: int, key: Key, values: Mapping[str, Any], stamp: int | None = None) -> None:
    """Record what a keeper has changed, with the stamp of the write that is under way."""
    if values:
        stamp = stamp_of(table_id) if stamp is None else stamp
        before = facts_of(table_id, key.kind, [key.id]).get(key.id, {})
        facts = before | {name: Fact(stamp, value) for name, value in values.items()}
        put_facts(table_id, key.kind, {key.id: facts})
        mark_changed(table_id, key)


def put_facts(table_id: int, kind: str, facts: Mapping[str, Facts]) -> None:
    row = models.Fact
    run(delete(row).where(row.table_id == table_id, row.kind == kind, row.id.in_(facts)))
    rows = [
        {"id": item_id, "name": name, "stamp": fact.stamp, "value": as_json(fact.value)}
        for item_id, theirs in facts.items()
        for name, fact in theirs.items()
    ]
    if rows:
        run(insert(row).values(table_id=table_id, kind=kind), rows)


def mark_changed(table_id: int, key: Key) -> None:
    """Note that an item has changed. Its digest is worked out when that is next needed."""
    put_columns(table_id, {key: None}, "digest", revision=revision_of(table_id))


def put_columns(table_id: int, values: Mapping[Key, int | None], column: str, **also: Any) -> None:
    """Set one column of each of these items, adding those that have no row yet."""
    theirs = (Item.table_id == table_id, Item.kind == bindparam("of"), Item.id == bindparam("item"))
    change = update(Item).where(*theirs).values(**also, **{column: bindparam("value")})
    rows = [
        {"of": kind, "item": item_id, "value": value} for (kind, item_id), value in values.items()
    ]
    if rows and run(change, rows).rowcount < len(rows):
        known = set(keys_where(table_id))
        empty = {"table_id": table_id, "revision": 0, "digest": 0, "server_digest": 0} | also
        new = [key._asdict() | {column: values[key]} for key in values if key not in known]
        empty.pop(column)
        if new:
            run(insert(Item).values(empty), new)


def keys_where(table_id: int, *conditions: ColumnElement[bool]) -> list[Key]:
    query = select(Item.kind, Item.id).where(Item.table_id == table_id, *conditions)
    return [Key(*row) for row in run(query)]


def every_key(table_id: int) -> list[Key]:
    return keys_where(table_id, Item.digest.is_distinct_from(0))


def changed_since(table_id: int, revision: int) -> list[Key]:
    return keys_where(table_id, Item.revision > revision)


def check_unchanged(table_id: int, key: Key, seen: int | None) -> None:
    """Refuse a change that was asked for on a page of revision `seen`, if the item is newer."""
    if seen is not None and key in changed_since(table_id, seen):
        raise Stale("changed_meanwhile")


def without_digest(table_id: int) -> list[Key]:
    return keys_where(table_id, Item.digest.is_(None))


def digests(table_id: int, keys: Collection[Key]) -> dict[Key, int]:
    """Read these items' digests: 0 for one that is not here, or has none worked out."""
    found: dict[Key, int | None] = {}
    for some in batches(keys):
        query = select(Item.kind, Item.id, Item.digest).where(Item.table_id == table_id)
        query = query.where(Item.kind.in_({key.kind for key in some}))
        rows = run(query.where(Item.id.in_([key.id for key in some])))
        found |= {Key(kind, item_id): digest for kind, item_id, digest in rows}
    return {key: found.get(key) or 0 for key in keys}


def sum_of(table_id: int, column: str) -> int:
    """Add up the items' digests, or the server's, to a digest of the whole table."""
    total = select(func.sum(getattr(Item, column))).where(Item.table_id == table_id)
    return int(run(total).scalar() or 0)
