import json

import pytest

from tests.cases import CASES, END, REDO, UNDO, columns, entry, game_file, round_
from tests.serving import Table

LOST = [round_(lowest=name) for name in ("Ann", "Bob", "Cat")]


def scores(state):
    return columns(state)["score"]


def test_health_and_the_links_answer(send, app):
    assert send("GET", "/healthz").status_code == 200
    keys = json.loads(send("POST", "/api/v1/tables", '{"name": "Fridays"}').data)
    table = Table(send, keys=keys)
    game = table.start()
    watched = table.call("GET", f"/api/v1/tables/{table.watch_key}/games/{game}")
    assert table.watch_key in watched["url"]
    for url in (keys["url"], keys["watch_url"], table.state(game)["url"], watched["url"]):
        assert app.test_client().get(url).status_code == 200


def test_every_worked_game_and_refusal_holds_through_the_database(table):
    for case in CASES["games"]:
        game = table.call("POST", f"{table.api}/games", case["file"], 201)["id"]
        state = columns(table.state(game))
        assert {field: state[field] for field in case["expect"]} == case["expect"], case["name"]
    for case in CASES["refused"]:
        assert table.call("POST", f"{table.api}/games", case["file"], 422)["error"]


def test_a_game_file_comes_back_whole_and_is_not_added_twice(table):
    log = [
        round_(hands={"Ann": 24, "Bob": "7H 7S 7D", "Cat": 9}, note="close"),
        entry("join", "Dan"),
    ]
    file = game_file(*log, id="g-1", started="2026-03-20T19:30:00+01:00", cash=True, dealer="Bob")
    table.call("POST", f"{table.api}/games", file, 201)
    exported = table.file("g-1")
    assert [write["id"] for write in exported.pop("writes")] == [None, None]
    assert exported | {"rules": {}} == file | {"other_write_ids": [], "currency": "USD"}
    assert len(exported["rules"]) == 31
    assert table.call("POST", f"{table.api}/games", file | {"log": []}, 200)["rounds"] == 1


def test_names_match_the_tables_players_and_a_refused_game_adds_none(table):
    table.start(players=["Zoë", "Ann"])
    game = table.start(round_(lowest="ANN"), players=[" ann ", "ZOE\u0308", "New"])
    assert columns(table.state(game))["name"] == ["Ann", "Zoë", "New"]
    table.call("POST", f"{table.api}/games", game_file(round_(), players=["Ann", "Ghost"]), 422)
    table.write(game, entry("join", "Ghost", score=99), 422)
    assert list(table.books()["balances"]) == ["Zoë", "Ann", "New"]


def test_a_repeated_id_writes_nothing_and_a_stale_version_is_refused(table):
    game = table.start()
    first = table.write(game, LOST[0], id="tap", version=0)
    assert table.write(game, LOST[1], id="tap", version=77) == first
    assert "wrote to this game first" in table.write(game, LOST[1], 409, version=0)["error"]
    assert table.state(game) == first


def test_undo_and_redo_raise_the_version_and_reach_into_an_imported_game(table):
    game = table.start(*LOST[:2], END)
    undone = table.write(game, UNDO)
    assert (undone["finished"], undone["version"]) == (False, 4)
    assert scores(table.write(game, UNDO)) == [2, 3, 3]
    assert scores(table.write(game, REDO)) == [2, 2, 3]
    table.write(game, LOST[2])
    assert "nothing to redo" in table.write(game, REDO, 422)["error"]
    assert "nothing to undo" in table.write(table.start(), UNDO, 422)["error"]


def test_corrections_rewrite_the_file_and_can_be_undone(table):
    game = table.start(LOST[0], LOST[1])
    table.write(game, entry("correct", index=1, entry=round_(lowest="cat")))
    table.write(game, entry("insert", index=2, entry=LOST[0]))
    table.write(game, entry("correct", index=3, entry=None))
    assert table.file(game)["log"] == [LOST[2], LOST[0]]
    for _ in range(3):
        table.write(game, UNDO)
    assert table.file(game)["log"] == LOST[:2]


def test_the_setup_is_changed_as_if_from_the_start(table):
    game = table.start(LOST[0], END, rules={"lives": 2})
    change = entry("setup", rules={"token_value": 25}, players=["cat", "Ann", "Dan"], dealer="dan")
    state = columns(table.write(game, change))
    assert (state["name"], state["score"], state["net"]) == (
        ["Cat", "Ann", "Dan"],
        [2, 1, 2],
        [25, -25, 0],
    )
    assert table.books()["balances"] == {"Ann": -25, "Cat": 25, "Dan": 0}
    table.write(game, entry("setup", cash=True))
    assert table.books()["payments"] == []


@pytest.mark.parametrize(
    ("change", "at"),
    [
        (entry("correct", index=1, entry=LOST[1]), 2),
        (entry("insert", index=1, entry=entry("leave", "Bob")), 3),
        (entry("setup", players=["Ann", "Cat", "Dan", "Eve"]), 2),
    ],
)
def test_a_change_that_breaks_a_later_entry_is_refused_naming_it(table, change, at):
    players = ["Ann", "Bob", "Cat", "Dan"]
    game = table.start(*LOST[:2], players=players, rules={"lives": 1, "county": "none"})
    before = table.state(game)
    refused = table.write(game, change, 422)
    assert refused["entry"] == at
    assert refused["error"].startswith(f"Entry {at}: ")
    assert table.state(game) == before
    table.write(game, change | {"drop_from": at})
    assert len(table.file(game)["log"]) == at - 1


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (b"", 400),
        (b"{", 400),
        (b"\xff\xfe\xfd", 400),
        (b"[" * 200_000, 400),
        (b'{"a":' * 900 + b"1" + b"}" * 900, 422),
        (b"[]", 422),
        (b" " * (20 * 2**20 + 1), 413),
    ],
    ids=["empty", "cut", "binary", "deep", "fairly-deep", "list", "large"],
)
def test_a_bad_body_is_refused_in_json_on_every_route(table, send, body, status):
    game = table.start()
    for path in (
        "/api/v1/tables",
        *(f"{table.api}/{p}" for p in ("games", "payments", f"games/{game}/entries")),
    ):
        reply = send("POST", path, body)
        assert (reply.status_code, bool(reply.json["error"])) == (status, True), path


def test_a_full_game_takes_no_more_entries_but_can_be_undone(table):
    game = table.start(*[round_(drawn=True)] * 5000)
    assert "at most 5,000" in table.write(game, LOST[0], 422)["error"]
    assert table.write(game, UNDO)["rounds"] == 4999


def test_a_table_has_at_most_200_players(table):
    for first in range(0, 200, 10):
        game = table.start(players=[f"P{number}" for number in range(first, first + 10)])
    assert "200 players" in table.write(game, entry("join", "One more"), 422)["error"]
    assert table.write(game, entry("join", "p0"))["version"] == 1


def test_a_table_has_a_limit_on_games(table, monkeypatch):
    monkeypatch.setattr("scorekeeper.actions.games.MOST_GAMES", 2)
    table.start()
    table.start()
    assert "at most 2 games" in table.call("POST", f"{table.api}/games", game_file(), 422)["error"]


def test_one_address_makes_at_most_60_tables_a_minute(client, monkeypatch):
    clock = [1_800_000_000]
    monkeypatch.setattr("scorekeeper.store.rate_limits.now", lambda: clock[0])

    def make(address):
        return client.post(
            "/api/v1/tables", json={"name": "T"}, environ_base={"REMOTE_ADDR": address}
        ).status_code

    assert [make("127.0.0.1") for _ in range(61)] == [201] * 60 + [429]
    assert make("127.0.0.2") == 201
    clock[0] += 60
    assert make("127.0.0.1") == 201
