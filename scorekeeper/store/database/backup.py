"""Consistent copies of the database."""

import os
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

from sqlalchemy import URL

from scorekeeper.refusal import Refusal
from scorekeeper.store.database.file_damage import check_pages, reading
from scorekeeper.store.database.partial_files import partial_file_for


def copy_sqlite(source: Path, target: Path) -> None:
    """Copy the database to a new file, even while serving. A damaged one is refused."""
    if target.exists():
        raise Refusal("backup_exists", path=str(target))
    try:
        with partial_file_for(target) as partial, closing(sqlite3.connect(partial)) as copy:
            # Writers wait while the pages are copied, so syncing and checking come afterwards.
            copy.executescript(
                "PRAGMA locking_mode=EXCLUSIVE; PRAGMA journal_mode=OFF; PRAGMA synchronous=OFF;"
                "BEGIN EXCLUSIVE; COMMIT"
            )
            with reading(source) as database:
                try:
                    database.backup(copy)
                except sqlite3.OperationalError as error:
                    raise OSError(None, str(error)) from None
            check_pages(copy)
            if not copy.execute("SELECT 1 FROM sqlite_master WHERE name = 'server'").fetchone():
                raise Refusal("database_empty", path=str(source))
            # Any write will do to have SQLite sync the whole file.
            copy.executescript(
                "PRAGMA synchronous=FULL; PRAGMA fullfsync=ON; PRAGMA user_version=0"
            )
    except (OSError, sqlite3.Error) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise Refusal("backup_unwritten", path=str(target), detail=str(reason)) from None


def copy_in_memory(source: Path) -> sqlite3.Connection:
    """Return a checked copy in memory, which can be read at length without delaying writers."""
    copy = sqlite3.connect(":memory:")
    try:
        copy.execute("PRAGMA temp_store=MEMORY")
        with reading(source) as database:
            database.backup(copy)
        check_pages(copy)
    except BaseException:
        copy.close()
        raise
    return copy


def dump_postgres(url: URL, target: Path) -> None:
    from psycopg.conninfo import make_conninfo

    # Not the URL as text, in which a space is a plus sign that libpq would take literally.
    _, settings = url.get_dialect()().create_connect_args(url)
    password = {"PGPASSWORD": settings.pop("password")} if "password" in settings else {}
    address = make_conninfo(**settings)
    try:
        with partial_file_for(target) as partial:
            subprocess.run(
                ["pg_dump", "--format=custom", f"--file={partial}", f"--dbname={address}"],
                env=os.environ | password,
                check=True,
                capture_output=True,
                text=True,
            )
    except (OSError, subprocess.CalledProcessError) as error:
        reason = " ".join(str(getattr(error, "stderr", error)).split())
        raise Refusal("pg_dump_failed", detail=reason) from None
