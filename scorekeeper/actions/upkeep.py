"""Keeping summaries true to the logs: rebuilding old ones, and checking them all."""

import logging
from collections.abc import Iterator
from functools import partial

import msgspec

from scorekeeper.phrases import quoted
from scorekeeper.refusal import Refusal
from scorekeeper.store import payments, summaries
from scorekeeper.store.integrity import damage
from scorekeeper.store.log import game_by_pk, game_pks, public_id
from scorekeeper.store.tables import every_table, read_steadily, writing

_UNREADABLE = (Refusal, msgspec.DecodeError, KeyError)


def rebuild_summaries() -> None:
    for access in every_table():
        if summaries.outdated(access.table_id):
            with writing(access):
                # Asked again under the lock, since another process may have got there first.
                if sum(map(_rebuild, summaries.outdated(access.table_id))):
                    payments.replan(access.table_id)


def _rebuild(pk: int) -> bool:
    try:
        return summaries.save_summary(game_by_pk(pk))
    except _UNREADABLE as error:
        # One damaged game must not keep every table shut.
        logging.getLogger(__name__).error("Game %s cannot be read: %s", public_id(pk), error)
        return False


def check_everything() -> tuple[int, int, list[str]]:
    """Returns how many tables and games were checked, and each fault found."""
    faults, tables, games = damage(), every_table(), 0
    for access in tables:
        pks = game_pks(access.table_id)
        games += len(pks)
        for check in [
            *(partial(_game_faults, pk) for pk in pks),
            partial(_money_faults, access.table_id),
        ]:
            found = read_steadily(access.table_id, check)
            faults += [f"Table {quoted(access.name)}: {fault}" for fault in found]
    return len(tables), games, faults


def _game_faults(pk: int) -> list[str]:
    try:
        faults = list(_differences(pk))
    except _UNREADABLE as error:
        faults = [f"cannot be read ({error})"]
    return [f"game {public_id(pk)} {fault}." for fault in faults]


def _differences(pk: int) -> Iterator[str]:
    stored = game_by_pk(pk)
    summary, finished, version = summaries.stored_summary(pk)
    replayed = summaries.summary_of(stored)
    if 0 < version < summaries.VERSION:
        # An earlier release made it, and the next start replaces it.
        return
    if (summaries.read_summary(summary), finished) != (replayed, stored.game.state.finished):
        yield "has a summary that differs from its log"
    if summaries.stored_results(pk) != summaries.results_of(stored):
        yield "has results that differ from its log"
    if sum(seat.net for seat in replayed.seats):
        yield "has nets that do not add up to zero"


def _money_faults(table_id: int) -> list[str]:
    if sum(payments.balances(table_id).values()):
        return ["the balances do not add up to zero."]
    if not payments.plan_clears(table_id):
        return ["the suggested payments do not clear the balances."]
    return []
