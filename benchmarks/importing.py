"""What a large import does to the rounds at another table, and the memory that it takes."""

import json
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

from benchmarks.harness import SCRIPT, Figure, Server, peak_memory, scratch_folder, serving
from benchmarks.tables import game_in_play, new_table, round_form, table_with_history

_GAMES = 2000


def importing(server: Server, _baseline: Server) -> Iterator[Figure]:
    key = table_with_history(server, _GAMES)
    export = server.send("GET", f"/api/v1/tables/{key}/file", headers={})
    body, done = json.dumps(json.loads(export), separators=(",", ":")), threading.Event()
    # A server of its own, whose peak of memory owes nothing to other work.
    with scratch_folder() as folder, serving(folder) as fresh, ThreadPoolExecutor(1) as pool:
        phone, key = Server(fresh.pid, fresh.port), new_table(fresh)["key"]
        board = f"/t/{key}/g/{game_in_play(phone, key, 0)}"
        phone.send("GET", board)
        before, start = peak_memory(fresh), time.perf_counter()
        playing = pool.submit(_play_until, done, phone, board)
        try:
            fresh.send("POST", "/api/v1/imports", body, {})
        finally:
            done.set()
        seconds, grown = time.perf_counter() - start, peak_memory(fresh) - before
        waits, failed = playing.result()
    detail = f"{len(waits)} rounds in {seconds:.1f} s, the slowest {max(waits) * 1000:.0f} ms"
    yield Figure(f"importing {_GAMES:,} games: other writes that failed", failed, 0, "", detail)
    detail = f"{grown / 1e6:.0f} MB for {len(body) / 1e6:.1f} MB"
    yield Figure(f"importing {_GAMES:,} games: memory", grown / len(body), 10, "×", detail)


def _play_until(done: threading.Event, phone: Server, board: str) -> tuple[list[float], int]:
    """Log rounds. Return the seconds that each took, and how many failed."""
    waits: list[float] = []
    failed = 0
    while not done.wait(0.05):
        start = time.perf_counter()
        try:
            phone.send("POST", board, round_form(len(waits) - failed), SCRIPT)
        except RuntimeError:
            failed += 1
        waits.append(time.perf_counter() - start)
    return waits, failed
