"""Finds the database and connects to it."""

import sqlite3
from contextlib import suppress
from pathlib import Path
from typing import Any

from flask import Flask, g
from flask_sqlalchemy import SQLAlchemy
from sqlalchemy import URL, Connection, CursorResult, Executable, event, insert, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError

from scorekeeper.config import Config
from scorekeeper.refusal import Refusal
from scorekeeper.store.models import Base

FILE_NAME = "scorekeeper.sqlite3"
BUSY_MILLISECONDS = 5000
# After this, PostgreSQL frees the locks of a process that has frozen or vanished.
IDLE_MILLISECONDS = 20_000
_REQUEST_LIMITS = (
    f"-c lock_timeout={BUSY_MILLISECONDS} "
    f"-c idle_in_transaction_session_timeout={IDLE_MILLISECONDS}"
)
# Each end notices within half a minute that the other's machine is gone, not in two hours.
_PROBES = {"keepalives_idle": 15, "keepalives_interval": 5, "keepalives_count": 3}
PRAGMAS = {
    "busy_timeout": BUSY_MILLISECONDS,
    "foreign_keys": "ON",
    # Not WAL, which needs shared memory: a phone and a network drive have none.
    "journal_mode": "DELETE",
    "synchronous": "EXTRA",
    # On macOS a plain sync stops at the drive's cache.
    "fullfsync": "ON",
    # Or a large write would shut readers out from its first spill until its commit.
    "cache_spill": "OFF",
    # So that a full temporary folder stops nothing.
    "temp_store": "MEMORY",
    "secure_delete": "ON",
}
db = SQLAlchemy(model_class=Base)


def database_url(config: Config) -> URL:
    if not config.database_url:
        return URL.create("sqlite", database=str(config.data_dir.resolve() / FILE_NAME))
    try:
        url = make_url(config.database_url)
    except (ArgumentError, ValueError):
        raise Refusal("not_a_database_url") from None
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:"):
        return URL.create("sqlite", database=str(Path(url.database).resolve()))
    raise Refusal("database_unsupported")


def sqlite_file(url: URL) -> Path | None:
    return Path(url.database or "") if url.drivername == "sqlite" else None


def attach(app: Flask, url: URL) -> None:
    app.config["SQLALCHEMY_DATABASE_URI"] = url
    app.config["SQLALCHEMY_ENGINE_OPTIONS"] = {
        # An error's text would otherwise carry keys into the log.
        "hide_parameters": True,
        "pool_size": 8,
        # The connection that wrote last is the one whose cache of pages still holds.
        "pool_use_lifo": True,
        "pool_pre_ping": not sqlite_file(url),
    } | ({} if sqlite_file(url) else {"connect_args": postgres_options(url, _REQUEST_LIMITS)})
    db.init_app(app)
    app.teardown_appcontext(_close_connection)
    if sqlite_file(url):
        with app.app_context():
            event.listen(db.engine, "connect", _set_pragmas)


def attach_copy(app: Flask, copy: sqlite3.Connection) -> None:
    app.config["SQLALCHEMY_DATABASE_URI"] = "sqlite://"
    app.config["SQLALCHEMY_ENGINE_OPTIONS"] = {"hide_parameters": True, "creator": lambda: copy}
    db.init_app(app)
    app.teardown_appcontext(_close_connection)


def connection() -> Connection:
    """Return this app context's connection, opening it on first use."""
    if "connection" not in g:
        g.connection = db.engine.connect()
    opened: Connection = g.connection
    return opened


def run(statement: Executable, parameters: Any = None) -> CursorResult[*tuple[Any, ...]]:
    """Execute a statement on this app context's connection."""
    return connection().execute(statement, parameters)


def add_row(model: type[Base], row: dict[str, Any]) -> int:
    """Insert a row and return its id."""
    # Not RETURNING, which SQLite has had only since 3.35.
    added: Any = run(insert(model), row).inserted_primary_key
    return int(added[0])


def postgres_options(url: URL, limits: str = "") -> dict[str, Any]:
    """Return psycopg's connection arguments. What the address itself sets wins over ours."""
    theirs = [f"-c tcp_{name}={value}" for name, value in _PROBES.items()]
    options = " ".join([*theirs, limits, *url.normalized_query.get("options", ())])
    ours = {"connect_timeout": 5, **_PROBES}
    return {name: ours[name] for name in ours.keys() - url.query.keys()} | {"options": options}


def _close_connection(_: BaseException | None) -> None:
    if "connection" in g:
        # Closing rolls back, which fails if the database has gone. The answer is made by then.
        with suppress(DBAPIError):
            g.pop("connection").close()


def _set_pragmas(connection: sqlite3.Connection, _: object) -> None:
    for name, value in PRAGMAS.items():
        connection.execute(f"PRAGMA {name}={value}")
