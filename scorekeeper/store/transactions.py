"""Transactions, and the lock that every write takes."""

import threading
from collections.abc import Callable, Iterator
from concurrent import futures
from contextlib import contextmanager
from functools import cache
from typing import TypeVar

from flask import current_app, g
from msgspec import Struct
from sqlalchemy import Connection, bindparam, select, update
from sqlalchemy.exc import NoResultFound

from scorekeeper.refusal import Forbidden, Missing, Stale
from scorekeeper.store.access import Access, access_for
from scorekeeper.store.announcements import (
    announce_committed,
    announce_on_commit,
    forget_announcements,
)
from scorekeeper.store.database import connection, run
from scorekeeper.store.models import Server, Table
from scorekeeper.store.prepared import Prepared

T = TypeVar("T")
_ROW = update(Table).where(Table.id == bindparam("table"))
_HOLD = _ROW.values(revision=Table.revision)
_RAISE = _ROW.values(revision=Table.revision + 1)
_LOCK = _RAISE.where(Table.key == bindparam("keeper_key"))
_LOCK_ANYWHERE, _LOCK_AT_HOME = Prepared(_LOCK), Prepared(_LOCK.where(Table.kept == "here"))


class Writing(Struct):
    # Set when the write turns out to have been made already.
    repeated: bool = False


def commit() -> None:
    if g.pop("commit_meanwhile", False):
        g.commit_under_way = _begin_commit(connection())
    else:
        connection().commit()
        announce_committed()


@contextmanager
def committing_meanwhile() -> Iterator[None]:
    """The first commit in here runs on another thread, so that work goes on while the disk syncs.

    The block's end waits for it and raises its failure, and so does any use of the database.
    """
    # A phone has no threads.
    g.commit_meanwhile = not current_app.config["SCOREKEEPER"].on_phone
    try:
        yield
    finally:
        g.pop("commit_meanwhile", None)
        if under_way := g.pop("commit_under_way", None):
            if failure := under_way.exception():
                roll_back()
                raise failure
            announce_committed()


def _begin_commit(held: Connection) -> futures.Future[None]:
    begun = threading.Lock()

    def commit_it() -> None:
        begun.release()
        held.commit()

    begun.acquire()
    under_way = _committers().submit(commit_it)
    # Or this thread would keep the interpreter, and the other would start only after the work.
    begun.acquire()
    return under_way


@cache
def _committers() -> futures.Executor:
    return futures.ThreadPoolExecutor(thread_name_prefix="commit")


def roll_back() -> None:
    forget_announcements()
    # There is none if the database could not be reached.
    if "connection" in g:
        connection().rollback()


@contextmanager
def transaction() -> Iterator[None]:
    try:
        yield
        commit()
    except BaseException:
        roll_back()
        raise


@contextmanager
def writing(access: Access, *, anywhere: bool = False) -> Iterator[Writing]:
    """One transaction under the table's lock.

    The lock comes before any read, or two writers would both read the same version.
    `anywhere` is for what may be done to a table whose home is elsewhere.
    """
    access.check_holder()
    write, lock = Writing(), _LOCK_ANYWHERE if anywhere else _LOCK_AT_HOME
    with transaction():
        if not lock.change(table=access.table_id, keeper_key=access.key):
            # If the key is gone, this refuses it.
            if access_for(access.key).table_id != access.table_id:
                raise Stale("table_replaced")
            raise Forbidden("kept_elsewhere")
        announce_on_commit(access.table_id)
        yield write
        if write.repeated:
            roll_back()
    access.revision += not write.repeated


def hold_table(table_id: int) -> None:
    """Take the table's lock, in a transaction that may turn out to change nothing."""
    run(_HOLD, {"table": table_id})


def count_change(table_id: int) -> None:
    """For a change that is not made by `writing`. It comes before the rows that it marks."""
    run(_RAISE, {"table": table_id})
    announce_on_commit(table_id)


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
        hold_table(table_id)
        return read()
    finally:
        roll_back()


def lock_server() -> None:
    run(update(Server).values(id=Server.id))
