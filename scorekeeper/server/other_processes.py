"""Hears of the changes that other processes make to a PostgreSQL database."""

import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from typing import Any

from sqlalchemy import Engine
from sqlalchemy.exc import SQLAlchemyError

from scorekeeper.store.database.announcements import CHANNEL

_RETRY_SECONDS = 1
_PROBE_SECONDS = 10


@contextmanager
def hearing_other_processes(engine: Engine, announce: Callable[[int], None]) -> Iterator[None]:
    stop = threading.Event()
    if engine.dialect.name == "postgresql":
        # A thread, since psycopg cannot use the event loop that Windows has.
        threading.Thread(target=_keep_hearing, args=(engine, announce, stop), daemon=True).start()
    try:
        yield
    finally:
        stop.set()


def _keep_hearing(engine: Engine, announce: Callable[[int], None], stop: threading.Event) -> None:
    while not stop.is_set():
        with suppress(SQLAlchemyError, engine.dialect.loaded_dbapi.Error):
            _hear(engine, announce, stop)
        stop.wait(_RETRY_SECONDS)


def _hear(engine: Engine, announce: Callable[[int], None], stop: threading.Event) -> None:
    pooled = engine.raw_connection()
    connection: Any = pooled.driver_connection
    pooled.detach()
    with closing(connection):
        connection.autocommit = True
        while not stop.is_set():
            # Again and again, since a database that has vanished says nothing by itself.
            connection.execute(f"LISTEN {CHANNEL}")
            for notice in connection.notifies(timeout=_PROBE_SECONDS):
                with suppress(ValueError):
                    announce(int(notice.payload))
