"""Keeps room for the next phone, by closing connections whose clients are silent.

Uvicorn times a connection only between requests, and at its own limit refuses the newcomer.
"""

import asyncio
import sys
import time
from functools import cache

from uvicorn.protocols.http.h11_impl import H11Protocol

# Longer than Caddy reuses a connection, or a request might be sent just as it is closed.
IDLE_SECONDS = 130
# In the middle of an upload or a download.
PAUSE_SECONDS = 30
# The most that macOS grants.
_FILES_WANTED = 10_240
# For the database, the files being served, and connections on their way in or out.
_FILES_SPARE = 128
_FEWEST = 16


@cache
def raise_connection_limit() -> int:
    """Raise the limit on open files as far as is allowed, and return how many connections fit."""
    files = _FILES_WANTED
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < files:
            files = min(files, hard) if hard >= 0 else files
            try:
                resource.setrlimit(resource.RLIMIT_NOFILE, (files, hard))
            except (OSError, ValueError):
                files = soft
    return max(files - _FILES_SPARE, _FEWEST)


class Connection(H11Protocol):
    """Uvicorn's HTTP connection, which also knows how long its client has been silent."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._heard_at, self._unsent_bytes = time.monotonic(), 0
        if len(self.connections) > raise_connection_limit():
            ours = (one for one in self.connections if isinstance(one, Connection))
            min(filter(Connection._waits_for_client, ours), key=lambda one: one._heard_at).drop()

    def data_received(self, data: bytes) -> None:
        self._heard_at = time.monotonic()
        super().data_received(data)

    def drop(self) -> None:
        self.connections.discard(self)
        self.transport.abort()

    def drop_if_silent(self, seconds: float | None = None) -> None:
        """Close the connection if its client has neither sent nor read for too long."""
        unsent, now = self.transport.get_write_buffer_size(), time.monotonic()
        if unsent != self._unsent_bytes or not self._waits_for_client():
            self._heard_at, self._unsent_bytes = now, unsent
        usual = IDLE_SECONDS if self._between_requests() else PAUSE_SECONDS
        if now - self._heard_at > (seconds or usual):
            self.drop()

    def _between_requests(self) -> bool:
        return self.cycle is None or self.cycle.response_complete

    def _waits_for_client(self) -> bool:
        return self._between_requests() or self.cycle.more_body or self.flow.write_paused
