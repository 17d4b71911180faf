"""Holds what is stored beside a game's log to a full replay of it."""

from collections.abc import Iterator

import msgspec

from scorekeeper.refusal import Refusal
from scorekeeper.store.games import summaries
from scorekeeper.store.games.log import game_by_pk, public_id

UNREADABLE = (Refusal, msgspec.DecodeError, KeyError)


def game_faults(pk: int) -> list[Refusal]:
    try:
        return list(_differences(pk))
    except Refusal as refusal:
        return [Refusal("game_unplayable", game=public_id(pk), reason=refusal)]
    except UNREADABLE as error:
        return [Refusal("game_unreadable", game=public_id(pk), detail=str(error))]


def _differences(pk: int) -> Iterator[Refusal]:
    stored = game_by_pk(pk)
    replayed, row = summaries.summarise(stored.game, stored.changes), stored.row
    if 0 < row.summary_version < summaries.VERSION:
        # An earlier release made it, and the next start replaces it.
        return
    summaries.read_summary(row.summary)
    columns = replayed.columns(stored.player_ids)
    if (
        columns != {name: getattr(row, name) for name in columns}
        or stored.placed != replayed.placed
    ):
        yield Refusal("summary_differs", game=stored.id)
    if row.fingerprint != stored.writes.fingerprint:
        yield Refusal("log_altered", game=stored.id)
    if summaries.stored_results(pk) != summaries.results_of(stored, replayed):
        yield Refusal("results_differ", game=stored.id)
    # A notebook's own figures need not add up. The rules allow that only in cash.
    noted = (result := stored.game.state.result) and result.nets
    if sum(seat.net for seat in replayed.summary.seats) != 0 and not noted:
        yield Refusal("nets_unbalanced", game=stored.id)
