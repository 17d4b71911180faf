"""Opens the socket, and runs uvicorn on it until it is told to stop."""

import asyncio
import errno
import os
import socket
from contextlib import suppress
from types import FrameType

import uvicorn
from flask import Flask

from scorekeeper.refusal import Refusal
from scorekeeper.server.connections import IDLE_SECONDS, Connection, raise_connection_limit
from scorekeeper.server.followers import Followers
from scorekeeper.server.other_processes import hearing_other_processes
from scorekeeper.server.proxies import Proxies
from scorekeeper.server.routing import router
from scorekeeper.store.database.announcements import table_changed
from scorekeeper.store.database.connection import db

_BACKLOG = 2048
# asyncio accepts this many before any is counted, so it must be well within the spare files.
_ACCEPTED_AT_ONCE = 16
_LONGEST_HEAD = 64 * 1024
_SILENCE_WHILE_STOPPING = 2


def listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server(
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
    # Connections inherit this. asyncio sets it only on its own sockets, and replies wait 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def serve(app: Flask, listener: socket.socket, proxies: Proxies) -> None:
    proxies.look_up_names()
    with suppress(KeyboardInterrupt):
        asyncio.run(_serve(app, listener, proxies))


async def _serve(app: Flask, listener: socket.socket, proxies: Proxies) -> None:
    followers = Followers(app)
    # The other connections are for the requests that each change brings.
    most_streams = raise_connection_limit() * 3 // 4
    settings = uvicorn.Config(
        router(proxies.applied_to(app), followers, most_streams),
        http=Connection,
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
        # A write cannot be interrupted, so a stop waits for its true answer.
        timeout_graceful_shutdown=None,
    )
    server = _Server(settings, followers)
    with app.app_context():
        engine = db.engine
    with (
        table_changed.connected_to(followers.announce),
        hearing_other_processes(engine, followers.announce),
    ):
        async with asyncio.TaskGroup() as group:
            chores = (server.drop_silent(), followers.watch(), proxies.keep_looking_up_names())
            tasks = [group.create_task(chore) for chore in chores]
            await server.serve([listener])
            for task in tasks:
                task.cancel()


class _Server(uvicorn.Server):
    def __init__(self, settings: uvicorn.Config, followers: Followers) -> None:
        super().__init__(settings)
        self._followers = followers

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        for listener in sockets or ():
            # asyncio has just cut the queue down to the number that it accepts at once.
            listener.listen(_BACKLOG)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._followers.end()
        await super().shutdown(sockets)

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        super().handle_exit(sig, frame)
        if self.force_exit:
            # A second Ctrl+C. Uvicorn would answer 500 to writes that may yet be saved.
            os._exit(130)

    async def drop_silent(self) -> None:
        """Close silent connections, once a second."""
        while True:
            await asyncio.sleep(1)
            for connection in list(self.server_state.connections):
                if isinstance(connection, Connection):
                    connection.drop_if_silent(_SILENCE_WHILE_STOPPING if self.should_exit else None)
