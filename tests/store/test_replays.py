"""Kept replays, held to a full replay of what is stored."""

import gc
import random
import tracemalloc

import pytest

from scorekeeper.actions import games, players
from scorekeeper.engine.game import replay as engine
from scorekeeper.formats.entries import read_change
from scorekeeper.refusal import Refusal
from scorekeeper.store.access import access_for
from scorekeeper.store.database.transactions import writing
from scorekeeper.store.games import log
from scorekeeper.store.games.replays import Replays
from scorekeeper.store.games.summaries import save_summary
from scorekeeper.store.roster import Roster
from tests.cases import UNDO, entry, round_
from tests.changes import random_change
from tests.serving import Server, Table
from tests.strategies import random_game_file
from tests.syncing import merge

ANN, BOB = round_(lowest="Ann"), round_(lowest="Bob")
DRAWN = round_(drawn=True)


@pytest.fixture(autouse=True)
def kept(monkeypatch):
    monkeypatch.setattr(log, "replays", kept := Replays(10**6))
    return kept


@pytest.fixture
def steps_played(monkeypatch):
    played, play = [], engine.play
    monkeypatch.setattr(engine, "play", lambda *step: played.append(step) or play(*step))
    return played


def held_to_a_full_replay(access, game_id):
    cached = log.load_game(access.table_id, game_id)
    full = log.game_by_pk(cached.pk)
    for part in ("history", "game", "changes", "names"):
        assert getattr(cached, part) == getattr(full, part)
    assert (cached.writes.ids, cached.writes.times) == (full.writes.ids, full.writes.times)
    assert cached.row.fingerprint == full.writes.fingerprint
    return cached


def scores(table, game):
    return [player["score"] for player in table.state(game)["players"]]


@pytest.mark.parametrize("seed", range(4))
def test_whatever_each_process_has_kept_it_sees_the_game_as_stored(app, table, monkeypatch, seed):
    rng, processes = random.Random(seed), [Replays(10**6) for _ in range(3)]
    game = table.call("POST", f"{table.api}/games", random_game_file(rng, 4), 201)["id"]
    written = 0
    with app.app_context():
        access = access_for(table.key)
        for turn in range(150):
            monkeypatch.setattr(log, "replays", rng.choice(processes))
            stored = held_to_a_full_replay(access, game)
            change = read_change(random_change(rng, stored.game, stored.names))
            try:
                if rng.random() < 0.15:
                    append_and_roll_back(access, game, change)
                else:
                    games.record(access, game, f"w{turn}", stored.version, lambda _, c=change: c)
                    written += 1
            except Refusal:
                pass
    assert written > 30


def append_and_roll_back(access, game, change):
    with writing(access) as write:
        stored = log.load_game(access.table_id, game)
        stored.append("lost", stored.seating.seated(change), 0)
        save_summary(stored)
        held_to_a_full_replay(access, game)
        write.repeated = True


def test_a_round_plays_one_step_however_long_the_game(client, table, steps_played):
    game = table.start(*[DRAWN] * 200)
    table.state(game)
    steps_played.clear()
    table.write(game, ANN)
    table.write(game, UNDO)
    table.write(game, BOB)
    assert (scores(table, game), len(steps_played)) == ([3, 2, 3], 2)


def test_a_process_plays_only_what_another_has_added(table, monkeypatch, kept, steps_played):
    game = table.start(*[DRAWN] * 200)
    table.state(game)
    monkeypatch.setattr(log, "replays", Replays(10**6))
    table.write(game, ANN)
    table.write(game, BOB)
    monkeypatch.setattr(log, "replays", kept)
    steps_played.clear()
    assert (scores(table, game), len(steps_played)) == ([2, 2, 3], 2)


def test_two_real_processes_follow_each_other(config):
    settings = {"database_url": config.database_url} if config.database_url else {}
    with Server(config.data_dir, **settings) as one, Server(config.data_dir, **settings) as other:
        here = Table(one.send)
        there, game = here.through(other.send), here.start(ANN)
        for writer, change, expected in [
            (here, BOB, [2, 2, 3]),
            (there, UNDO, [2, 3, 3]),
            (here, entry("correct", index=1, entry=BOB), [3, 2, 3]),
            (there, entry("setup", really={"Bob": "Cat", "Cat": "Bob"}), [3, 2, 3]),
        ]:
            writer.write(game, change)
            assert here.state(game)["players"] == there.state(game)["players"]
            assert scores(here, game) == expected


@pytest.mark.parametrize("log_of_the_copy", [[BOB], [BOB, BOB]])
def test_a_game_that_is_replaced_under_its_own_id_is_played_afresh(app, table, log_of_the_copy):
    game = table.start(ANN)
    assert scores(table, game) == [2, 3, 3]
    other = Table(table.send)
    other.start(*log_of_the_copy, id=game)
    assert merge(table, other.export())
    assert scores(table, game) == [3, 3 - len(log_of_the_copy), 3]


def test_a_rename_and_a_merge_of_two_seats_are_seen(app, table):
    game = table.start(entry("join", "Dan"))
    table.write(game, UNDO)
    table.write(game, entry("join", "Daniel"))
    table.write(game, round_(lowest="Daniel"))
    with app.app_context():
        access = access_for(table.key)
        ids = {name: number for number, name in Roster(access.table_id).every_name.items()}
        players.rename(access, ids["Ann"], "Anna")
        players.merge(access, ids["Daniel"], ids["Dan"])
    table.write(game, round_(lowest="Dan"))
    seen = [(player["name"], player["score"]) for player in table.state(game)["players"]]
    assert seen == [("Anna", 3), ("Bob", 3), ("Cat", 3), ("Dan", 1)]
    with app.app_context():
        held_to_a_full_replay(access, game)


def test_the_longest_unused_is_dropped_when_there_is_no_room(app, table, kept):
    ids = [table.start(*[DRAWN] * 200) for _ in range(8)]
    for game in ids:
        table.state(game)
        table.state(ids[0])
    with app.app_context():
        found = [kept.find((access_for(table.key).table_id, game)) for game in ids]
    assert [bool(found[place]) for place in (0, 1, -1)] == [True, False, True]
    assert sum(one.size for one in found if one) <= 10**6


TWELVE = [f"Player {number}" for number in range(12)]


@pytest.mark.parametrize(
    ("setup", "entries"),
    [
        ({}, [DRAWN]),
        ({"rules": {"side_bets": True}}, [entry("bet", "Ann", taker="Bob", on="Cat", amount=1)]),
        (
            {"game": "no-elimination", "players": TWELVE, "rules": {"target": 10_000}},
            [round_(hands={name: 10 + number for number, name in enumerate(TWELVE)})],
        ),
        (
            {"rules": {"scoring": "pot", "chips": 1, "rebuys": True}},
            [entry("penalty", "Ann", amount=1), entry("rebuy", "Ann")],
        ),
    ],
)
def test_a_replay_takes_no_more_memory_than_it_is_counted_for(app, table, kept, setup, entries):
    game = table.start(*entries * 500, **setup)
    with app.app_context():
        key = access_for(table.key).table_id, game
        log.game_by_pk(log.load_game(*key).pk)
        kept._replays.clear()
        tracemalloc.start()
        log.load_game(*key).cache_replay()
        gc.collect()
        taken = tracemalloc.get_traced_memory()[0]
        tracemalloc.stop()
    assert kept.find(key).size / 4 < taken <= kept.find(key).size
