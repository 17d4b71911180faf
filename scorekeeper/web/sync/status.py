"""How a phone's tables stand with their servers, for whichever page is being drawn."""

from typing import NamedTuple

from scorekeeper.actions.sync_phone import AGREED_SECONDS
from scorekeeper.clock import now
from scorekeeper.store import syncs
from scorekeeper.store.access import Access
from scorekeeper.store.syncs import Sync
from scorekeeper.web.shared.context import config
from scorekeeper.web.shared.forms import digest


class Status(NamedTuple):
    sync: Sync
    # How many items of each kind differ from the server's.
    waiting: dict[str, int]

    @property
    def changes(self) -> int:
        return sum(self.waiting.values())

    @property
    def up_to_date(self) -> bool:
        """Whether the digests of the whole table were equal when last compared, and that lately."""
        lately = abs(now() - self.sync.agreed_at) < 2 * AGREED_SECONDS
        return lately and self.sync.since is not None and not (self.waiting or self.sync.trouble)


def running_syncs() -> list[Sync]:
    return (
        [one for one in syncs.every_sync() if one.state != "stopped"] if config().on_phone else []
    )


def sync_status(table: Access) -> Status | None:
    sync = syncs.sync_of(table.table_id) if config().on_phone else None
    return Status(sync, syncs.waiting(table.table_id)) if sync and sync.state != "stopped" else None


def state_of_syncs() -> str:
    """Make a value that changes when a page about the syncs should be drawn again."""
    every = (Status(one, syncs.waiting(one.table_id or 0)) for one in running_syncs())
    return digest(
        [
            (s.token, s.table_id, s.trouble, s.links_work, s.watch_key, one.changes, one.up_to_date)
            for one in every
            for s in [one.sync]
        ]
    )
