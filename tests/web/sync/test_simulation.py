"""`make soak` runs many more of these histories, by SCOREKEEPER_TEST_HISTORIES=FIRST:LAST."""

import os
import random
import secrets
from collections import Counter

import pytest

from scorekeeper import clock as real_clock
from scorekeeper.engine.tournament import draws
from tests.cases import round_
from tests.simulation import Clock, Copy, History
from tests.syncing import play

SEEDS = range(*map(int, os.environ.get("SCOREKEEPER_TEST_HISTORIES", "0:16").split(":")))
START = 1_790_000_000


@pytest.fixture(autouse=True)
def chance(monkeypatch):
    """Seed the app's own ids and draws too, so that a history can be lived again."""
    seeded = random.Random(0)
    monkeypatch.setattr(secrets, "token_bytes", seeded.randbytes)
    monkeypatch.setattr(secrets, "randbits", seeded.getrandbits)
    return seeded


@pytest.mark.parametrize("config", ["sqlite"], indirect=True)
def test_every_copy_ends_with_the_same_table_and_all_that_was_written(
    app, client, table, phone_apps, monkeypatch, chance
):
    monkeypatch.setattr(real_clock, "time", clock := Clock(START))
    # Six cannot be drawn without repeats, so every search would take its whole time.
    monkeypatch.setattr(draws, "_MOST_WEIGHED", 600)
    play(table, "Bob", players=("Ann", "Bob"))
    table.start(round_(lowest="Cat"), players=["Cat", "Dan"], rules={"token_value": 100})
    phones = [phone_apps(client) for _ in range(3)]
    copies = [Copy(app, table.key, clock)]
    copies += [Copy(phone.app, phone.fetch(table).key, clock) for phone in phones]
    done = Counter()
    for seed in SEEDS:
        clock.now = START
        chance.seed(f"app {seed}")
        history = History(copies, clock, seed)
        try:
            history.run(steps=24)
        except Exception as fault:
            fault.add_note(f"In history {seed}.")
            raise
        done += history.done
    print(len(SEEDS), "histories:", dict(done))
    assert all(
        done[one]
        for one in ("versions", "doubles", "merged", "restores", "write", "pay", "organise")
    ), done
