"""How standings and imports of old results grow with their size."""

import random
import time
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from functools import partial

from benchmarks.harness import Figure, Server, medians, peak_memory, ratio, scratch_folder, serving
from benchmarks.tables import new_table

_CLUB = [f"Player {number}" for number in range(1, 25)]
_SEATS, _NIGHTS = 4, 50


def standings(server: Server, _baseline: Server) -> Iterator[Figure]:
    keys = [new_table(server)["key"] for _ in range(2)]
    for key, games in zip(keys, (10_000, 1000), strict=True):
        server.send("POST", f"/api/v1/tables/{key}/results", _season(games), {})
    many, few = medians([partial(_get, server, f"/t/{key}/standings") for key in keys], 30, 3)
    yield ratio("a season's standings, 10,000 games against 1,000", many, few, 10)


def spreadsheets(_server: Server, _baseline: Server) -> Iterator[Figure]:
    # A server of its own, whose peak of memory owes nothing to other work.
    with scratch_folder() as folder, serving(folder) as fresh:
        _warm_up, few, many = (_import(fresh, rows) for rows in (40, 5000, 50_000))
        yield ratio("importing 50,000 rows, against 5,000", many, few, 12)
        yield Figure("importing 50,000 rows: memory", peak_memory(fresh) / 1e6, 300, " MB")


def _import(server: Server, rows: int) -> float:
    """Import that many rows into a new table, and return the milliseconds that it took."""
    path, file = f"/api/v1/tables/{new_table(server)['key']}/results", _season(rows // _SEATS)
    start = time.perf_counter()
    server.send("POST", path, file, {})
    return (time.perf_counter() - start) * 1000


def _season(games: int) -> str:
    """Write last year's weekly nights at a club as CSV, with a row for each player."""
    rng, first = random.Random(games), datetime(datetime.now(UTC).year - 1, 1, 5, tzinfo=UTC)
    rows = (
        f"{first + timedelta(weeks=game % _NIGHTS):%Y-%m-%d},{game},{name},{place},{5 - 2 * place}"
        for game in range(games)
        for place, name in enumerate(rng.sample(_CLUB, _SEATS), 1)
    )
    return "\n".join(["Date,Game,Player,Place,Net", *rows])


def _get(server: Server, path: str, _turn: int) -> None:
    server.send("GET", path)
