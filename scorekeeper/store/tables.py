"""Tables, their keys, and the lock that every write takes."""

import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from msgspec import Struct
from sqlalchemy import Row, bindparam, delete, func, insert, or_, select, update
from sqlalchemy.exc import NoResultFound

from scorekeeper.refusal import Forbidden, Missing, TooMany
from scorekeeper.store.database import db, run
from scorekeeper.store.models import Opening, Server, Table

T = TypeVar("T")
NEW_TABLES_A_MINUTE = 60
NO_TABLE = (
    "No table has this link. The link was replaced, or the table deleted: "
    "ask a keeper to share it again."
)
READ_ONLY = "This is a watch link, which can change nothing. Ask for the keeper link."
_COLUMNS = (
    Table.id,
    Table.key,
    Table.watch_key,
    Table.name,
    Table.currency,
    Table.county_word,
    Table.revision,
)
_BY_KEY = select(*_COLUMNS).where(
    or_(Table.key == bindparam("key"), Table.watch_key == bindparam("key"))
)
_LOCK = (
    update(Table)
    .where(Table.id == bindparam("table"), Table.key == bindparam("keeper_key"))
    .values(revision=Table.revision + 1)
)


class Access(Struct):
    """A table as one key sees it. For a watcher, the keeper's key is nowhere in here."""

    table_id: int
    key: str
    watch_key: str
    name: str
    currency: str
    county_word: str
    revision: int

    @property
    def keeper(self) -> bool:
        return self.key != self.watch_key


class Writing(Struct):
    # Set when the write turns out to have been made already.
    repeated: bool = False


def now() -> int:
    return int(time.time())


def new_key() -> str:
    # Hex, because chat apps cut a trailing - or _ off a link.
    return secrets.token_hex(16)


def access_for(key: str) -> Access:
    row = run(_BY_KEY, {"key": key}).first()
    if row is None:
        raise Missing(NO_TABLE)
    return _access(row, key)


def accesses_for(keys: set[str]) -> list[Access]:
    """Each table once, newest first, with the better of the keys held."""
    held = select(*_COLUMNS).where(Table.key.in_(keys) | Table.watch_key.in_(keys))
    rows = run(held.order_by(Table.id.desc()))
    return [_access(row, row.key if row.key in keys else row.watch_key) for row in rows]


def every_table() -> list[Access]:
    return [_access(row, row.key) for row in run(select(*_COLUMNS).order_by(Table.id.desc()))]


def made_by_form(form_token: str) -> Access | None:
    row = run(select(*_COLUMNS).where(Table.form_token == form_token)).first()
    return None if row is None else _access(row, row.key)


@contextmanager
def transaction() -> Iterator[None]:
    try:
        yield
        db.session.commit()
    except BaseException:
        db.session.rollback()
        raise


@contextmanager
def writing(access: Access) -> Iterator[Writing]:
    """One transaction under the table's lock.

    The lock comes before any read, or two writers would both read the same version.
    """
    if not access.keeper:
        raise Forbidden(READ_ONLY)
    write = Writing()
    with transaction():
        if not run(_LOCK, {"table": access.table_id, "keeper_key": access.key}).rowcount:
            raise Missing(NO_TABLE)
        yield write
        if write.repeated:
            db.session.rollback()
    access.revision += not write.repeated


def read_steadily(table_id: int, read: Callable[[], T]) -> T:
    """Several reads that must agree with each other.

    They are first tried without the lock, so that they hold nobody up, and trusted if the
    table's revision has not moved meanwhile.
    """
    revision = select(Table.revision).where(Table.id == table_id)
    for _ in range(2):
        before = run(revision).scalar()
        try:
            found = read()
        except (LookupError, NoResultFound, Missing):
            if run(revision).scalar() == before:
                raise
        else:
            if run(revision).scalar() == before:
                return found
    try:
        run(update(Table).where(Table.id == table_id).values(revision=Table.revision))
        return read()
    finally:
        db.session.rollback()


def lock_server() -> None:
    run(update(Server).values(id=Server.id))


def count_opening(address: str) -> None:
    run(delete(Opening).where(Opening.at <= now() - 60))
    recent = run(select(func.count()).where(Opening.address == address)).scalar_one()
    if recent >= NEW_TABLES_A_MINUTE:
        raise TooMany(f"That is over {NEW_TABLES_A_MINUTE} new tables in a minute: wait a little.")
    run(insert(Opening).values(address=address, at=now()))


def add_table(name: str, currency: str, county_word: str, form_token: str | None) -> Access:
    key = new_key()
    run(
        insert(Table).values(
            name=name,
            key=key,
            watch_key=new_key(),
            form_token=form_token,
            currency=currency,
            county_word=county_word,
            revision=0,
            created_at=now(),
        )
    )
    return access_for(key)


def set_table(table_id: int, **values: str | None) -> None:
    run(update(Table).where(Table.id == table_id).values(**values))


def remove_table(table_id: int) -> None:
    run(delete(Table).where(Table.id == table_id))


def host_key() -> str:
    key: str = run(select(Server.host_key)).scalar_one()
    return key


def set_host_key(key: str) -> None:
    run(update(Server).values(host_key=key))


def _access(row: Row[*tuple[Any, ...]], key: str) -> Access:
    return Access(row.id, key, row.watch_key, row.name, row.currency, row.county_word, row.revision)
