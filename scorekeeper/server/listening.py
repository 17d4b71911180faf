"""Opens the socket, and runs the app and its live streams on uvicorn."""

import asyncio
import errno
import gc
import socket
import sys
from contextlib import suppress
from typing import Any

import uvicorn
from flask import Flask
from werkzeug.middleware.proxy_fix import ProxyFix

from scorekeeper.refusal import Refusal
from scorekeeper.server import streams
from scorekeeper.server.connections import IDLE_SECONDS, Connections, make_room
from scorekeeper.server.exchange import Exchange, Message, Receive, Send
from scorekeeper.server.followers import Followers
from scorekeeper.server.other_processes import hearing_other_processes
from scorekeeper.server.proxies import Proxies
from scorekeeper.server.shared_pages import SharedPages
from scorekeeper.server.workers import Workers
from scorekeeper.store.announcements import table_changed
from scorekeeper.store.database import db
from scorekeeper.store.journal import keeping_journal

_BACKLOG = 2048
# asyncio accepts this many before any is counted, so it must be well within the spare files.
_ACCEPTED_AT_ONCE = 16
_LONGEST_HEAD = 64 * 1024
_STOP_SECONDS = 5


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server(
            (host, port),
            family=socket.AF_INET6 if ":" in host else socket.AF_INET,
            backlog=_BACKLOG,
            dualstack_ipv6=host == "::" and socket.has_dualstack_ipv6(),
        )
    except (OSError, TypeError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise Refusal("port_in_use", port=str(port)) from None
        reason = str(getattr(error, "strerror", error)).split(" (while")[0]
        raise Refusal("cannot_listen", host=host, port=str(port), detail=reason) from None


def serve(app: Flask, listener: socket.socket, proxies: Proxies) -> None:
    proxies.look_up_names()
    # What the start has built stays for good, and looking through it would stall a request.
    gc.collect()
    gc.freeze()
    # More than a request makes, so that nearly all of it is gone before any is looked at.
    gc.set_threshold(20_000)
    # A request waits this long for an import's thread after each of its dozens of queries.
    sys.setswitchinterval(0.001)
    with suppress(KeyboardInterrupt):
        asyncio.run(_serve(app, listener, proxies))


async def _serve(app: Flask, listener: socket.socket, proxies: Proxies) -> None:
    connections, followers = Connections(make_room()), Followers(app)
    workers = Workers(ProxyFix(app, x_host=1), connections)
    live, shared = (
        streams.Streams(followers, connections),
        SharedPages(followers, workers, connections),
    )

    async def route(scope: Message, receive: Receive, send: Send) -> None:
        exchange = proxies.screened(Exchange(scope, receive, send))
        if scope["method"] in ("GET", "HEAD") and (found := streams.PATH.fullmatch(scope["path"])):
            await live.answer(exchange, found[1])
        elif shared.can_answer(exchange):
            await shared.answer(exchange)
        else:
            await workers.answer(exchange)

    async def tend() -> None:
        while not server.started:
            await asyncio.sleep(0.01)
        # asyncio has just cut the queue down to the number that it accepts at once.
        listener.listen(_BACKLOG)
        while not server.should_exit:
            connections.close_silent()
            await asyncio.sleep(0.25)
        followers.end()

    server = uvicorn.Server(_settings(route, connections.protocol))
    with app.app_context():
        engine = db.engine
    with (
        keeping_journal(engine),
        table_changed.connected_to(followers.announce),
        hearing_other_processes(engine, followers.announce),
    ):
        async with asyncio.TaskGroup() as group:
            chores = (tend(), followers.keep_telling(), proxies.keep_looking_up_names())
            tasks = [group.create_task(chore) for chore in chores]
            await server.serve([listener])
            for task in tasks:
                task.cancel()


def _settings(app: Any, protocol: Any) -> uvicorn.Config:
    return uvicorn.Config(
        app,
        http=protocol,
        ws="none",
        lifespan="off",
        # Or it would take this from the environment's WEB_CONCURRENCY.
        workers=1,
        log_config=None,
        access_log=False,
        proxy_headers=False,
        server_header=False,
        backlog=_ACCEPTED_AT_ONCE,
        h11_max_incomplete_event_size=_LONGEST_HEAD,
        timeout_keep_alive=IDLE_SECONDS,
        timeout_graceful_shutdown=_STOP_SECONDS,
    )
