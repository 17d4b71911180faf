"""`GET /api/v1/tables/KEY/events`, served outside Flask so that a stream needs no thread."""

import asyncio
import json
import re
from urllib.parse import parse_qs

from sqlalchemy.exc import SQLAlchemyError

from scorekeeper.formats.checking import ID_PATTERN
from scorekeeper.refusal import Missing, Refusal
from scorekeeper.server.asgi import Receive, Scope, Send, headers_of
from scorekeeper.server.followers import Followers, Link
from scorekeeper.web.language import reader_for
from scorekeeper.wording.languages import read_by
from scorekeeper.wording.refusals import sentence

PATH = re.compile(rf"/api/v1/tables/({ID_PATTERN})/events")
_HEADERS = [(b"cache-control", b"no-store"), (b"x-content-type-options", b"nosniff")]
# The second keeps nginx from holding events back.
_STREAM_HEADERS = [(b"content-type", b"text/event-stream"), (b"x-accel-buffering", b"no")]
_BEAT = b":\n\n"
# EventSource hides comments from a page, which must be able to tell a quiet table from a dead line.
_BEAT_FOR_PAGES = b"event: alive\ndata:\n\n"


def is_stream(scope: Scope) -> bool:
    return scope["method"] in ("GET", "HEAD") and bool(PATH.fullmatch(scope["path"]))


class Streams:
    def __init__(self, followers: Followers, most: int) -> None:
        self._followers, self._places = followers, asyncio.Semaphore(most)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if self._places.locked():
            return await _refuse(scope, send, 503, Refusal("no_stream_now"))
        async with self._places:
            key, woken = scope["path"].split("/")[-2], asyncio.Event()
            try:
                link = await self._followers.join(key, woken)
            except Missing as refusal:
                return await _refuse(scope, send, 404, refusal)
            except SQLAlchemyError:
                return await _refuse(scope, send, 503, Refusal("no_stream_now"))
            try:
                await _start(send, 200, _STREAM_HEADERS)
                if scope["method"] == "GET":
                    beat = _BEAT_FOR_PAGES if "alive" in _query(scope) else _BEAT
                    await self._send_events(receive, send, link, woken, beat)
                await _write(send, b"", more=False)
            finally:
                self._followers.leave(link, woken)

    async def _send_events(
        self, receive: Receive, send: Send, link: Link, woken: asyncio.Event, beat: bytes
    ) -> None:
        gone = asyncio.create_task(_wait_for_disconnect(receive))
        gone.add_done_callback(lambda _: woken.set())
        told = None
        try:
            while link.revision is not None and not gone.done() and not self._followers.ended:
                woken.clear()
                news, told = link.revision != told, link.revision
                await _write(send, b'data: {"revision": %d}\n\n' % told if news else beat)
                await woken.wait()
        finally:
            gone.cancel()


def _query(scope: Scope) -> dict[str, list[str]]:
    return parse_qs(scope["query_string"].decode(), keep_blank_values=True)


async def _refuse(scope: Scope, send: Send, status: int, refusal: Refusal) -> None:
    chosen = _query(scope).get("lang", [""])[0]
    with read_by(reader_for(headers_of(scope).get("accept-language", ""), chosen)):
        body = json.dumps({"error": sentence(refusal)}).encode()
    await _start(send, status, [(b"content-type", b"application/json")])
    await _write(send, body, more=False)


async def _start(send: Send, status: int, headers: list[tuple[bytes, bytes]]) -> None:
    await send({"type": "http.response.start", "status": status, "headers": headers + _HEADERS})


async def _write(send: Send, body: bytes, *, more: bool = True) -> None:
    await send({"type": "http.response.body", "body": body, "more_body": more})


async def _wait_for_disconnect(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
