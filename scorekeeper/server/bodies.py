"""Reads a request's whole body before the app is called, so that no thread waits for a phone."""

import time
from wsgiref.types import WSGIApplication

from scorekeeper.refusal import TooMany
from scorekeeper.server.asgi import (
    Message,
    Receive,
    Scope,
    Send,
    headers_of,
    on_threads,
    with_only_headers,
)
from scorekeeper.web.shared.bodies import LARGE_BODY, LARGEST_BODY

# For all large bodies together, from their first byte until they are answered.
MEMORY_BYTES = 4 * LARGEST_BODY
_MOST_SECONDS = 600
_FRAMING = ("content-length", "transfer-encoding")


class _Body:
    """A body as it arrives, which the app then receives without waiting."""

    def __init__(self, receive: Receive) -> None:
        self._receive = receive
        self._data = bytearray()
        self.size = 0
        self.ended = self.abandoned = False

    async def read_chunk(self) -> None:
        message = await self._receive()
        self.abandoned = message["type"] == "http.disconnect"
        self.ended = not message.get("more_body")
        self._data += message.get("body", b"")
        self.size = len(self._data)

    async def replay(self) -> Message:
        if not self.ended:
            # Raised in the view that reads the body, so it is worded like any other refusal.
            raise TooMany("upload_not_taken")
        # Handed over, so that it is freed while the app works.
        data, self._data = self._data, bytearray()
        return {"type": "http.request", "body": data}

    async def discard_rest(self) -> None:
        while not self.ended:
            self._data.clear()
            await self.read_chunk()


class WholeBodies:
    def __init__(self, app: WSGIApplication) -> None:
        self._app = on_threads(app, 8)
        # An import takes several times its size in memory, so only two run at once.
        self._app_for_large = on_threads(app, 2)
        self._large: set[_Body] = set()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        body, declared = _Body(receive), int(headers_of(scope).get("content-length", 0))

        async def send_reply(message: Message) -> None:
            self._large.discard(body)
            if message["type"] == "http.response.body" and not message.get("more_body"):
                # Closing on a client that is still sending would reset it before it has read this.
                await body.discard_rest()
            await send(message)

        try:
            # The app refuses one that is too large by its length alone.
            if declared <= LARGEST_BODY:
                await self._read(body)
            if not body.abandoned:
                app = self._app_for_large if body.ended and body in self._large else self._app
                await app(_with_length(scope, max(declared, body.size)), body.replay, send_reply)
        finally:
            self._large.discard(body)

    async def _read(self, body: _Body) -> None:
        """Read until the body ends, or takes too much memory or time."""
        deadline = time.monotonic() + _MOST_SECONDS
        while not body.ended and body.size <= LARGEST_BODY and time.monotonic() < deadline:
            await body.read_chunk()
            if body.size > LARGE_BODY:
                self._large.add(body)
                if sum(one.size for one in self._large) > MEMORY_BYTES:
                    return


def _with_length(scope: Scope, length: int) -> Scope:
    """Give the request a Content-Length, without which WSGI takes a chunked body to be empty."""
    scope = with_only_headers(scope, lambda name: name not in _FRAMING)
    scope["headers"].append((b"content-length", b"%d" % length))
    return scope
