"""`make soak`: kills the server again and again under racing writers, then audits the data."""

import argparse
import http.client
import json
import multiprocessing
import os
import random
import re
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from benchmarks.harness import Server, environment, scratch_folder
from benchmarks.tables import PLAYERS, game_in_play, new_table
from scorekeeper.cli.main import run

WRITERS = 4
# A new game now and then, so that none reaches its limit.
_KILLS_A_GAME = 20
_MOST_WRITES_A_LIFE = 50
# Each server is a new process that starts as any does, but forked with these already imported.
_IMPORTED = [
    "benchmarks.tables", "scorekeeper.cli.main", "scorekeeper.server.application",
    "scorekeeper.server.listening",
]  # fmt: skip
_PROCESSES = multiprocessing.get_context("forkserver")


def _serve(folder: str, printed: Connection) -> None:
    os.dup2(printed.fileno(), sys.stdout.fileno())
    for name in os.environ.keys() - environment().keys():
        del os.environ[name]
    run(["serve", "--host=127.0.0.1", "--port=0", f"--data-dir={folder}"])


@contextmanager
def serving(folder: str) -> Iterator[Server]:
    """Run a server, and kill it afterwards without warning."""
    ours, theirs = _PROCESSES.Pipe(duplex=False)
    process = _PROCESSES.Process(target=_serve, args=(folder, theirs))
    with theirs:
        process.start()
    try:
        with ours, os.fdopen(ours.fileno(), errors="replace", closefd=False) as lines:
            ports = (re.search(r"127\.0\.0\.1:(\d+)/", line) for line in lines)
            yield Server(process.pid or 0, int(next(filter(None, ports))[1]))
            process.kill()
    finally:
        process.kill()
        process.join()


class _Writer:
    """Writes numbered rounds and payments of a cent, and retries whatever was not acknowledged."""

    def __init__(self, name: str, table: str) -> None:
        self.name, self.table = name, table
        self.rounds: list[str] = []
        self.payments = self.cut_off = 0
        self._number, self._game = 0, ""

    def write(self, port: int, game: str, writing: threading.Event) -> None:
        with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=60)) as line:
            try:
                for _ in range(_MOST_WRITES_A_LIFE):
                    self.write_one(line, game)
                    writing.set()
            except (OSError, http.client.HTTPException):
                self.cut_off += 1

    def write_one(self, line: http.client.HTTPConnection, game: str) -> None:
        # A retry goes to the game that it was first sent to.
        self._game = self._game or game
        write_id, path = f"{self.name}-{self._number}", f"{self.table}/games/{self._game}"
        if self._number % 4 == 3:
            payment = {"id": write_id, "from": PLAYERS[0], "to": PLAYERS[1], "amount": 1}
            _call(line, f"{self.table}/payments", payment)
            self.payments += 1
        else:
            entry = {"type": "round", "drawn": True, "note": write_id}
            write = {"id": write_id, "version": _call(line, path)["version"], "entry": entry}
            if _call(line, f"{path}/entries", write) is None:
                return
            self.rounds.append(write_id)
        self._number, self._game = self._number + 1, ""


def _call(line: http.client.HTTPConnection, path: str, data: object = None) -> Any:
    """Send a request and return its JSON, or None if another writer came first."""
    line.request("POST" if data else "GET", path, json.dumps(data) if data else None)
    reply = line.getresponse()
    body = reply.read()
    if reply.status not in (200, 409):
        raise RuntimeError(f"The server answered {reply.status}: {body!r}")
    return json.loads(body) if reply.status == 200 else None


def soak(folder: str, kills: int) -> bool:
    _PROCESSES.set_forkserver_preload(_IMPORTED)
    journal, mid_write = Path(folder, "scorekeeper.sqlite3-journal"), 0
    with serving(folder) as server:
        key = new_table(server)["key"]
    table, games, rng = f"/api/v1/tables/{key}", [], random.Random(31)
    writers = [_Writer(f"w{number}", table) for number in range(WRITERS)]
    with ThreadPoolExecutor(WRITERS) as pool:
        for kill in range(kills):
            with serving(folder) as server:
                if kill % _KILLS_A_GAME == 0:
                    games.append(game_in_play(server, key, 0))
                    print(f"{kill:,} kills so far", file=sys.stderr)
                writing = threading.Event()
                lives = [pool.submit(one.write, server.port, games[-1], writing) for one in writers]
                writing.wait(60)
                time.sleep(rng.uniform(0, 0.15))
            mid_write += journal.exists()
            for life in lives:
                life.result()
    print(f"{kills:,} kills, {mid_write:,} of them in the middle of a transaction.")
    with serving(folder) as server:
        whole = _audit(server, table, games, writers)
    check = [sys.executable, "-m", "scorekeeper", "check", f"--data-dir={folder}"]
    return subprocess.run(check, env=environment(), check=False).returncode == 0 and whole


def _audit(server: Server, table: str, games: list[str], writers: list[_Writer]) -> bool:
    with closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)) as line:
        # What was cut off may or may not be there, until it has been sent once more.
        for writer in writers:
            writer.write_one(line, games[-1])
        logs = [_call(line, f"{table}/games/{game}/file")["log"] for game in games]
        paid = _call(line, f"{table}/balances")["balances"][PLAYERS[0]]
    stored = [entry["note"] for log in logs for entry in log]
    rounds = {one for writer in writers for one in writer.rounds}
    payments = sum(writer.payments for writer in writers)
    lost = len(rounds - set(stored)) + max(payments - paid, 0)
    extra = len(stored) - len(rounds & set(stored)) + max(paid - payments, 0)
    print(
        f"{len(rounds):,} rounds and {payments:,} payments acknowledged, "
        f"{sum(writer.cut_off for writer in writers):,} requests cut off: "
        f"{lost} lost, {extra} doubled."
    )
    return not (lost or extra)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=1000)
    kills = max(parser.parse_args().kills, 1)
    with scratch_folder() as scratch:
        sys.exit(not soak(scratch, kills))
