"""Whether an SQLite file is sound, asked with no help from the schema that it should have."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path, PurePath

from scorekeeper.refusal import Refusal
from scorekeeper.store.database.failures import cause_of

_TEXT_COLUMNS = """
    SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c
    WHERE t.type = 'table' AND c.type = 'VARCHAR'
"""


class Damaged(Refusal):
    """The file itself is at fault, so that trying again will not help."""


def sqlite_uri(file: PurePath, mode: str) -> str:
    """Return the URI that opens this file, which must be absolute, without ever creating it."""
    # SQLite takes no host in a URI, so that of a Windows network drive goes into the path.
    return re.sub("^file://(?!/)", "file:////", f"{file.as_uri()}?mode={mode}")


@contextmanager
def reading(file: Path) -> Iterator[sqlite3.Connection]:
    """Open the file under a read lock, which makes writers wait. Its folder may be read-only."""
    try:
        address = sqlite_uri(file.resolve(), "rw")
        with _naming_damage(), closing(sqlite3.connect(address, 30, uri=True)) as database:
            # This takes the lock, and first undoes any write that a kill left half made.
            database.execute("BEGIN")
            pages = database.execute("PRAGMA page_count").fetchone()[0]
            if not (size := file.stat().st_size):
                raise Damaged("file_emptied")
            # SQLite itself reads a missing end as zeros.
            if (lacking := pages * database.execute("PRAGMA page_size").fetchone()[0] - size) > 0:
                raise Damaged("file_cut_short", count=lacking)
            yield database
    except sqlite3.Error as error:
        if getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_READONLY_ROLLBACK:
            raise Refusal("journal_unplayed", path=str(file)) from None
        raise Refusal("database_unopened", path=str(file), detail=str(error)) from None


def check_pages(database: sqlite3.Connection, *, indexes_too: bool = True) -> None:
    with _naming_damage():
        pragma = "integrity_check" if indexes_too else "quick_check"
        report = database.execute(f"PRAGMA {pragma}(1)").fetchone()[0]
        if report != "ok":
            raise Damaged("file_damaged", detail=report.splitlines()[-1])
        # SQLite has no checksums, so it passes a blank page at the end of a long text.
        for table, column in database.execute(_TEXT_COLUMNS).fetchall():
            ending = f'substr(CAST("{column}" AS BLOB), -1)'
            if database.execute(f"SELECT 1 FROM \"{table}\" WHERE {ending} = x'00'").fetchone():
                raise Damaged("file_blanked", name=table)


@contextmanager
def _naming_damage() -> Iterator[None]:
    try:
        yield
    except UnicodeDecodeError as error:
        # SQLite's own message quotes the damaged bytes.
        raise Damaged(
            "file_damaged", detail=_plain(error.object.decode("ascii", "ignore"))
        ) from None
    except sqlite3.DatabaseError as error:
        if cause_of(error) != "damaged":
            raise
        raise Damaged("file_damaged", detail=_plain(str(error))) from None


def _plain(message: str) -> str:
    return "".join(filter(str.isprintable, message))[:120]
