"""Keeps some of the disk free, so that games go on when imports and new tables cannot."""

import shutil
import sys

from scorekeeper.refusal import NoSpace
from scorekeeper.store.database.connection import db, sqlite_file

RESERVE_BYTES = 100 * 2**20
# Rows with their indexes and summaries take more room than the file that they came from.
_GROWTH = 4


def check_free_space(bytes_to_add: int = 0) -> None:
    """Refuse to store a file of this size if it would eat into the reserve.

    PostgreSQL's disk cannot be seen from here, and Pyodide makes up its figures. There, a write
    that does not fit fails by itself and is rolled back.
    """
    file = sqlite_file(db.engine.url)
    if file is None or sys.platform == "emscripten":
        return
    if shutil.disk_usage(file.parent).free - bytes_to_add * _GROWTH < RESERVE_BYTES:
        raise NoSpace("disk_nearly_full")
