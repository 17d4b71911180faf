"""Checks the SQLite file before serving, and backs it up meanwhile."""

import logging
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from scorekeeper.refusal import Refusal
from scorekeeper.store.database.automatic_backups import back_up_if_due, naming_the_way_back
from scorekeeper.store.database.file_damage import check_pages, reading
from scorekeeper.store.database.migrate import prepare_file
from scorekeeper.wording.refusals import sentence

_LOOK_SECONDS, _SECONDS_APART = 60, 60 * 60
_log = logging.getLogger(__name__)


def make_or_check(file: Path) -> bool:
    """Create the database file, or check the one that is there. Return whether it is new."""
    if prepare_file(file):
        # Its first page at once, so that an empty file always means that something was lost.
        try:
            with closing(sqlite3.connect(file, 30)) as database:
                database.execute("PRAGMA user_version=0")
        except sqlite3.Error as error:
            file.unlink()
            raise Refusal("database_unwritable", path=str(file), detail=str(error)) from None
        return True
    if not file.stat().st_size:
        # Another process may be making it this very moment.
        time.sleep(1)
    with naming_the_way_back(file), reading(file) as database:
        check_pages(database, indexes_too=False)
    return False


@contextmanager
def backing_up(file: Path) -> Iterator[None]:
    """Back up at the start of this block, hourly during it, and at its end."""
    stop = threading.Event()

    def keep_backing_up() -> None:
        went_well = _back_up(file)
        while not stop.wait(_LOOK_SECONDS if went_well else _SECONDS_APART):
            went_well = _back_up(file, _SECONDS_APART)

    thread = threading.Thread(target=keep_backing_up, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()
    _back_up(file)


def _back_up(file: Path, seconds_apart: int = 0) -> bool:
    try:
        back_up_if_due(file, seconds_apart)
    except (Refusal, OSError) as error:
        why = sentence(error) if isinstance(error, Refusal) else error
        _log.error("No automatic backup was made. %s", why)
        return False
    return True
