import io
import json
import time

import pytest

from scorekeeper.engine.rules.presets import PRESETS
from scorekeeper.web.shared.house_rules import form_values
from tests.cases import END, game_file
from tests.pages import submit, words
from tests.serving import Table

WEST = "America/Los_Angeles"
SATURDAY_AT_EIGHT = "2025-07-06T03:00:00Z"


@pytest.fixture
def west(send, table):
    made = table.call("POST", "/api/v1/tables", {"name": "W", "time_zone": WEST.lower()}, 201)
    return Table(send, keys=made)


@pytest.mark.parametrize("started", [SATURDAY_AT_EIGHT, "2025-07-05T20:00"])
def test_every_date_is_the_tables_own_in_every_copy(client, send, west, started):
    game = west.start(END, started=started)
    west.pay("Ann", "Bob", 5, at=started)
    copy = Table(send, keys=west.call("POST", "/api/v1/imports", west.export(), 201))
    for table in (west, copy):
        assert "20:00" in words(client.get(f"{table.page}/history"))
        for page in (table.page + path for path in ("", "/history", "/money", f"/g/{game}/sheet")):
            assert "Sat, 5 Jul 2025" in words(client.get(page)), page
        assert "2025-07-05 20:00" in client.get(f"{table.page}/results.csv").text
        saved = client.get(f"{table.page}/g/{game}/file").headers["Content-Disposition"]
        assert "2025-07-05" in saved
    assert "Sat, 5 Jul 2025" in words(client.get("/"))
    assert west.export()["payments"][0]["at"] == "2025-07-06T03:00:00+00:00"


def test_a_table_keeps_the_servers_zone_until_it_is_set(client, table):
    table.start(END, started=SATURDAY_AT_EIGHT)
    servers = time.strftime("%H:%M", time.localtime(1751770800))
    assert servers in words(client.get(f"{table.page}/history"))
    assert table.export()["table"]["time_zone"] == ""
    settings = {"name": "T", "currency": "USD"}
    submit(client, f"{table.page}/settings", **settings, time_zone="Asia/Calcutta")
    submit(client, f"{table.page}/settings", **settings)
    assert "08:30" in words(client.get(f"{table.page}/history"))
    assert 'value="Asia/Calcutta" selected' in client.get(f"{table.page}/settings").text


@pytest.mark.parametrize("zone", ["Mars/Olympus", "../UTC", "America", "zone.tab", "+02:00", " "])
def test_an_unknown_zone_is_refused_by_name(table, zone):
    refused = table.call("POST", "/api/v1/tables", {"name": "T", "time_zone": zone}, 422)
    assert f"“{zone}” is not a time zone" in refused["error"]


@pytest.mark.parametrize(("sent", "kept"), [(WEST, WEST), ("Etc/Unknown", "")])
def test_a_new_table_takes_the_zone_of_the_phone_that_made_it(client, sent, kept):
    form = form_values(PRESETS["scat"].rules) | {"player": ["Ann", "Bob"]}
    upload = {"file": (io.BytesIO(json.dumps(game_file()).encode()), "game.json")}
    for page, fields in (("/new/scat", form), ("/import", upload)):
        key = submit(client, page, time_zone=sent, **fields).location.split("/")[2]
        assert client.get(f"/api/v1/tables/{key}/file").json["table"].get("time_zone") == kept
