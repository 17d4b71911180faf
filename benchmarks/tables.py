"""The tables and games that are measured."""

import json
import random
import secrets
from datetime import UTC, datetime, timedelta
from typing import Any
from urllib.parse import urlencode

from benchmarks.harness import SCRIPT, Server

PLAYERS = ["Ann", "Bob", "Cat", "Dan", "Eve", "Gran"]
GAMES_A_NIGHT = 5


def new_table(server: Server) -> dict[str, str]:
    keys: dict[str, str] = server.post("/api/v1/tables", {"name": "Fridays"})
    return keys


def game_in_play(server: Server, key: str, rounds: int) -> str:
    """Start a game of No-Elimination, whose rounds cost the most, with this many played."""
    rng = random.Random(rounds)
    log = [
        {"type": "round", "knocker": knocker, "highest": [high], "lowest": [low]}
        for knocker, high, low in (rng.sample(PLAYERS, 3) for _ in range(rounds))
    ]
    return _start(server, key, game="no-elimination", rules={"target": 10_000}, log=log)


def round_form(version: int) -> str:
    """Return what the board's script sends on the tap that decides a round."""
    seats = json.dumps({str(seat): name for seat, name in enumerate(PLAYERS, 1)})
    taps = {"seats": seats, "knocker": "Ann", "highest": "Bob", "lowest": "Cat"}
    return urlencode({"token": secrets.token_hex(16), "version": version} | taps)


class Rounds:
    """Logs a round on a board that has been opened, that many rounds in or up to nine more."""

    def __init__(self, server: Server, played: int) -> None:
        self._server, self._played, self._key = server, played, new_table(server)["key"]
        self._game = ""

    def prepare(self, turn: int) -> None:
        self._form = round_form(self._played + turn % 10)
        if turn % 10:
            return
        if self._game:
            # As on a real evening, a game ends before the same people start the next.
            end = {"id": "end", "version": self._played + 10, "entry": {"type": "end"}}
            self._server.post(f"/api/v1/tables/{self._key}/games/{self._game}/entries", end)
        self._game = game_in_play(self._server, self._key, self._played)
        self._board = f"/t/{self._key}/g/{self._game}"
        self._server.send("GET", self._board)

    def __call__(self, _turn: int) -> None:
        self._server.send("POST", self._board, self._form, SCRIPT)


def table_with_history(server: Server, games: int) -> str:
    """Make a table of weekly nights of Scat for money, with payments and one game in play."""
    key, rng = new_table(server)["key"], random.Random(games)
    for number in range(games):
        nights_ago, turn = divmod(games - 1 - number, GAMES_A_NIGHT)
        started = datetime.now(UTC) - timedelta(weeks=nights_ago, minutes=30 * (turn + 1))
        winner, *losers = rng.sample(PLAYERS, len(PLAYERS))
        log = [{"type": "round", "knocker": winner, "lowest": [name]} for name in losers * 4]
        _start(
            server,
            key,
            game="scat",
            rules={"token_value": 25},
            log=log,
            started=started.isoformat(),
        )
        if turn == 0:
            payment = {"id": f"p{number}", "from": losers[0], "to": winner, "amount": 150}
            server.post(f"/api/v1/tables/{key}/payments", payment)
    game_in_play(server, key, 3)
    return key


def _start(server: Server, key: str, **file: Any) -> str:
    state = server.post(f"/api/v1/tables/{key}/games", {"format": 1, "players": PLAYERS} | file)
    return str(state["id"])
