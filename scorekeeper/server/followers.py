"""Who follows which table, and the revision that each is to be told.

An announcement only says where to look. What is told always comes from the database, so one that
is lost, late or repeated does no harm.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar

from flask import Flask
from sqlalchemy.exc import SQLAlchemyError

from scorekeeper.store.access import access_for, source_key
from scorekeeper.store.database.announcements import revisions_by_key

T = TypeVar("T")
# For changes that nobody announces, such as another process's on SQLite.
LOOK_SECONDS = 1.0
_BEAT_SECONDS = 5.0


@dataclass(eq=False)
class Link:
    """A key that is being followed."""

    key: str
    # The key whose replacement ends it.
    source: str
    table_id: int
    # None once the key opens nothing.
    revision: int | None
    followers: set[asyncio.Event] = field(default_factory=set)
    woken_at: float = 0

    def update(self, revision: int | None) -> None:
        """Wake the followers if the revision is new, or a heartbeat is due."""
        quiet = asyncio.get_running_loop().time() - self.woken_at >= _BEAT_SECONDS
        before, self.revision = self.revision, revision
        if revision != before or quiet:
            self.wake()

    def wake(self) -> None:
        self.woken_at = asyncio.get_running_loop().time()
        for follower in self.followers:
            follower.set()


class Followers:
    def __init__(self, app: Flask) -> None:
        self._app = app
        self._loop = asyncio.get_running_loop()
        # One thread, so that an older reading never arrives after a newer one.
        self._thread = ThreadPoolExecutor(1, "followers")
        self._links: dict[str, Link] = {}
        self._changed: set[int] = set()
        self._news = asyncio.Event()
        self._joining = 0
        self.ended = False

    async def join(self, key: str, follower: asyncio.Event) -> Link:
        self._joining += 1
        try:
            source, access = await self._read(lambda: (source_key(key), access_for(key)))
            link = self._links.setdefault(key, Link(key, source, access.table_id, access.revision))
        finally:
            self._joining -= 1
        if link.revision != access.revision:
            link.update(access.revision)
        link.followers.add(follower)
        return link

    def leave(self, link: Link, follower: asyncio.Event) -> None:
        link.followers.discard(follower)
        if not link.followers:
            del self._links[link.key]

    def revision_of(self, key: str) -> int | None:
        link = self._links.get(key)
        return link.revision if link else None

    def announce(self, table_id: int) -> None:
        """Note that a table has changed. Any thread may call this."""
        # Whoever joins later reads the change for themselves.
        if not (self._joining or self._links):
            return
        # The loop is closed if a write outlasts the server.
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._note, table_id)

    def end(self) -> None:
        self.ended = True
        for link in self._links.values():
            link.wake()

    async def watch(self) -> None:
        """Wake the followers of each table that changes, until cancelled."""
        look_at = self._loop.time() + LOOK_SECONDS
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout_at(look_at):
                    await self._news.wait()
            self._news.clear()
            changed, self._changed = self._changed, set()
            if self._loop.time() >= look_at:
                look_at = self._loop.time() + LOOK_SECONDS
                changed.update(link.table_id for link in self._links.values())
            if changed:
                await self._read_revisions(changed)

    def _note(self, table_id: int) -> None:
        self._changed.add(table_id)
        self._news.set()

    async def _read_revisions(self, table_ids: set[int]) -> None:
        # With no heartbeat, pages ask for themselves and are told what is wrong.
        with suppress(SQLAlchemyError):
            found = await self._read(partial(revisions_by_key, table_ids))
            for link in self._links.values():
                if link.table_id in table_ids:
                    link.update(found.get(link.source))

    async def _read(self, read: Callable[[], T]) -> T:
        def in_context() -> T:
            with self._app.app_context():
                return read()

        return await self._loop.run_in_executor(self._thread, in_context)
