"""Starts servers on loopback, and times requests to them."""

import http.client
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

BROWSER = {"Accept-Encoding": "gzip, deflate"}
SCRIPT = BROWSER | {"HX-Request": "true", "Content-Type": "application/x-www-form-urlencoded"}


class Figure(NamedTuple):
    work: str
    measured: float
    limit: float
    unit: str
    detail: str = ""


class Server:
    """One kept-alive connection to a server process."""

    def __init__(self, pid: int, port: int) -> None:
        self.pid, self.port = pid, port
        self._connection = http.client.HTTPConnection("127.0.0.1", port, timeout=120)
        self._used_at = time.monotonic()

    def send(
        self, method: str, path: str, body: str | None = None, headers: Mapping[str, str] = BROWSER
    ) -> bytes:
        # The server closes a connection that has long been idle.
        if time.monotonic() - self._used_at > 60:
            self._connection.close()
        self._used_at = time.monotonic()
        self._connection.request(method, path, body.encode() if body else None, headers)
        self.reply = reply = self._connection.getresponse()
        data = reply.read()
        if reply.status >= 400:
            raise RuntimeError(f"{method} answered {reply.status}: {data[:200]!r}")
        return data

    def post(self, path: str, data: object) -> Any:
        return json.loads(self.send("POST", path, json.dumps(data), {}))


def scratch_folder() -> AbstractContextManager[str]:
    # Not the system's temporary folder, which may be in memory and so make commits free.
    return tempfile.TemporaryDirectory(dir="instance")


def environment(**settings: str) -> dict[str, str]:
    inherited = {k: v for k, v in os.environ.items() if not k.startswith("SCOREKEEPER_")}
    return inherited | {f"SCOREKEEPER_{name.upper()}": value for name, value in settings.items()}


@contextmanager
def started(command: list[str], **settings: str) -> Iterator[Server]:
    """Run a server that prints its address, and kill it afterwards."""
    given = environment(**settings)
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=given) as process:
        try:
            ports = (re.search(r"127\.0\.0\.1:(\d+)/", line) for line in process.stdout or ())
            yield Server(process.pid, int(next(filter(None, ports))[1]))
        finally:
            process.kill()


def running(*arguments: str, **settings: str) -> AbstractContextManager[Server]:
    return started([sys.executable, "-m", *arguments], **settings)


def serving(folder: str, **settings: str) -> AbstractContextManager[Server]:
    return running("scorekeeper", "--host=127.0.0.1", "--port=0", data_dir=folder, **settings)


def medians(works: Sequence[Callable[[int], object]], times: int, warm_up: int = 20) -> list[float]:
    """Time each work, in milliseconds. They take turns, so that a slow spell falls on all.

    A work's `prepare`, if it has one, comes before each turn and is not timed.
    """
    samples: list[list[float]] = [[] for _ in works]
    for turn in range(warm_up + times):
        for work, taken in zip(works, samples, strict=True):
            if prepare := getattr(work, "prepare", None):
                prepare(turn)
            start = time.perf_counter()
            work(turn)
            taken.append((time.perf_counter() - start) * 1000)
    return [median(taken[warm_up:]) for taken in samples]


def ratio(work: str, ours: float, base: float, limit: float) -> Figure:
    return Figure(work, ours / base, limit, "×", f"{ours:.2f} ms against {base:.2f} ms")


def peak_memory(server: Server) -> int:
    """Read the highest resident size from Linux, since sampling could miss it."""
    status = Path(f"/proc/{server.pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) * 1024
