"""A backup gets its name only once it is whole and on disk."""

import os
import secrets
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from scorekeeper.store.database.file_damage import sqlite_uri

_NAME = "scorekeeper-{}.partial"


@contextmanager
def partial_file_for(target: Path) -> Iterator[Path]:
    """Give a file to write, which is renamed to `target` if the block succeeds."""
    clear_abandoned(target.parent)
    partial = target.with_name(_NAME.format(secrets.token_hex(8)))
    # It will hold every table's keys.
    partial.touch(mode=0o600)
    try:
        yield partial
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)
    if sys.platform != "win32":
        # Not every file system can sync a folder.
        with suppress(OSError):
            folder = os.open(target.parent, os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)


def clear_abandoned(folder: Path) -> None:
    """Remove what killed backups have left."""
    for partial in folder.glob(_NAME.format("[0-9a-f]" * 16)):
        if not _being_written(partial):
            with suppress(OSError):
                partial.unlink()


def _being_written(partial: Path) -> bool:
    """Say whether a writer has SQLite's lock, which the system takes from a process that dies."""
    try:
        address = sqlite_uri(partial.resolve(), "ro")
        with closing(sqlite3.connect(address, 0, uri=True)) as copy:
            copy.execute("PRAGMA schema_version")
    except sqlite3.Error as error:
        return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False
