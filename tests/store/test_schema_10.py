"""A database and an export with results, a tournament and disputes. Never regenerate them."""

import json
import shutil

from scorekeeper.config import Config
from scorekeeper.web.app import create_app
from tests.cases import DATA, round_
from tests.pages import words
from tests.serving import Table
from tests.syncing import merge, tables_of

SAMPLE = DATA / "schema-10"
EXPORT = json.loads((SAMPLE / "table.json").read_text(encoding="utf-8"))


def points(answer):
    return {row["name"]: row["points"] for row in answer["standings"]}


def assert_whole(client, table):
    assert table.export() == EXPORT
    assert not merge(table, EXPORT)
    assert table.books()["balances"] == {"Anna": -200, "Jörg": -50, "Zoë": 250, "Uwe": 0}
    cup = table.call("GET", f"{table.api}/tournaments/cup")
    assert (points(cup), cup["left_over"]) == ({"Uwe": 4, "Anna": 3, "Jörg": 1.5, "Zoë": 1.5}, 500)
    standings = table.call("GET", f"{table.api}/standings")
    assert points(standings) == {"Anna": 5, "Zoë": 5, "Uwe": 3, "Jörg": 1}
    money = words(client.get(f"{table.page}/money"))
    assert "scored in two ways" in money
    assert "Did Jörg pay Zoë €0.50 twice?" in money
    assert table.write("open", round_(lowest="Anna"), id="first")["rounds"] == 1


def test_the_database_opens_whole(tmp_path):
    shutil.copyfile(SAMPLE / "scorekeeper.sqlite3", tmp_path / "scorekeeper.sqlite3")
    app = create_app(Config(tmp_path))
    (table,) = tables_of(app)
    assert table.key == "schema-10-keeper"
    assert_whole(app.test_client(), table)


def test_the_export_opens_whole(client, send, table):
    assert_whole(client, Table(send, keys=table.call("POST", "/api/v1/imports", EXPORT, 201)))
