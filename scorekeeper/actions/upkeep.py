"""Keeping what is derived true: rebuilding old summaries, and checking everything."""

import logging

from scorekeeper.copies.merge import GAME, PAYMENT, PLAYER, Key
from scorekeeper.refusal import Refusal
from scorekeeper.store import items, whole_tables
from scorekeeper.store.access import every_table
from scorekeeper.store.database.integrity import damage
from scorekeeper.store.database.transactions import writing
from scorekeeper.store.games import listings, summaries
from scorekeeper.store.games.checks import UNREADABLE
from scorekeeper.store.games.log import game_by_pk, public_id


def rebuild_summaries() -> None:
    for access in every_table():
        if summaries.outdated(access.table_id):
            with writing(access):
                # Asked again under the lock, since another process may have got there first.
                for pk in summaries.outdated(access.table_id):
                    _rebuild(pk)
                whole_tables.derive(access.table_id, PLAYER, GAME, PAYMENT)


def _rebuild(pk: int) -> None:
    try:
        summaries.save_summary(stored := game_by_pk(pk))
    except UNREADABLE as error:
        # One damaged game must not keep every table shut.
        logging.getLogger(__name__).error("Game %s cannot be read: %s", public_id(pk), error)
    else:
        # A release that adds a setting reads the same log as another value.
        items.mark_changed(stored.table_id, Key(GAME, stored.origin))


def check_everything() -> tuple[int, int, list[Refusal]]:
    """Check every table. Returns how many tables and games there are, and each fault found."""
    faults, tables, games = damage(), every_table(), 0
    for access in tables:
        games += listings.count_games(access.table_id)
        found = list(whole_tables.check(access.table_id))
        if not found and not summaries.outdated(access.table_id):
            found += whole_tables.check_digests(access.table_id)
        faults += [Refusal("at_table", given=access.name, reason=fault) for fault in found]
    return len(tables), games, faults
