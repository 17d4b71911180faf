"""Adding, changing and removing a table's own row."""

from sqlalchemy import BindParameter, ScalarSelect, delete, insert, select, update

from scorekeeper.clock import now
from scorekeeper.formats.table_file import TableSettings
from scorekeeper.store import journal
from scorekeeper.store.access import Access, access_for, new_key, new_public_id
from scorekeeper.store.database import run
from scorekeeper.store.models import Table


def add_table(settings: TableSettings, public_id: str | None, form_token: str | None) -> Access:
    key = new_key()
    run(
        insert(Table).values(
            public_id=public_id or new_public_id(),
            name=settings.name,
            key=key,
            watch_key=new_key(),
            form_token=form_token,
            currency=settings.currency,
            county_word=settings.county_word,
            advice=settings.advice,
            time_zone=settings.time_zone,
            revision=0,
            created_at=now(),
            kept="here",
        )
    )
    return access_for(key)


def set_table(table_id: int, **values: str | None) -> None:
    run(update(Table).where(Table.id == table_id).values(**values))


def revision_of(table_id: int | BindParameter[int]) -> ScalarSelect[int]:
    """What a game or a payment is marked with when it changes, so that a mirror is sent it."""
    return select(Table.revision).where(Table.id == table_id).scalar_subquery()


def remove_table(table_id: int) -> None:
    journal.empty_on_commit()
    run(delete(Table).where(Table.id == table_id))
