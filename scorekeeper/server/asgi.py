"""ASGI's types and headers, and the bridge to WSGI."""

from collections.abc import Awaitable, Callable
from typing import Any, cast
from wsgiref.types import WSGIApplication

from a2wsgi import WSGIMiddleware

Scope = dict[str, Any]
Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
App = Callable[[Any, Any, Any], Awaitable[None]]


def on_threads(app: WSGIApplication, threads: int, queued_chunks: int = 0) -> App:
    """Run a WSGI app on threads of its own. They wait for a slow client only if the queue is full.

    By default the queue has no limit.
    """
    return WSGIMiddleware(cast(Any, app), threads, queued_chunks)


def headers_of(scope: Scope) -> dict[str, str]:
    return {name.decode(): value.decode("latin-1") for name, value in scope["headers"]}


def with_only_headers(scope: Scope, wanted: Callable[[str], bool]) -> Scope:
    return scope | {"headers": [one for one in scope["headers"] if wanted(one[0].decode())]}
