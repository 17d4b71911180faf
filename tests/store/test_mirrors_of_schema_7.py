"""A released phone and its server, with a table's home in every state. Never regenerate them."""

import json
import shutil

import pytest

from scorekeeper.config import Config
from scorekeeper.store.database.connection import FILE_NAME
from scorekeeper.web.app import create_app
from tests.cases import DATA
from tests.pages import player_ids, submit
from tests.serving import Table
from tests.syncing import PhoneApp, merge, play, tables_of

SAMPLE = DATA / "schema-7-mirrors"
BALANCES = json.loads((SAMPLE / "balances.json").read_text(encoding="utf-8"))
CLEARED = "DE89370400440532013000"


@pytest.fixture
def phone(tmp_path):
    for side in ("phone", "server"):
        (tmp_path / side).mkdir()
        shutil.copyfile(SAMPLE / f"{side}.sqlite3", tmp_path / side / FILE_NAME)
    return PhoneApp(tmp_path / "phone", create_app(Config(tmp_path / "server")).test_client())


def by_name(app):
    return {table.export()["table"]["name"]: table for table in tables_of(app)}


def test_every_table_opens_whole_and_writable(phone):
    for side, app in (("phone", phone.app), ("server", phone.server.application)):
        tables = by_name(app)
        assert {name: table.books() for name, table in tables.items()} == BALANCES[side]
        for table in tables.values():
            play(table, "Bob")


def test_the_two_carry_on_by_themselves_with_what_was_not_sent(phone):
    old_links = by_name(phone.server.application)["New links"]
    # As while the server is still of the release.
    for errand in phone.errands():
        phone.hear(errand, status=1)
    phone.sync()
    here, there = by_name(phone.app), by_name(phone.server.application)
    assert there.keys() == BALANCES["server"].keys()
    for name in there.keys() - {"On the server", "Left by file", "Deleting"}:
        assert here[name].export() == there[name].export(), name
        assert phone.status(here[name]) == "Up to date with cards.test"
    for name in ("Unsent", "Returning", "Opening"):
        assert there[name].books() == BALANCES["phone"][name]
    assert "NL91" not in json.dumps(there["Unsent"].export())
    assert there["Unsent"].state("open")["rounds"] == 2
    assert there["Moved"].books()["balances"] == {"Ann": 80, "Bob": 20, "Cat": -100}
    assert not merge(here["Moved"], here["Moved (not sent)"].export())
    assert "Not syncing" in phone.status(here["Gone"])
    assert old_links.watch_key != there["New links"].watch_key
    assert old_links.key != there["New links"].key


@pytest.mark.parametrize("way", ["database", "file"])
def test_a_merge_can_still_be_undone_and_its_note_has_lost_the_cleared_iban(phone, tmp_path, way):
    table, file = by_name(phone.app)["Alone"], json.loads((SAMPLE / "alone.json").read_bytes())
    assert not merge(table, file)
    if way == "file":
        table = Table(phone.send, keys=table.call("POST", "/api/v1/imports", file, 201))
    assert CLEARED.encode() not in (tmp_path / "phone" / FILE_NAME).read_bytes()
    page = f"{table.page}/players/{player_ids(phone.client, table)['Bob']}"
    gone = phone.client.get(page).text.partition('name="unmerge" value="')[2].partition('"')[0]
    submit(phone.client, f"{page}/edit", unmerge=gone)
    assert table.books()["balances"] == {"Ann": 180, "Bob": -85, "Cat": -7, "Bobby": -88}
    export = table.export()
    assert export["wallets"] == [{"holder": "Bobby", "members": ["Cat"]}]
    assert [one.get("pay") for one in export["players"]] == [None, None, None, {"paypal": "bobby"}]
