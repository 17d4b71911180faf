"""Tells whoever follows a table that it has changed, once the change is committed."""

from collections.abc import Collection

from blinker import Signal
from flask import g
from sqlalchemy import func, select

from scorekeeper.store.database.connection import connection, run
from scorekeeper.store.models import Table

CHANNEL = "scorekeeper_tables"
# Sent with the table's id, in the thread that made the change.
table_changed = Signal()
_PENDING = "changed tables"


def announce_on_commit(table_id: int) -> None:
    g.setdefault(_PENDING, set()).add(table_id)
    if connection().dialect.name == "postgresql":
        # For other processes. PostgreSQL sends it with the commit, and drops it on a rollback.
        run(select(func.pg_notify(CHANNEL, str(table_id))))


def revisions_by_key(table_ids: Collection[int]) -> dict[str, int]:
    """Return the revision of each of these tables, under both of its keys."""
    rows = run(select(Table.key, Table.watch_key, Table.revision).where(Table.id.in_(table_ids)))
    return {key: row.revision for row in rows for key in (row.key, row.watch_key)}


def has_announcements() -> bool:
    return bool(g.get(_PENDING))


def announce_committed() -> None:
    for table_id in g.pop(_PENDING, ()):
        table_changed.send(table_id)


def forget_announcements() -> None:
    g.pop(_PENDING, None)
