"""Adding, changing and removing a table's own row."""

from msgspec.structs import asdict
from sqlalchemy import ScalarSelect, delete, insert, select, update

from scorekeeper.clock import now
from scorekeeper.formats.table_file import TableSettings
from scorekeeper.store.access import Access, access_for, new_key
from scorekeeper.store.database.connection import run
from scorekeeper.store.models import Table


def add_table(settings: TableSettings, public_id: str, form_token: str | None) -> Access:
    keys = {"key": new_key(), "watch_key": new_key()}
    counters = {"revision": 0, "clock": 0, "created_at": now()}
    run(
        insert(Table).values(
            public_id=public_id, form_token=form_token, **keys | counters | asdict(settings)
        )
    )
    return access_for(keys["key"])


def set_table(table_id: int, **values: object) -> None:
    run(update(Table).where(Table.id == table_id).values(**values))


def revision_of(table_id: int) -> ScalarSelect[int]:
    return select(Table.revision).where(Table.id == table_id).scalar_subquery()


def stamp_of(table_id: int) -> int:
    """Read the stamp of the write that is under way."""
    stamp: int = run(select(Table.clock).where(Table.id == table_id)).scalar_one()
    return stamp


def see_stamp(table_id: int, stamp: int) -> None:
    """Make sure that every later stamp is above this one, which came from another copy."""
    run(update(Table).where(Table.id == table_id, Table.clock < stamp).values(clock=stamp))


def remove_table(table_id: int) -> None:
    run(delete(Table).where(Table.id == table_id))
