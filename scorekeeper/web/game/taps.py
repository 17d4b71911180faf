"""The board's buttons, one tap at a time, for a browser that runs no script.

static/game/board/taps.js does the same on the phone itself, so that a round needs no connection.
"""

from werkzeug.datastructures import MultiDict

from scorekeeper.engine.game.telling import RESULT_LISTS, complete_round_sizes
from scorekeeper.store.games.log import StoredGame
from scorekeeper.web.game.round_form import Taps

# What the shared bar has armed: which rare hand the next name had, and whether two tied.
_ARMED = ("rare", "tie")
PENDING = ("knocker", *RESULT_LISTS, *_ARMED)


def after_tap(before: Taps, tap: str) -> Taps:
    """Add a tap, such as lowest:Bob, to those so far. The same tap again takes it back."""
    field, _, value = tap.partition(":")
    taps, result = pending(before), field in RESULT_LISTS
    again, wanted = (field, value) in taps, 2 if "tie" in before else 1
    rivals = RESULT_LISTS if result else (field,)
    taps = [(one, name) for one, name in taps if name != value or one not in rivals]
    if not again:
        if not result or _taps_in(taps, field) >= wanted:
            taps = [pair for pair in taps if pair[0] != field]
        taps.append((field, value))
    if result and _taps_in(taps, field) == wanted:
        taps = [pair for pair in taps if pair[0] not in _ARMED]
    others = [pair for pair in before.items(multi=True) if pair[0] not in PENDING]
    return MultiDict(others + [pair for pair in taps if pair[0] in PENDING])


def is_whole(taps: Taps, stored: StoredGame) -> bool:
    sizes = tuple(len(taps.getlist(field)) for field in RESULT_LISTS)
    return not taps.keys() & set(_ARMED) and sizes in complete_sizes(stored)


def complete_sizes(stored: StoredGame) -> frozenset[tuple[int, ...]]:
    state = stored.game.state
    if state.finished:
        return frozenset()
    playing = len(state.still_in) - len(stored.history.sitting_out(state))
    return complete_round_sizes(stored.game.rules, playing)


def pending(taps: Taps) -> list[tuple[str, str]]:
    """List the taps that have been made towards the next round."""
    return [(field, value) for field in PENDING for value in taps.getlist(field)]


def still_possible(taps: Taps, stored: StoredGame) -> Taps:
    """Drop the taps about anyone who has since left, gone out or begun to sit out."""
    state = stored.game.state
    away = stored.history.sitting_out(state)
    playing = {stored.names[seat] for seat in state.still_in if seat not in away}
    return MultiDict(
        (field, value) for field, value in pending(taps) if field in _ARMED or value in playing
    )


def _taps_in(taps: list[tuple[str, str]], field: str) -> int:
    return sum(one == field for one, _ in taps)
