"""Draws a change once for each kind of viewer, however many phones ask for it.

A page that has heard of a revision on its stream asks with `Heard-Revision`. Those that ask at the
same address and read the same language get the same answer. Each then makes the forms' tokens its
own: see static/shared/live.js.
"""

import asyncio
import re
from collections.abc import Hashable

from werkzeug.http import parse_cookie

from scorekeeper.server.asgi import (
    App,
    Message,
    Receive,
    Scope,
    Send,
    headers_of,
    with_only_headers,
)
from scorekeeper.server.followers import Followers
from scorekeeper.web.language import reader_for

_PATH = re.compile(r"/t/([^/]+)")
# The app is shown no other headers, so no page can come to depend on one unnoticed.
_ALIKE = (
    "host", "x-forwarded-host", "x-forwarded-proto", "hx-request", "seen-newest", "accept-encoding",
)  # fmt: skip
_SHOWN = (*_ALIKE, "accept-language", "cookie")
# Every phone that has heard asks at once, so this can be short.
CACHE_SECONDS = 2
_MOST_BYTES = 16 * 2**20


class SharedPages:
    def __init__(self, app: App, followers: Followers) -> None:
        self._app, self._followers = app, followers
        self._replies: dict[Hashable, asyncio.Task[list[Message]]] = {}
        self._bytes = 0

    def can_answer(self, scope: Scope) -> bool:
        heard, path = headers_of(scope).get("heard-revision"), _PATH.match(scope["path"])
        if not (heard and path and scope["method"] == "GET"):
            return False
        revision = self._followers.revision_of(path[1])
        return revision is not None and heard == str(revision) and self._bytes < _MOST_BYTES

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        kind = _kind_of_viewer(scope)
        if first := kind not in self._replies:
            self._replies[kind] = asyncio.create_task(self._draw(kind, scope))
        reply = await self._replies[kind]
        if first or _suits_anyone(reply):
            for message in reply:
                await send(message)
        else:
            await self._app(scope, receive, send)

    async def _draw(self, kind: Hashable, scope: Scope) -> list[Message]:
        reply: list[Message] = []
        size = seconds = 0

        async def no_body() -> Message:
            return {"type": "http.request"}

        async def record(message: Message) -> None:
            reply.append(message)

        try:
            await self._app(with_only_headers(scope, _SHOWN.__contains__), no_body, record)
            if _suits_anyone(reply):
                size, seconds = sum(len(one["body"]) for one in reply[1:]), CACHE_SECONDS
            return reply
        finally:
            self._bytes += size
            asyncio.get_running_loop().call_later(seconds, self._forget, kind, size)

    def _forget(self, kind: Hashable, size: int) -> None:
        del self._replies[kind]
        self._bytes -= size


def _kind_of_viewer(scope: Scope) -> Hashable:
    headers = headers_of(scope)
    # The others hold keys, which only the first screen and the calculator read.
    choices = {
        name: value
        for name, value in parse_cookie(headers.get("cookie")).items()
        if name != "host" and not name.startswith("table-")
    }
    return (
        scope["path"],
        scope["query_string"],
        headers["heard-revision"],
        *map(headers.get, _ALIKE),
        reader_for(headers.get("accept-language", ""), choices.get("language", "")),
        *sorted(choices.items()),
    )


def _suits_anyone(reply: list[Message]) -> bool:
    return reply[0]["status"] in (200, 204) and "set-cookie" not in headers_of(reply[0])
