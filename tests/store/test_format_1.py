"""What users stored with format 1 must open in every later version. Never regenerate the files."""

import json
import shutil

import pytest

from tests.cases import DATA, REDO, columns, round_
from tests.serving import Server, Table, command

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
    for page in ("", "/money", "/history", "/leaderboard", "/g/corrected/sheet"):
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
