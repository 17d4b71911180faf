"""Why the database failed, going by its error code, and whether the request had saved by then."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from flask import g
from sqlalchemy.exc import DBAPIError, InterfaceError, OperationalError, SQLAlchemyError
from sqlalchemy.exc import TimeoutError as PoolTimeout

Cause = Literal["full", "busy", "damaged", "unreachable"]
Saved = Literal["no", "perhaps", "yes"]

_SQLITE_CODES: dict[int, Cause] = {
    sqlite3.SQLITE_FULL: "full",
    sqlite3.SQLITE_BUSY: "busy",
    sqlite3.SQLITE_LOCKED: "busy",
    sqlite3.SQLITE_CORRUPT: "damaged",
    sqlite3.SQLITE_NOTADB: "damaged",
}
_SQLSTATES: dict[str, Cause] = {
    "53100": "full",  # disk_full
    "55P03": "busy",  # lock_not_available
    "40001": "busy",  # serialization_failure
    "40P01": "busy",  # deadlock_detected
    "53300": "busy",  # too_many_connections
    "XX001": "damaged",  # data_corrupted
    "XX002": "damaged",  # index_corrupted
    "25006": "unreachable",  # read_only_sql_transaction, as after a failover
}
# SQLite commits by deleting its journal. These can come from that step or a later one.
_AFTER_SQLITE_COMMITS = (
    sqlite3.SQLITE_IOERR_DELETE,
    sqlite3.SQLITE_IOERR_DELETE_NOENT,
    sqlite3.SQLITE_IOERR_DIR_FSYNC,
    sqlite3.SQLITE_IOERR_RDLOCK,
    sqlite3.SQLITE_IOERR_UNLOCK,
)


def cause_of(error: BaseException) -> Cause | None:
    """Say why the database failed, or None if the fault is in our own code."""
    if isinstance(error, PoolTimeout):
        return "busy"
    raw = error.orig if isinstance(error, DBAPIError) else error
    # The low byte of an extended result code is the primary one.
    code, state = getattr(raw, "sqlite_errorcode", 0) & 0xFF, getattr(raw, "sqlstate", "")
    if known := _SQLITE_CODES.get(code) or _SQLSTATES.get(state):
        return known
    lost = getattr(error, "connection_invalidated", False)
    return "unreachable" if lost or isinstance(error, OperationalError | InterfaceError) else None


def saved_so_far() -> Saved:
    """Say whether this request has committed its change."""
    saved: Saved = g.get("saved", "no")
    return saved


def forget_commits() -> None:
    """Leave the commits so far out of `saved_so_far`, for those that hold nothing of the user's."""
    g.pop("saved", None)


@contextmanager
def recording_commit(*, changes_a_table: bool) -> Iterator[None]:
    """Note the outcome of the commit in this block, for `saved_so_far`."""
    before = saved_so_far()
    # A commit can go through and its confirmation be lost with the connection.
    g.saved = "yes" if before == "yes" else "perhaps"
    try:
        yield
    except SQLAlchemyError as error:
        if _was_rolled_back(error):
            g.saved = before
        raise
    if changes_a_table:
        g.saved = "yes"


def _was_rolled_back(failed_commit: SQLAlchemyError) -> bool:
    if code := getattr(getattr(failed_commit, "orig", None), "sqlite_errorcode", 0):
        return code not in _AFTER_SQLITE_COMMITS
    return cause_of(failed_commit) != "unreachable"
