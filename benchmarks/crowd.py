"""200 phones polling once a second, while 20 tables each log a round every 5 seconds."""

import asyncio
import gzip
import random
import re
import time
from collections.abc import Iterator
from statistics import median, quantiles

from benchmarks.harness import SCRIPT, Figure, Server
from benchmarks.tables import game_in_play, new_table, round_form

TABLES, PHONES_A_TABLE, SECONDS, ROUNDS_IN = 20, 10, 30, 30


class _Phone:
    def __init__(self, port: int, board: str) -> None:
        self.port, self.board = port, board
        self.revision, self.version = "", ROUNDS_IN
        self.times: list[float] = []
        self.errors = 0
        self._line: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def run(self, offset: float, every: float, beats: int, writes_on: int | None) -> None:
        start = time.perf_counter() + offset
        # The first beat loads the board, and is not timed.
        for beat in range(beats + 1):
            await asyncio.sleep(start + beat * every - time.perf_counter())
            await self._ask("")
            if beat == 0:
                self.times.clear()
            elif beat % 5 == writes_on:
                await self._ask(round_form(self.version))
                self.version += 1
        self._hang_up()

    def _hang_up(self) -> None:
        if self._line:
            self._line[1].close()
        self._line = None

    async def _ask(self, form: str) -> None:
        headers = SCRIPT | {
            "Host": "table.test",
            "Seen-Revision": self.revision,
            "Content-Length": str(len(form)),
        }
        lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        start = time.perf_counter()
        self._line = reader, writer = self._line or await asyncio.open_connection(
            "127.0.0.1", self.port
        )
        writer.write(
            f"{'POST' if form else 'GET'} {self.board} HTTP/1.1\r\n{lines}\r\n{form}".encode()
        )
        head = await reader.readuntil(b"\r\n\r\n")
        length = re.search(rb"Content-Length: (\d+)", head)
        body = await reader.readexactly(int(length[1]) if length else 0)
        self.times.append((time.perf_counter() - start) * 1000)
        # Waitress hangs up after a 204, so the time to connect again counts too.
        if b"Connection: close" in head:
            self._hang_up()
        if head[9:12] == b"200":
            self.revision = (
                gzip.decompress(body).split(b'data-revision="')[1].split(b'"')[0].decode()
            )
        elif head[9:12] != b"204":
            self.errors += 1


def crowd(server: Server, _: Server) -> Iterator[Figure]:
    phones = []
    for _table in range(TABLES):
        keys = new_table(server)
        game = game_in_play(server, keys["key"], ROUNDS_IN)
        phones.append(_Phone(server.port, f"/t/{keys['key']}/g/{game}"))
        phones += [
            _Phone(server.port, f"/t/{keys['watch_key']}/g/{game}")
            for _ in range(PHONES_A_TABLE - 1)
        ]
    alone = _Phone(server.port, phones[1].board)
    asyncio.run(alone.run(0, 0.05, 100, None))
    asyncio.run(_all(phones))
    times = [taken for phone in phones for taken in phone.times]
    idle, slow = median(alone.times), quantiles(times, n=20)[-1]
    detail = f"{slow:.2f} ms against {idle:.2f} ms, {len(times):,} replies"
    yield Figure("200 phones: 95th percentile over the idle median", slow / idle, 10, "×", detail)
    yield Figure("200 phones: errors", sum(phone.errors for phone in phones), 0, "")


async def _all(phones: list[_Phone]) -> None:
    rng = random.Random(31)
    await asyncio.gather(
        *(
            phone.run(
                rng.random(), 1, SECONDS, None if place % PHONES_A_TABLE else rng.randrange(5)
            )
            for place, phone in enumerate(phones)
        )
    )
