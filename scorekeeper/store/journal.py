"""SQLite's rollback journal, which a server keeps from one write to the next.

Making and deleting the file is about a tenth of a round. A kept one is as safe: the commit blanks
its header and syncs that, and SQLite ignores a journal with a blank header.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from sqlalchemy import Engine, event
from sqlalchemy.exc import SQLAlchemyError
from sqlalchemy.pool import ConnectionPoolEntry

from scorekeeper.store.database import connection

# What a large write leaves of it. A round needs a tenth of this.
MOST_BYTES = 256 * 1024
_KEPT = "keeps its journal"


@contextmanager
def keeping_journal(engine: Engine) -> Iterator[None]:
    """Afterwards it is deleted, unless a long job or another process is still writing."""
    if engine.dialect.name != "sqlite":
        yield
        return
    event.listen(engine, "connect", _keep)
    engine.dispose()
    try:
        yield
    finally:
        with suppress(SQLAlchemyError), engine.connect() as last:
            last.exec_driver_sql("PRAGMA journal_mode=DELETE")
        event.remove(engine, "connect", _keep)
        engine.dispose()


def empty_on_commit() -> None:
    """For a transaction that deletes something for good, of which the journal holds a copy."""
    held = connection()
    if held.info.get(_KEPT):
        held.exec_driver_sql("PRAGMA journal_size_limit=0")
        # So that the setting ends with this request.
        held.detach()


def _keep(driver: sqlite3.Connection, entry: ConnectionPoolEntry) -> None:
    driver.execute("PRAGMA journal_mode=PERSIST")
    driver.execute(f"PRAGMA journal_size_limit={MOST_BYTES}")
    entry.info[_KEPT] = True
