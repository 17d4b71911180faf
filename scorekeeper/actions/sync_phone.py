"""What a phone says to its servers, and what it makes of their answers.

The app cannot reach them itself: a page's script carries both. An answer may come twice, or late.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from scorekeeper.actions.exports import export_items
from scorekeeper.actions.merges import merge_file
from scorekeeper.actions.tables import open_table
from scorekeeper.clock import now
from scorekeeper.copies.merge import SETTINGS, Key
from scorekeeper.formats.sync_messages import (
    MOST_ITEMS,
    PROTOCOL,
    Answer,
    FirstMessage,
    Message,
    next_keeper_key,
    read_changes,
)
from scorekeeper.formats.table_file import TableFile
from scorekeeper.refusal import Refusal
from scorekeeper.store import items, syncs, whole_tables
from scorekeeper.store.access import copies_of, full_access
from scorekeeper.store.database.transactions import read_steadily, transaction
from scorekeeper.store.syncs import Sync, Trouble

# How often a phone stores that it still agrees.
AGREED_SECONDS = 60


def message_for(sync: Sync) -> FirstMessage | Message:
    if sync.table_id is None:
        return Message(PROTOCOL, digests=[(*SETTINGS, 0)], delete=sync.state == "deleting")
    table_id = sync.table_id
    if not sync.key:
        return FirstMessage(PROTOCOL, sync.token, export_items(table_id, [])[1])
    message = Message(PROTOCOL, full_access(table_id).public_id, sync.since)
    message.replace_watch, message.replace_keeper = sync.replace_watch, sync.replace_keeper

    def add_changes() -> None:
        ours = items.digests(table_id, syncs.differing(table_id)[:MOST_ITEMS])
        sent, changes = export_items(table_id, list(ours))
        message.digests = [(*key, one) for key, one in ours.items() if key in sent or not one]
        message.changes = changes if sent else None

    # A weekend's changes are not gathered every few seconds for a server that is out of reach.
    if sync.since is not None and sync.trouble in ("", "refused") and syncs.waiting(table_id):
        whole_tables.update_digests(table_id)
        read_steadily(table_id, add_changes)
    return message


def note_trouble(token: str, key: str, trouble: Trouble, refusal: str = "") -> None:
    """Record what went wrong with a message that was sent with that keeper key."""
    with _changing(token, key) as sync:
        if sync and trouble == "gone" and sync.state == "deleting":
            syncs.remove_sync(sync)
        elif sync and trouble == "gone" and sync.replace_keeper:
            # It was replaced, and the answer was lost.
            sync.key, sync.replace_keeper = next_keeper_key(key, sync.replace_keeper), ""
        elif sync:
            sync.trouble, sync.refusal = trouble, refusal


def take_answer(token: str, key: str, answer: Answer) -> None:
    sync = _awaiting(token, key)
    table_id = sync and sync.table_id
    if sync and sync.state == "syncing" and answer.changes is not None:
        file = read_changes(answer.changes)
        table = full_access(table_id := table_id or _table_for(file, sync))
        if file.id not in (None, table.public_id):
            raise Refusal("another_table")
        merge_file(table, replace(file, id=table.public_id))
    with _changing(token, key) as sync:
        if sync and sync.state == "deleting":
            # A late answer to an earlier message has a revision, and is not the deletion's.
            if answer.revision is None:
                syncs.remove_sync(sync)
        elif sync and table_id:
            if (other := syncs.sync_of(table_id)) and other.token != token:
                syncs.remove_sync(other)
            sync.table_id, sync.trouble, sync.refusal, sync.host_key = table_id, "", "", ""
            sync.replace_keeper = sync.replace_keeper if answer.key == key else ""
            sync.replace_watch = (
                sync.replace_watch if answer.watch_key == sync.replace_watch else ""
            )
            sync.key, sync.watch_key = answer.key, answer.watch_key
            if answer.revision is not None:
                _compare(sync, table_id, answer)


def _compare(sync: Sync, table_id: int, answer: Answer) -> None:
    """Store the server's digests, and ask for them all again if they do not add up to its own."""
    if answer.whole:
        syncs.forget_server_digests(table_id)
    theirs = {Key(kind, item_id): digest for kind, item_id, digest in answer.digests}
    items.put_columns(table_id, theirs, "server_digest")
    complete = items.sum_of(table_id, "server_digest") == answer.digest
    sync.since = answer.revision if complete else None
    if complete and not syncs.waiting(table_id) and abs(now() - sync.agreed_at) >= AGREED_SECONDS:
        sync.agreed_at = now()


def _table_for(file: TableFile, sync: Sync) -> int:
    """Find this phone's copy of a table that is being fetched, or make one."""
    for copy in reversed(copies_of(file.id or "")):
        other = syncs.sync_of(copy.table_id)
        # On the same server, another key that still works is that of a twin.
        twin = other and other.key not in ("", sync.key) and other.trouble != "gone"
        if other and other.state == "syncing" and (twin or other.address != sync.address):
            raise Refusal("synced_elsewhere", server=other.server)
        return copy.table_id
    return open_table(file, "", sync.token).table_id


def _awaiting(token: str, key: str) -> Sync | None:
    """Find the sync, unless it has been stopped or given another link since the message left."""
    sync = syncs.find_sync(token)
    return sync if sync and sync.state != "stopped" and sync.key == key else None


@contextmanager
def _changing(token: str, key: str) -> Iterator[Sync | None]:
    """Store what the block changes. An answer that changes nothing then writes nothing."""
    with transaction():
        sync = _awaiting(token, key)
        before = sync and replace(sync)
        yield sync
        if sync and sync != before:
            syncs.save_sync(sync)
