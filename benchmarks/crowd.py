"""1,000 phones at 50 tables, with a round every 10 seconds at each table."""

import asyncio
import os
import random
import secrets
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from statistics import quantiles

import psycopg
from sqlalchemy import make_url

from benchmarks.follower import Follower
from benchmarks.harness import Figure, Server, medians, ratio, scratch_folder, serving
from benchmarks.tables import Rounds, game_in_play, new_table, round_form
from scorekeeper.server.connections import raise_connection_limit

TABLES, ROUNDS_IN = 50, 30
ROUNDS, EVERY = 4, 10
# A table's twenty phones. The first logs the rounds.
_PHONES = [("key", "en")] * 3 + [("watch_key", "en")] * 15 + [("watch_key", "de")] * 2


def crowd(server: Server, _baseline: Server) -> Iterator[Figure]:
    yield from _measure("1,000 phones", [server])
    if not (postgres := os.environ.get("SCOREKEEPER_TEST_POSTGRES")):
        print("Two processes are not measured: set SCOREKEEPER_TEST_POSTGRES.")
        return
    with scratch_folder() as folder, _database(postgres) as url, ExitStack() as stack:
        servers = [stack.enter_context(serving(folder, database_url=url)) for _ in range(2)]
        yield from _measure("two processes", servers)


def _measure(name: str, servers: list[Server]) -> Iterator[Figure]:
    raise_connection_limit()
    tables = []
    for _ in range(TABLES):
        keys = new_table(servers[0])
        game = game_in_play(servers[0], keys["key"], ROUNDS_IN)
        tables.append(
            [
                Follower(servers[place % len(servers)].port, keys[link], game, language)
                for place, (link, language) in enumerate(_PHONES)
            ]
        )
    [before] = medians([Rounds(servers[0], ROUNDS_IN)], 80)
    delays, errors = asyncio.run(_evening(tables))
    # On both sides of the evening, since a machine's speed drifts.
    alone = (before + medians([Rounds(servers[0], ROUNDS_IN)], 80)[0]) / 2
    slow = quantiles(delays, n=20)[-1] if len(delays) > 1 else float("inf")
    yield ratio(f"{name}: a round on all, 95th percentile", slow, alone, 25)
    yield Figure(f"{name}: errors", errors, 0, "", f"{len(delays)} rounds")


async def _evening(tables: list[list[Follower]]) -> tuple[list[float], int]:
    """Return the milliseconds that each round took to reach every phone, and the errors."""
    phones = [phone for table in tables for phone in table]
    for table in tables:
        await asyncio.gather(*(phone.connect() for phone in table))
    following = [asyncio.create_task(phone.follow()) for phone in phones]
    rng = random.Random(31)
    saved = await asyncio.gather(*(_play(table[0], rng.uniform(0, EVERY)) for table in tables))
    await asyncio.sleep(2)
    errors, delays = sum(task.done() for task in following), []
    for table, rounds in zip(tables, saved, strict=True):
        for revision, sent in rounds:
            arrived = [next((at for one, at in p.shown if one >= revision), 0) for p in table]
            errors += arrived.count(0)
            delays.append((max(arrived) - sent) * 1000)
    for phone, task in zip(phones, following, strict=True):
        task.cancel()
        phone.hang_up()
    return delays, errors


async def _play(keeper: Follower, offset: float) -> list[tuple[int, float]]:
    """Log the rounds. Return the revision that each made, and when it was sent."""
    start, saved = time.perf_counter() + offset, []
    for number in range(ROUNDS):
        await asyncio.sleep(start + number * EVERY - time.perf_counter())
        sent = time.perf_counter()
        saved.append((await keeper.save(round_form(ROUNDS_IN + number)), sent))
    return saved


@contextmanager
def _database(server: str) -> Iterator[str]:
    name = f"scorekeeper_bench_{secrets.token_hex(8)}"
    with psycopg.connect(server, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
        try:
            yield make_url(server).set(database=name).render_as_string(hide_password=False)
        finally:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")
