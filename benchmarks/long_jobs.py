"""How long a long job keeps another table waiting, and the memory that an import takes."""

import http.client
import json
import secrets
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import TypeVar

from benchmarks.harness import SCRIPT, Figure, Server, scratch_folder, serving
from benchmarks.tables import game_in_play, new_table, round_form, table_with_history

T = TypeVar("T")
_GAMES = 2000
_LARGEST = 51_000_000


def long_jobs(server: Server, _: Server) -> Iterator[Figure]:
    few = json.loads(
        server.send("GET", f"/api/v1/tables/{table_with_history(server, 10)}/file", headers={})
    )

    def export_of(games: int) -> str:
        *finished, _in_play = few["games"]
        copies = (finished[number % len(finished)] for number in range(games))
        renamed = [one | {"file": one["file"] | {"id": f"g{n}"}} for n, one in enumerate(copies)]
        return json.dumps(few | {"games": renamed}, separators=(",", ":"))

    bystander, body = new_table(server)["key"], export_of(_GAMES)
    importing = partial(server.send, "POST", "/api/v1/imports", body, {})
    figure, made = _meanwhile(server, bystander, f"importing {_GAMES:,} games", importing)
    yield figure
    key = json.loads(made)["key"]
    for work, path in (("exporting them", "table.json"), ("their CSV", "results.csv")):
        job = partial(server.send, "GET", f"/t/{key}/{path}")
        yield _meanwhile(server, key, f"{work} in play", job)[0]
    form = f"token={secrets.token_hex(16)}&name=Fridays"
    deleting = partial(server.send, "POST", f"/t/{key}/delete", form, SCRIPT)
    yield _meanwhile(server, bystander, "deleting them", deleting)[0]
    adding = partial(game_in_play, server, new_table(server)["key"], 4999)
    yield _meanwhile(server, bystander, "adding a 4,999-round game", adding)[0]
    empty_lists = '{"format":1,"table":{"name":"x"},"games":[' + "[]," * (_LARGEST // 3) + "[]]}"
    yield _memory("51 MB of empty lists", empty_lists, 422)
    yield _memory("an export of 10,000 games", export_of(10_000), 201)


def _meanwhile(server: Server, key: str, work: str, job: Callable[[], T]) -> tuple[Figure, T]:
    """Rounds are logged at that table all the while."""
    phone, done = Server(server.pid, server.port), threading.Event()
    board = f"/t/{key}/g/{game_in_play(phone, key, 0)}"

    def play() -> list[float]:
        waits: list[float] = []
        while not done.wait(0.02):
            start = time.perf_counter()
            phone.send("POST", board, round_form(len(waits)), SCRIPT)
            waits.append(time.perf_counter() - start)
        return waits

    with ThreadPoolExecutor(1) as pool:
        playing, start = pool.submit(play), time.perf_counter()
        try:
            result = job()
        finally:
            done.set()
        waits = playing.result()
    detail = f"{len(waits)} rounds in {time.perf_counter() - start:.1f} s"
    return Figure(f"the slowest round while {work}", max(waits) * 1000, 500, " ms", detail), result


def _memory(what: str, body: str, status: int) -> Figure:
    with scratch_folder() as folder, serving(folder) as server:
        before, start = _peak(server), time.perf_counter()
        connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=300)
        connection.request("POST", "/api/v1/imports", body)
        if (answered := connection.getresponse().status) != status:
            raise RuntimeError(f"Importing {what} answered {answered}.")
        grown, seconds = _peak(server) - before, time.perf_counter() - start
    detail = f"{grown / 1e6:.0f} MB for {len(body) / 1e6:.0f} MB, in {seconds:.1f} s"
    return Figure(f"memory for {what}", grown / len(body), 10, "×", detail)


def _peak(server: Server) -> int:
    """Linux keeps the highest resident size, which sampling could miss."""
    status = Path(f"/proc/{server.pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) * 1024
