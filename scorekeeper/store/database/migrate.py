"""Brings the database up to this version's schema: backed up first, and all or nothing."""

import secrets
import sqlite3
import tempfile
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from alembic import command
from alembic.config import Config as AlembicConfig
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, NullPool, create_engine
from sqlalchemy.exc import DBAPIError

from scorekeeper.config import Config
from scorekeeper.refusal import Refusal
from scorekeeper.store.database.automatic_backups import naming_the_way_back
from scorekeeper.store.database.backup import copy_sqlite, dump_postgres
from scorekeeper.store.database.connection import database_url, postgres_options, sqlite_file

MIGRATIONS = Path(__file__).with_name("migrations")
# Any number will do, so long as every process uses the same one.
_ADVISORY_LOCK = 31_31_31
OLDEST_SQLITE = (3, 31)


def migrate(config: Config, migrations: Path = MIGRATIONS, *, create: bool = True) -> None:
    url = database_url(config)
    file = sqlite_file(url)
    # Without the query, which may hold a password.
    where = file or url.set(query={})
    if file:
        prepare_file(file)
    try:
        # A bare connection leaves SQLite's foreign keys off. With them on, a migration
        # that rebuilds a table would delete the rows that cascade from it.
        waiting = {"timeout": 30} if file else postgres_options(url) | {"client_encoding": "utf8"}
        with create_engine(url, poolclass=NullPool, connect_args=waiting).begin() as connection:
            if file:
                connection.exec_driver_sql("PRAGMA fullfsync=ON")
                connection.exec_driver_sql("PRAGMA temp_store=MEMORY")
                # What a migration drops may be a bank detail that was cleared.
                connection.exec_driver_sql("PRAGMA secure_delete=ON")
            # Processes that start together take turns, and the later ones find nothing to do.
            connection.exec_driver_sql(
                "BEGIN IMMEDIATE" if file else f"SELECT pg_advisory_xact_lock({_ADVISORY_LOCK})"
            )
            if not file and connection.exec_driver_sql("SHOW server_encoding").scalar() != "UTF8":
                raise Refusal("database_not_utf8")
            current = MigrationContext.configure(connection).get_current_revision()
            if not (create or current):
                raise Refusal("database_empty", path=str(where))
            backups = config.data_dir / "backups" if config.migration_backup else None
            _upgrade(connection, current, migrations, backups)
    except ImportError:
        raise Refusal("driver_missing") from None
    except DBAPIError as error:
        reason = str(error.orig).strip().splitlines()[0]
        raise Refusal("database_unopened", path=str(where), detail=reason) from None


def migrate_copy(connection: Connection, of: Path) -> None:
    current = MigrationContext.configure(connection).get_current_revision()
    if not current:
        raise Refusal("database_empty", path=str(of))
    _upgrade(connection, current, MIGRATIONS, None)


def prepare_file(file: Path) -> bool:
    """Check that the file can be written to, creating it if need be. Return whether it is new."""
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        oldest = ".".join(map(str, OLDEST_SQLITE))
        raise Refusal("sqlite_too_old", version=sqlite3.sqlite_version, oldest=oldest)
    _check_writable(file.parent)
    try:
        with suppress(FileExistsError):
            # It holds every table's keys, so a new one is for its owner alone.
            file.touch(mode=0o600, exist_ok=False)
            return True
        file.open("ab").close()
    except OSError as error:
        raise Refusal("database_unwritable", path=str(file), detail=error.strerror) from None
    return False


def _upgrade(
    connection: Connection, current: str | None, migrations: Path, backups: Path | None
) -> None:
    url = connection.engine.url
    alembic = AlembicConfig(attributes={"connection": connection})
    alembic.set_main_option("script_location", str(migrations).replace("%", "%%"))
    known = [script.revision for script in ScriptDirectory.from_config(alembic).walk_revisions()]
    if current == known[0]:
        return
    if current and current not in known:
        raise Refusal("database_newer")
    if current and backups:
        _back_up(url, backups, current)
    command.upgrade(alembic, "head")
    if sqlite_file(url) and connection.exec_driver_sql("PRAGMA foreign_key_check").first():
        raise Refusal("upgrade_breaks_links")


def _back_up(url: URL, folder: Path, revision: str) -> None:
    _check_writable(folder)
    name = f"schema-{revision}-{datetime.now(UTC):%Y%m%d-%H%M%S}-{secrets.token_hex(2)}"
    if file := sqlite_file(url):
        with naming_the_way_back(file):
            copy_sqlite(file, folder / f"{name}.sqlite3")
    else:
        dump_postgres(url, folder / f"{name}.dump")


def _check_writable(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except FileExistsError:
        raise Refusal("folder_is_a_file", path=str(folder)) from None
    except OSError as error:
        raise Refusal("folder_unwritable", path=str(folder), detail=error.strerror) from None
