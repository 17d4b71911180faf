"""What syncing one round costs as a table grows, and a merge that has nothing to add."""

import json
import secrets
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from urllib.parse import urlsplit

from benchmarks.harness import Figure, Server, medians, ratio, scratch_folder
from benchmarks.tables import PLAYERS, table_with_history
from scorekeeper.config import Config
from scorekeeper.web.app import create_app

_ROUNDS = 40


class _SyncedRounds:
    """Logs a round on the app as a phone runs it, untimed, and then syncs it with the server."""

    def __init__(self, server: Server, key: str, folder: Path) -> None:
        self._server = server
        self._phone = create_app(Config(folder, on_phone=True)).test_client()
        self.sizes: list[int] = []
        link = f"http://127.0.0.1:{server.port}/t/{key}"
        progress = self._phone.post("/fetch", data={"address": link}).location
        self(0)
        self._games = f"/api/v1/tables/{self._phone.get(progress).location[3:]}/games"

    def prepare(self, turn: int) -> None:
        if turn % 10 == 0:
            file = {"format": 1, "game": "scat", "players": PLAYERS, "id": f"synced-{turn}"}
            self._phone.post(self._games, json=file)
            self(turn)
        entry = {"type": "round", "lowest": [PLAYERS[turn % len(PLAYERS)]]}
        write = {"id": secrets.token_hex(8), "version": turn % 10, "entry": entry}
        reply = self._phone.post(f"{self._games}/synced-{turn - turn % 10}/entries", json=write)
        assert reply.status_code == 200, reply.text

    def __call__(self, _turn: int) -> None:
        size = 0
        while errands := json.loads(self._phone.get("/sync/errands?which=more").text)["errands"]:
            (errand,) = errands
            answer = self._server.send("POST", urlsplit(errand["url"]).path, errand["body"], {})
            self._phone.post(f"{errand['answer_to']}&status=200", data=answer)
            size += len(errand["body"]) + len(answer)
        self.sizes.append(size)


def syncing(server: Server, _baseline: Server) -> Iterator[Figure]:
    keys = [table_with_history(server, games) for games in (1000, 10)]
    with scratch_folder() as folder:
        phones = [_SyncedRounds(server, key, Path(folder, key).resolve()) for key in keys]
        long, short = medians(phones, _ROUNDS)
    work = "syncing a round at 1,000 games, against 10"
    yield ratio(f"{work}: time", long, short, 2)
    long, short = (median(phone.sizes[-_ROUNDS:]) for phone in phones)
    yield Figure(f"{work}: bytes", long / short, 2, "×", f"{long:.0f} against {short:.0f}")

    table = f"/api/v1/tables/{keys[0]}"
    export = server.send("GET", f"{table}/file", headers={}).decode()
    merging, importing = medians(
        [
            lambda _: server.send("POST", f"{table}/merges", export, {}),
            lambda _: server.send("POST", "/api/v1/imports", export, {}),
        ],
        times=3,
        warm_up=0,
    )
    yield ratio("merging an export that adds nothing, against importing", merging, importing, 1)
