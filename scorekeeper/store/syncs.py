"""On a phone: which server each of its tables is synced with, and what differs from it."""

from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import asdict
from sqlalchemy import Select, delete, func, insert, select, update

from scorekeeper.copies.merge import Key
from scorekeeper.store import items, models
from scorekeeper.store.database.connection import run
from scorekeeper.store.models import Item

# A stopped one is remembered, so that starting again leads to the same table on the server.
State = Literal["syncing", "stopped", "deleting"]
# Nothing answers; something answers, but not as this version does; the server said no; or the
# keeper link opens nothing there.
Trouble = Literal["", "unreachable", "foreign", "refused", "gone"]
_DIFFERS = Item.digest.is_distinct_from(Item.server_digest)


class Sync(Struct):
    # The secret with which the server is asked to keep the table.
    token: str
    address: str
    # None while the table is still to be fetched, and once it has been deleted here.
    table_id: int | None = None
    state: State = "syncing"
    host_key: str = ""
    # The table's keys on the server. Empty until it keeps the table.
    key: str = ""
    watch_key: str = ""
    # As the next message will have them: see `formats.sync_messages.Message`.
    replace_watch: str = ""
    replace_keeper: str = ""
    since: int | None = None
    # When the digests of the whole table were last equal.
    agreed_at: int = 0
    trouble: Trouble = ""
    refusal: str = ""

    @property
    def server(self) -> str:
        return self.address.partition("://")[2]

    @property
    def links_work(self) -> bool:
        """Whether the keys here are the server's latest, as far as is known."""
        replacing = self.replace_watch or self.replace_keeper
        return bool(self.watch_key) and self.trouble != "gone" and not replacing


_SYNCS = select(*(getattr(models.Sync, name) for name in Sync.__struct_fields__))


def every_sync() -> list[Sync]:
    return _syncs(_SYNCS.order_by(models.Sync.token))


def find_sync(token: str) -> Sync | None:
    return next(iter(_syncs(_SYNCS.where(models.Sync.token == token))), None)


def sync_of(table_id: int) -> Sync | None:
    return next(iter(_syncs(_SYNCS.where(models.Sync.table_id == table_id))), None)


def save_sync(sync: Sync) -> None:
    theirs = update(models.Sync).where(models.Sync.token == sync.token)
    if not run(theirs.values(asdict(sync))).rowcount:
        run(insert(models.Sync), asdict(sync))


def remove_sync(sync: Sync) -> None:
    run(delete(models.Sync).where(models.Sync.token == sync.token))


def differing(table_id: int) -> list[Key]:
    """List the items that are not known to be the same on the server."""
    return items.keys_where(table_id, _DIFFERS)


def waiting(table_id: int) -> dict[str, int]:
    """Count the differing items of each kind."""
    counted = select(Item.kind, func.count()).where(Item.table_id == table_id, _DIFFERS)
    return dict(run(counted.group_by(Item.kind)).all())


def forget_server_digests(table_id: int) -> None:
    run(delete(Item).where(Item.table_id == table_id, Item.digest == 0))
    run(update(Item).where(Item.table_id == table_id).values(server_digest=0))


def _syncs(query: Select[*tuple[Any, ...]]) -> list[Sync]:
    return [Sync(*row) for row in run(query)]
