"""What users stored with format 1 must open in every later version. Never regenerate the files."""

import json
import shutil

import pytest
from sqlalchemy import MetaData, create_engine

from scorekeeper.config import Config
from scorekeeper.store.database.connection import database_url
from scorekeeper.store.database.migrate import MIGRATIONS, migrate
from scorekeeper.web.app import create_app
from tests.cases import DATA, REDO, columns, round_
from tests.pages import sender
from tests.serving import Server, Table, command
from tests.syncing import PhoneApp

FORMAT_1 = DATA / "format-1"
EXPORT = json.loads((FORMAT_1 / "table.json").read_text(encoding="utf-8"))
KEYS = {"key": "format-1-keeper", "watch_key": "format-1-watcher"}


def assert_whole(table):
    assert table.books()["balances"] == {"Ann": 475, "Bob": -350, "Zoë": -100, "Dan": -25}
    assert table.file("bets")["log"] == EXPORT["games"][0]["file"]["log"]
    assert columns(table.state("bets"))["net"] == [400, -350, -50]
    assert columns(table.state("corrected"))["score"] == [15, 8, 8, 9]
    assert columns(table.state("cash"))["net"] == [25, -25]
    assert table.state("thrown")["discarded"]
    assert columns(table.write("open", REDO))["score"] == [9, 2, 4]
    assert table.write("open", round_(highest="Bob", lowest="Ann"))["rounds"] == 3
    assert len({player["id"] for player in table.export()["players"]} - {""}) == 4
    for page in ("", "/money", "/history", "/standings", "/g/corrected/sheet"):
        assert table.send("GET", table.page + page).status_code == 200


@pytest.fixture
def stored(tmp_path):
    (tmp_path / "data").mkdir()
    shutil.copyfile(FORMAT_1 / "scorekeeper.sqlite3", tmp_path / "data" / "scorekeeper.sqlite3")
    return tmp_path / "data"


def test_the_stored_database_opens_whole(stored):
    assert command("check", data_dir=stored).code == 0
    with Server(stored) as server:
        assert_whole(Table(server.send, keys=KEYS))


def test_the_stored_export_opens_whole(send, table):
    assert_whole(Table(send, keys=table.call("POST", "/api/v1/imports", EXPORT, 201)))


def test_the_stored_rows_are_migrated_whole_on_postgresql(stored, postgres_url, tmp_path):
    first = shutil.copytree(
        MIGRATIONS, tmp_path / "first", ignore=shutil.ignore_patterns("000[2-9]*", "00[1-9]*")
    )
    config = Config(tmp_path / "postgres", postgres_url, migration_backup=False)
    migrate(config, first)
    copy_rows(create_engine(database_url(Config(stored))), create_engine(database_url(config)))
    with Server(tmp_path / "postgres", database_url=postgres_url, migration_backup=False) as server:
        assert_whole(Table(server.send, keys=KEYS))


def copy_rows(source, target):
    schema = MetaData()
    schema.reflect(target)
    with source.connect() as reading, target.begin() as writing:
        for table in schema.sorted_tables:
            rows = reading.execute(table.select()).mappings().all()
            if rows and table.name not in ("alembic_version", "server"):
                writing.execute(table.insert(), rows)
    source.dispose()
    target.dispose()


def test_the_stored_table_can_be_taken_onto_a_phone(stored, tmp_path):
    server = create_app(Config(stored)).test_client()
    table = Table(sender(server), keys=KEYS)
    phone = PhoneApp(tmp_path / "phone", server)
    away = phone.fetch(table)
    assert_whole(away)
    phone.sync()
    assert table.export() == away.export()
