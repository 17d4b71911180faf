"""What is asked of each database, so that what Scorekeeper assumes of it holds."""

import re
from pathlib import Path

import psycopg
import pytest
from sqlalchemy import make_url, text

import scorekeeper
from scorekeeper.config import Config
from scorekeeper.store.access import access_for
from scorekeeper.store.database import connection
from scorekeeper.store.database.backup import dump_postgres
from scorekeeper.store.database.connection import database_url, db, run
from scorekeeper.store.database.migrate import migrate
from scorekeeper.store.database.transactions import lock_table
from scorekeeper.web.app import create_app
from tests.cases import refused
from tests.pages import sender
from tests.serving import Table

ASKED = {
    "sqlite": {"PRAGMA fullfsync": 1, "PRAGMA synchronous": 3, "PRAGMA cache_spill": 0},
    "postgresql": {"SHOW idle_in_transaction_session_timeout": "20s", "SHOW lock_timeout": "5s"},
}


@pytest.fixture
def unsynced_commits():
    """Here the real settings are under test."""


def test_each_connection_is_set_up(app):
    with app.app_context():
        asked = ASKED[db.engine.dialect.name]
        assert {question: run(text(question)).scalar() for question in asked} == asked


def test_nothing_needs_sqlite_3_35():
    sources = Path(scorekeeper.__file__).parent.rglob("*.py")
    newer = re.compile(r"\.returning\(|\bop\.drop_column\(")
    assert [one.name for one in sources if newer.search(one.read_text("utf-8"))] == []


def test_too_old_an_sqlite_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr("sqlite3.sqlite_version_info", (3, 22, 0))
    with refused("needs 3.31 or later"):
        migrate(Config(tmp_path))


def test_a_process_that_freezes_under_a_tables_lock_loses_it(postgres_url, tmp_path, monkeypatch):
    limits = connection._REQUEST_LIMITS.replace(str(connection.IDLE_MILLISECONDS), "1000")
    monkeypatch.setattr(connection, "_REQUEST_LIMITS", limits)
    frozen = create_app(Config(tmp_path, postgres_url))
    table = Table(sender(frozen.test_client()))
    with frozen.app_context():
        lock_table(access_for(table.key).table_id)
        with psycopg.connect(postgres_url, options="-c lock_timeout=15s") as other:
            assert other.execute("UPDATE tables SET name = 'Free'").rowcount == 1
        connection.connection().invalidate()
    table.start()
    with frozen.app_context():
        db.engine.dispose()


@pytest.mark.parametrize("space", ["%20", "+"])
def test_pg_dump_gets_options_with_spaces(postgres_url, tmp_path, space):
    address = f"{postgres_url}{'&' if make_url(postgres_url).query else '?'}"
    address += f"options=-c{space}search_path%3Dpublic&application_name=it's{space}ours"
    dump_postgres(database_url(Config(tmp_path, address)), tmp_path / "dump")
    assert [one.read_bytes()[:5] for one in tmp_path.iterdir()] == [b"PGDMP"]
