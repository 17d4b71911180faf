"""A server's answers to the phones that sync with it. A message may come twice, or late."""

import hashlib

from scorekeeper.actions import tables
from scorekeeper.actions.exports import export_items
from scorekeeper.actions.merges import merge_file
from scorekeeper.copies.merge import Key
from scorekeeper.formats.sync_messages import (
    MOST_ITEMS,
    PROTOCOL,
    Answer,
    FirstMessage,
    Message,
    next_keeper_key,
    read_changes,
)
from scorekeeper.refusal import Refusal
from scorekeeper.store import items, whole_tables
from scorekeeper.store.access import Access, access_for, copies_of, made_by_form
from scorekeeper.store.database.transactions import read_steadily, writing
from scorekeeper.store.tables import set_table


def keep_table(message: FirstMessage, address: str) -> Answer:
    """Make the table with only its settings, or find the one that this message made before."""
    token, file = hashlib.sha256(message.token.encode()).hexdigest(), read_changes(message.table)
    table = made_by_form(token)
    if table is None and file.id and copies_of(file.id):
        # Holding a table's file never gives access to it, and a twin would split its debts.
        raise Refusal("server_has_table")
    table = table or tables.open_table(file, address, token)
    return Answer(PROTOCOL, table.key, table.watch_key)


def answer(access: Access, message: Message) -> Answer:
    if message.table and not access.public_id:
        with writing(access):
            set_table(access.table_id, public_id=message.table)
        access.public_id = message.table
    file = None if message.changes is None else read_changes(message.changes)
    if message.table not in (None, access.public_id) or (file and file.id != access.public_id):
        raise Refusal("another_table")
    if message.delete:
        tables.delete_table(access)
        return Answer(PROTOCOL, access.key, access.watch_key)
    if file:
        merge_file(access, file)
    if message.replace_watch:
        tables.replace_watch_link(access, message.replace_watch)
    key = access.key
    if message.replace_keeper:
        tables.replace_keeper_link(access, key := next_keeper_key(key, message.replace_keeper))
    while True:
        whole_tables.update_digests(access.table_id)
        if found := read_steadily(access.table_id, lambda: _news(access_for(key), message)):
            return found


def _news(table: Access, message: Message) -> Answer | None:
    """Say how the table stands, unless it has just changed and lacks a digest again."""
    table_id, since = table.table_id, message.since
    if items.without_digest(table_id):
        return None
    theirs = {Key(kind, item_id): digest for kind, item_id, digest in message.digests}
    # A revision that is still to come here means that this server was put back from a backup.
    whole = since is None or since > table.revision
    changed = items.every_key(table_id) if whole else items.changed_since(table_id, since or 0)
    ours = items.digests(table_id, [*theirs, *changed])
    wanted = [key for key in (theirs if whole else ours) if ours[key] not in (0, theirs.get(key))]
    return Answer(
        PROTOCOL,
        table.key,
        table.watch_key,
        table.revision,
        items.sum_of(table_id, "digest"),
        whole,
        [(*key, digest) for key, digest in ours.items()],
        export_items(table_id, wanted[:MOST_ITEMS])[1] if wanted else None,
    )
