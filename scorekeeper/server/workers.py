"""Runs the Flask app in threads, none of which is ever kept waiting by a slow phone."""

import asyncio
import io
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, NamedTuple, cast
from wsgiref.types import WSGIApplication

from a2wsgi.wsgi import Body, build_environ

from scorekeeper.server.connections import Connections
from scorekeeper.server.exchange import Exchange
from scorekeeper.server.lanes import Lane, long_job
from scorekeeper.server.uploads import Upload
from scorekeeper.web.shared.bodies import LARGE_BODY

_THREADS = 8
_PIECE = 256 * 1024


class Reply(NamedTuple):
    status: int
    headers: list[tuple[str, str]]
    body: bytes
    # Of a long file, what has yet to be read.
    rest: Iterator[bytes] | None


class Workers:
    def __init__(self, app: WSGIApplication, connections: Connections) -> None:
        self._app, self._connections = app, connections
        self._threads = ThreadPoolExecutor(_THREADS, "request")
        self._uploads, self._long_jobs = Lane("upload", connections), Lane("job", connections)

    async def answer(self, exchange: Exchange) -> None:
        body, whole = bytearray(), False
        if int(exchange.headers.get("content-length", 0)) <= LARGE_BODY:
            while not whole and len(body) <= LARGE_BODY:
                message = await exchange.receive()
                if message["type"] == "http.disconnect":
                    return
                body += message["body"]
                whole = not message["more_body"]
        if not whole:
            await self._upload(exchange, Upload(exchange, body))
            return
        if (key := long_job(exchange.scope["method"], exchange.scope["path"])) is None:
            with self._connections.working_for(exchange):
                reply: Reply | None = await self.ask(exchange, body)
        else:
            reply = await self._long_jobs.run(exchange, self._job(exchange, body), key)
        if reply:
            await self.deliver(exchange, reply)

    async def ask(self, exchange: Exchange, body: bytes | bytearray = b"") -> Reply:
        return await asyncio.wrap_future(self._threads.submit(self._job(exchange, body)))

    async def deliver(self, exchange: Exchange, reply: Reply) -> None:
        await self._send(exchange, reply, ending=True)

    def _job(self, exchange: Exchange, body: bytes | bytearray) -> Callable[[], Reply]:
        environ = _environ(exchange, io.BytesIO(body)) | {"CONTENT_LENGTH": str(len(body))}
        return partial(self._run, environ)

    async def _upload(self, exchange: Exchange, upload: Upload) -> None:
        environ = _environ(exchange, upload.stream)
        if "transfer-encoding" in exchange.headers:
            environ.pop("CONTENT_LENGTH", None)
            environ["wsgi.input_terminated"] = True
        if reply := await self._uploads.run(exchange, partial(self._run, environ)):
            await self._send(exchange, reply, ending=False)
            await upload.discard_rest()
            await exchange.write(b"", last=True)

    async def _send(self, exchange: Exchange, reply: Reply, *, ending: bool) -> None:
        await exchange.begin(reply.status, reply.headers)
        body, rest = reply.body, reply.rest
        while True:
            # In pieces, so that a slow download shows that it is moving.
            for start in range(0, len(body) or 1, _PIECE):
                last = ending and rest is None and start + _PIECE >= len(body)
                await exchange.write(body[start : start + _PIECE], last=last)
            if rest is None:
                return
            body, rest = await asyncio.wrap_future(self._threads.submit(_some_of, rest))

    def _run(self, environ: dict[str, Any]) -> Reply:
        # Not Werkzeug's `run_wsgi_app`, whose copying is a fiftieth of a round.
        heads: list[Any] = []
        body = _some_of(_closing(self._app(environ, cast(Any, lambda *head: heads.append(head)))))
        status, headers, *_ = heads[-1]
        # Uvicorn adds its own date.
        return Reply(int(status[:3]), [one for one in headers if one[0] != "Date"], *body)


def _environ(exchange: Exchange, body: object) -> dict[str, Any]:
    # In WSGI, a name with underscores would pass for the one with hyphens.
    plain = exchange.keeping_headers(lambda name: "_" not in name and name != "transfer-encoding")
    return {**build_environ(cast(Any, plain.scope), cast(Body, body)), "SCRIPT_NAME": ""}


def _closing(chunks: Iterable[bytes]) -> Iterator[bytes]:
    try:
        yield from iter(chunks)
    finally:
        if hasattr(chunks, "close"):
            chunks.close()


def _some_of(chunks: Iterator[bytes]) -> tuple[bytes, Iterator[bytes] | None]:
    taken, size = [], 0
    for chunk in chunks:
        taken.append(chunk)
        # Only before the next chunk, so that a page, which is one chunk, always comes whole.
        if size >= _PIECE:
            return b"".join(taken), chunks
        size += len(chunk)
    return b"".join(taken), None
