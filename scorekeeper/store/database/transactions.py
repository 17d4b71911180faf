"""Transactions, and the lock that every write takes."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from flask import g
from msgspec import Struct
from sqlalchemy import BigInteger, bindparam, case, select, update
from sqlalchemy.exc import NoResultFound

from scorekeeper.clock import milliseconds
from scorekeeper.formats.sync_info import LAST_STAMP
from scorekeeper.refusal import Missing
from scorekeeper.store.access import Access, source_key
from scorekeeper.store.database.announcements import (
    announce_committed,
    announce_on_commit,
    forget_announcements,
    has_announcements,
)
from scorekeeper.store.database.connection import connection, run
from scorekeeper.store.database.failures import recording_commit
from scorekeeper.store.models import Server, Table

T = TypeVar("T")
_ROW = update(Table).where(Table.id == bindparam("table"))
_NOW = bindparam("now", type_=BigInteger)
_BEGIN_WRITE = _ROW.where(Table.key == bindparam("keeper_key")).values(
    revision=Table.revision + 1,
    clock=case(
        (Table.clock < _NOW, _NOW), (Table.clock < LAST_STAMP, Table.clock + 1), else_=Table.clock
    ),
)


class Writing(Struct):
    # Set to roll it back, as when the write turns out to have been made already.
    repeated: bool = False


def roll_back() -> None:
    forget_announcements()
    # There is none if the database could not be reached.
    if "connection" in g:
        connection().rollback()


@contextmanager
def transaction() -> Iterator[None]:
    try:
        yield
        with recording_commit(changes_a_table=has_announcements()):
            connection().commit()
    except BaseException:
        roll_back()
        raise
    announce_committed()


@contextmanager
def writing(access: Access, *, groups_too: bool = False) -> Iterator[Writing]:
    """Run one transaction under the table's lock, with its next revision and its next stamp.

    The lock comes before any read, or two writers would both read the same version.
    A caller that lets a group's link write must hold it to that group's game.
    """
    if not (groups_too and access.group):
        access.check_keeper()
    write, given = Writing(), {"table": access.table_id, "keeper_key": source_key(access.key)}
    with transaction():
        if not run(_BEGIN_WRITE, given | {"now": milliseconds()}).rowcount:
            raise Missing("no_table")
        announce_on_commit(access.table_id)
        yield write
        if write.repeated:
            roll_back()
    access.revision += not write.repeated


def lock_table(table_id: int) -> None:
    """Take the table's lock, in a transaction that changes nothing that its pages show."""
    run(_ROW.values(revision=Table.revision), {"table": table_id})


def read_steadily(table_id: int, read: Callable[[], T]) -> T:
    """Make several reads that agree with each other.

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
        lock_table(table_id)
        return read()
    finally:
        roll_back()


def lock_server() -> None:
    run(update(Server).values(id=Server.id))
