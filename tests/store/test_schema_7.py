"""A database and an export with wallets, pay links, merges and a mirror. Never regenerate them."""

import json
import re
import shutil

from scorekeeper.config import Config
from scorekeeper.web.app import create_app
from tests.cases import DATA, UNDO, columns, round_
from tests.pages import player_ids, sender, submit, words
from tests.serving import Table, command
from tests.syncing import tables_of, without_stamps

SAMPLE = DATA / "schema-7"
EXPORT = json.loads((SAMPLE / "table.json").read_text(encoding="utf-8"))


def assert_whole(client, table):
    # A merge's note on wallets and handles has become facts about its players.
    settings = EXPORT["table"] | {"season_start": 1, "nights_counted": 0}
    merges = [
        {name: merge[name] for name in ("player", "into", "games")} for merge in EXPORT["merges"]
    ]
    assert without_stamps(table.export()) == EXPORT | {"merges": merges, "table": settings}
    assert table.books() == {
        "balances": {"Anna": 1550, "Jörg": -500, "O’Neil": -500, "Zoë": -550},
        "payments": [
            {"from": "Jörg", "to": "Anna", "amount": 1000},
            {"from": "Zoë", "to": "Anna", "amount": 550},
        ],
    }
    prizes = table.state("prizes")
    assert columns(prizes)["net"] == [900, 100, -500, -500]
    assert [player["place"] for player in prizes["players"]] == [1, 2, 3, 4]
    money = client.get(f"{table.page}/money")
    assert "https://paypal.me/AnnaK/10.00EUR" in money.text
    assert "€1.00 paid so far" in words(money)
    assert "2026-03-06 20:00" in client.get(f"{table.page}/results.csv").text
    assert "Deal in" in words(client.get(f"{table.page}/g/open"))
    assert table.write("open", round_(lowest="Anna"), id="first")["rounds"] == 1
    table.write("open", UNDO)
    kept = f"{table.page}/players/{player_ids(client, table)['Anna']}"
    gone = re.search(r'name="unmerge" value="(\d+)"', client.get(kept).text)[1]
    submit(client, f"{kept}/edit", unmerge=gone)
    assert table.books()["balances"]["Ana"] == 150


def test_the_database_opens_whole(tmp_path):
    shutil.copyfile(SAMPLE / "scorekeeper.sqlite3", tmp_path / "scorekeeper.sqlite3")
    assert command("check", data_dir=tmp_path).code == 0
    client = create_app(Config(tmp_path)).test_client()
    keys = {"key": "schema-7-keeper", "watch_key": "schema-7-watcher"}
    assert_whole(client, Table(sender(client), keys=keys))
    assert tables_of(client.application)[0].export()["table"]["name"] == "Hütte"


def test_the_export_opens_whole(client, send, table):
    assert_whole(client, Table(send, keys=table.call("POST", "/api/v1/imports", EXPORT, 201)))
