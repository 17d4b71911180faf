"""Players keep their ids, and writes their ids and times of play, wherever a table goes."""

import json
import time
from datetime import UTC, datetime

import pytest

from tests.cases import END, UNDO, entry, round_
from tests.pages import player_ids, submit, words
from tests.serving import Table

WEEK = 7 * 86_400
STAKES = {"token_value": 100}


def iso(at):
    return datetime.fromtimestamp(int(at), UTC).isoformat()


def imported(table):
    return Table(table.send, keys=table.call("POST", "/api/v1/imports", table.export(), 201))


def with_its_game_file(table):
    other = Table(table.send)
    other.call("POST", f"{other.api}/games", table.file("g"), 201)
    return other


@pytest.fixture
def corrected(table):
    table.start(id="g")
    changes = {
        "first": round_(lowest="Ann"),
        "slip": round_(lowest="Bob"),
        "undo": UNDO,
        "second": round_(lowest="Cat", note="close"),
        "missed": entry("insert", index=1, entry=round_(drawn=True)),
        "fix": entry("correct", index=2, entry=round_(lowest="Bob")),
        "really": entry("setup", really={"Cat": "Dan"}),
    }
    for number, (write_id, change) in enumerate(changes.items()):
        table.write("g", change, id=write_id, at=f"2026-03-20T19:0{number}:00Z")
    return changes


@pytest.mark.parametrize(
    "ways",
    [[imported], [with_its_game_file], [with_its_game_file, imported, with_its_game_file]],
)
def test_a_write_recorded_before_an_export_is_not_recorded_again(table, corrected, ways):
    file = table.file("g")
    for way in ways:
        table = way(table)
    for write_id in corrected:
        table.write("g", round_(lowest="Ann"), id=write_id)
    assert table.file("g") == file


def test_a_game_file_says_which_write_made_each_entry(table, corrected):
    file = table.file("g")
    stamps = [(write["id"], write["at"][11:16]) for write in file["writes"]]
    assert stamps == [("missed", "19:04"), ("fix", "19:05"), ("second", "19:03")]
    assert file["other_write_ids"] == ["first", "really", "slip", "undo"]
    assert table.export()["games"][0]["file"] | {"currency": "USD"} == file


def test_a_script_may_still_edit_a_log_and_use_the_file_again(table, corrected):
    table.call("POST", f"{table.api}/games", table.file("g") | {"id": "next", "log": []}, 201)
    assert table.write("next", round_(lowest="Ann"), id="first")["rounds"] == 1
    export = table.export()
    del export["games"][0]["changes"], export["games"][0]["first_setup"]
    export["games"][0]["file"]["log"].append(END)
    copy = Table(table.send, keys=table.call("POST", "/api/v1/imports", export, 201))
    assert copy.state("g")["finished"]


def test_a_file_that_uses_an_id_twice_is_refused(table, corrected):
    file, export = table.file("g"), table.export()
    file["writes"][1]["id"] = "missed"
    assert "used twice" in table.call("POST", f"{table.api}/games", file, 422)["error"]
    export["players"][1]["id"] = export["players"][0]["id"]
    assert "Player 2" in table.call("POST", "/api/v1/imports", export, 422)["error"]


def test_a_player_keeps_their_id_through_a_rename_and_an_import(client, table):
    table.start()
    before = [player["id"] for player in table.export()["players"]]
    number = player_ids(client, table)["Ann"]
    submit(client, f"{table.page}/players/{number}/edit", name="Anna")
    assert [player["id"] for player in imported(table).export()["players"]] == before
    assert len(set(before)) == 3


@pytest.fixture
def last_week(table, monkeypatch):
    """When a game was begun, and a round of it logged."""
    then = int(time.time()) - WEEK
    with monkeypatch.context() as patched:
        patched.setattr("scorekeeper.clock.milliseconds", lambda: then * 1000)
        table.start(id="g", rules=STAKES)
        table.write("g", round_(lowest="Ann"))
    return then


def test_a_round_that_waited_a_week_leaves_its_game_in_last_week(client, table, last_week):
    board = f"{table.page}/g/g"
    submit(client, board, version=1, lowest="Bob", waited=WEEK - 600)
    table.write("g", END, at=iso(last_week + 900))
    [game] = table.export()["games"]
    assert (game["played_from"], game["played_until"]) == (iso(last_week), iso(last_week + 900))
    assert "Tonight" not in words(client.get(table.page))


def test_a_game_taken_up_after_an_import_moves_to_tonight(client, table, last_week):
    copy = imported(table)
    assert copy.export() == table.export()
    copy.write("g", END)
    assert "Tonight" in words(client.get(copy.page))


@pytest.mark.parametrize("waited", ["1", "", "NaN", "-5", "9" * 30])
def test_any_page_of_any_age_can_send_its_round(client, table, waited):
    submit(client, f"{table.page}/g/{table.start(id='g')}", version=0, lowest="Bob", waited=waited)
    assert imported(table).state("g")["rounds"] == 1


def test_a_time_of_play_is_checked_and_is_never_in_the_future(table):
    table.start(id="g")
    assert "ISO 8601" in table.write("g", END, 422, at="Friday")["error"]
    assert "ISO 8601" in table.pay("Ann", "Bob", 5, 422, at="Friday")["error"]
    table.write("g", END, at="2962-01-01T00:00:00Z")
    table.pay("Ann", "Bob", 5, at="2962-01-01T00:00:00Z")
    table.pay("Ann", "Bob", 5, at="2026-03-20T20:00:00+01:00")
    export = table.export()
    assert "2962-" not in json.dumps(export)
    assert export["payments"][0]["at"] == "2026-03-20T19:00:00+00:00"
