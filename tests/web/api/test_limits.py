"""A game at its limits can still be ended, opened, exported and imported."""

import json

import pytest

from scorekeeper.formats.game_file import MOST_BYTES
from tests.cases import END, REDO, UNDO, entry, game_file, round_
from tests.serving import Table

DRAWN = round_(drawn=True)


def test_a_full_game_can_be_ended_and_its_file_imported(table):
    game = table.start(*[DRAWN] * 5000)
    assert "at most 5,000 entries" in table.write(game, DRAWN, 422)["error"]
    assert table.write(game, END)["finished"]
    again = table.call("POST", f"{table.api}/games", table.file(game) | {"id": "again"}, 201)
    assert (again["finished"], again["rounds"]) == (True, 5000)


def test_a_game_with_all_its_writes_opens_and_takes_only_its_end(client, table):
    game = table.start(DRAWN, DRAWN)
    export = table.export()
    export["games"][0] |= {"changes": [DRAWN, DRAWN, *[UNDO, REDO] * 9_999]}
    full = Table(table.send, keys=table.call("POST", "/api/v1/imports", export, 201))
    assert full.state(game)["version"] == 20_000
    assert client.get(f"{full.page}/g/{game}").status_code == 200
    for change in (DRAWN, UNDO):
        assert "at most 20,000 changes" in full.write(game, change, 422)["error"]
    assert full.write(game, END, id="last")["finished"]
    assert full.write(game, END, id="last")["finished"]
    full.write(game, END, 422)
    table.call("POST", "/api/v1/imports", full.export(), 201)


@pytest.mark.parametrize("more", [[UNDO], [UNDO, REDO], [END, UNDO], [END, END]])
def test_a_game_with_too_many_writes_is_refused_before_any_game_is_replayed(table, more):
    unplayable = {"file": game_file(round_(lowest="Nobody"))}
    changes = [DRAWN, DRAWN, *[UNDO, REDO] * 9_999, *more]
    games = [unplayable, {"file": game_file(DRAWN, DRAWN), "changes": changes}]
    error = table.call("POST", "/api/v1/imports", table.export() | {"games": games}, 422)["error"]
    assert error.startswith("Game 2: A game takes at most 20,000 changes")


def test_the_largest_game_is_exported_small_enough_to_import(client, table):
    names = [chr(0x1F600 + number) * 40 for number in range(12)]
    played = round_(knocker=names[0], hands=dict.fromkeys(names, 30), note="\x01" * 200)
    rules = {"target": 10_000, "points": {"highest": 1}, "knocker_points": {"highest": 1}}
    file = game_file(*[played] * 5000, END, game="no-elimination", players=names, rules=rules) | {
        "writes": [{"id": f"{n:064}", "at": "2026-01-02T20:00:00+00:00"} for n in range(5001)],
        "other_write_ids": [f"{n:064}" for n in range(5001, 20_001)],
    }
    started = table.send(
        "POST", f"{table.api}/games", json.dumps(file, ensure_ascii=False).encode()
    )
    game = started.json["id"]
    for path in (f"{table.api}/games/{game}/file", f"{table.page}/g/{game}/file"):
        assert 18e6 < len(client.get(path).data) <= MOST_BYTES


def test_only_a_game_file_may_be_that_large(table):
    padded = json.dumps(game_file()).encode().ljust(MOST_BYTES)
    assert table.send("POST", f"{table.api}/games", padded).status_code == 201
    assert table.send("POST", f"{table.api}/games", padded + b" ").status_code == 413
    assert table.send("POST", f"{table.api}/payments", padded[: 2**21 + 1]).status_code == 413


@pytest.mark.parametrize("players", [[], ["Ann"] * 13])
def test_a_correction_cannot_carry_absences_that_no_round_could_have(table, players):
    game = table.start(DRAWN, DRAWN)
    sit_out = [{"index": 2, "players": players}]
    change = entry("correct", index=1, entry=DRAWN, sit_out=sit_out, drop_from=2)
    assert "1 to 12 players" in table.write(game, change, 422)["error"]
