"""What a keeper does on a phone about its server: starting, fetching, stopping, new links."""

import hashlib

from scorekeeper.formats.server_address import ServerLink
from scorekeeper.refusal import Refusal
from scorekeeper.store import syncs
from scorekeeper.store.access import Access, new_key
from scorekeeper.store.database.transactions import transaction
from scorekeeper.store.syncs import Sync


def start(access: Access, link: ServerLink) -> None:
    """Sync a table with a server: with the table that a keeper link opens there, or a new one."""
    with transaction():
        old = syncs.sync_of(access.table_id)
        # The same after a stop or a restore, so that the server finds the table that it made.
        token = hashlib.sha256(f"{access.key} {link.address}".encode()).hexdigest()
        sync = Sync(token, link.address, access.table_id, host_key=link.host_key)
        if old and old.address == link.address:
            sync.token, sync.key = old.token, "" if old.trouble == "gone" else old.key
        elif old:
            syncs.remove_sync(old)
        sync.key = link.table_key or sync.key
        syncs.save_sync(sync)


def stop(access: Access) -> None:
    with transaction():
        if sync := syncs.sync_of(access.table_id):
            sync.state = "stopped"
            syncs.save_sync(sync)


def fetch(link: ServerLink) -> Sync:
    """Begin to bring a server's table onto this phone, unless that is under way or done."""
    if not link.table_key:
        raise Refusal("not_a_table_link", field="address")
    with transaction():
        same = (link.address, link.table_key)
        known = (one for one in syncs.every_sync() if (one.address, one.key) == same)
        sync = next(known, None) or Sync(new_key(), link.address, key=link.table_key)
        sync.state, sync.trouble, sync.since = "syncing", "", None
        syncs.save_sync(sync)
    return sync


def give_up(token: str) -> None:
    """Stop trying to fetch a table from a server, or to delete one there."""
    with transaction():
        if (sync := syncs.find_sync(token)) and sync.table_id is None:
            syncs.remove_sync(sync)


def replace_link(sync: Sync, role: str, old_key: str | None) -> None:
    """Ask the server for a new link with the next message, unless `old_key` is gone already."""
    if sync.trouble:
        raise Refusal("links_need_server", server=sync.server)
    with transaction():
        if role == "watch" and old_key in (None, sync.watch_key):
            sync.replace_watch = sync.watch_key
        elif role == "keeper" and old_key in (None, sync.key):
            sync.replace_keeper = sync.replace_keeper or new_key()
        syncs.save_sync(sync)
