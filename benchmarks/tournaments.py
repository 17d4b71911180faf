"""A tournament's draw, with all the games that it makes, and its standings."""

from collections.abc import Iterator
from typing import Any

from benchmarks.harness import Figure, Server, medians, ratio
from benchmarks.tables import Rounds, new_table

_DRAWS = 7


class Draws:
    """Draws the first sitting of a new tournament of three, at tables of four."""

    def __init__(self, server: Server, entrants: int) -> None:
        self._server, self._entrants = server, entrants
        self._table = f"/api/v1/tables/{new_table(server)['key']}"

    def prepare(self, turn: int) -> None:
        names = [f"Entrant {number}" for number in range(self._entrants)]
        new = {"id": f"cup{turn}", "name": "Cup", "entrants": names}
        self._server.post(f"{self._table}/tournaments", new)

    def __call__(self, turn: int) -> Any:
        return self._draw(turn, 0)

    def played(self) -> str:
        """Play a tournament through, and return the address of its standings."""
        self.prepare(0)
        for sitting in range(3):
            for group in self._draw(0, sitting)["sittings"][-1]:
                result = {"type": "result", "places": [[name] for name in group["players"]]}
                write = {"id": "result", "version": 0, "entry": result}
                self._server.post(f"{self._table}/games/{group['games'][0]}/entries", write)
        return self._table.replace("/api/v1/tables", "/t") + "/tournaments/cup0/standings"

    def _draw(self, turn: int, sitting: int) -> Any:
        write = {"id": f"draw{sitting}", "version": sitting, "entry": {"type": "draw"}}
        return self._server.post(f"{self._table}/tournaments/cup{turn}/entries", write)


def tournaments(server: Server, _baseline: Server) -> Iterator[Figure]:
    (lone,) = medians([Rounds(server, 10)], 60)
    sixty, many = medians([Draws(server, 60), Draws(server, 200)], _DRAWS, warm_up=1)
    yield ratio("a draw for 60, against a lone round", sixty, lone, 100)
    yield ratio("a draw for 200, against a lone round", many, lone, 500)
    large, small = (Draws(server, entrants).played() for entrants in (200, 20))
    times = medians([lambda _: server.send("GET", large), lambda _: server.send("GET", small)], 30)
    yield ratio("a tournament's standings at 200, against 20", times[0], times[1], 10)
