"""How long one reply takes: a round, and the pages of a long history."""

from collections.abc import Iterator
from functools import partial

from benchmarks.harness import Figure, Server, medians, ratio
from benchmarks.tables import Rounds, table_with_history

_TIMES, _WARM_UP = 150, 20


def rounds(server: Server, baseline: Server) -> Iterator[Figure]:
    short, longest, base = medians(
        [*(Rounds(server, n) for n in (30, 4900)), lambda _: baseline.send("POST", "/commit")],
        _TIMES,
        _WARM_UP,
    )
    yield ratio("a round and its board, 30 rounds in", short, base, 3)
    yield ratio("the same at 4,900 rounds, against 30", longest, short, 2)


def history(server: Server, _baseline: Server) -> Iterator[Figure]:
    keys = [table_with_history(server, games) for games in (1000, 100)]

    for page in ("table", "money", "history", "standings"):
        paths = [f"/t/{key}/{page}".removesuffix("/table") for key in keys]
        many, few = medians([partial(_get, server, path) for path in paths], _TIMES)
        yield ratio(f"{page} page, 1,000 games against 100", many, few, 3)


def _get(server: Server, path: str, _turn: int) -> None:
    server.send("GET", path)
