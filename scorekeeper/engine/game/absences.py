"""When a correction brings someone back, the later rounds that were played without them."""

from scorekeeper.engine.game.changes import Absence, Amendment, Insert, Resetup
from scorekeeper.engine.game.entries import Join, Rebuy, Round
from scorekeeper.engine.game.history import History, without
from scorekeeper.engine.game.replay import Game, play
from scorekeeper.engine.game.state import State, opening
from scorekeeper.engine.scoring import scoring_of
from scorekeeper.engine.scoring.scores import STILL_IN, Seats
from scorekeeper.refusal import Refusal


def absences(before: Game, change: Amendment, after: History) -> tuple[Absence, ...]:
    """Find who was not dealt into each round that comes after a correction.

    It stops at the first entry that is impossible even so.
    """
    if not any(isinstance(entry, Round) for entry in after.log):
        return ()
    state, scoring = opening(after.setup), scoring_of(after.setup.rules)
    shift = len(before.steps) - len(after.log)
    first = 1 if isinstance(change, Resetup) else change.index + (change.entry is not None)
    # Whoever's way back in was missed on the sheet did play, and a handover renames the seats.
    missed = isinstance(change, Insert) and isinstance(change.entry, Join | Rebuy)
    comparable = not (missed or getattr(change, "really", None))
    found: list[Absence] = []
    for index, entry in enumerate(after.log, 1):
        absent: Seats = ()
        if index >= first and isinstance(entry, Round):
            then = before.state_before(index + shift) if comparable else state
            absent = _absent(entry, state, then)
            entry = without(entry, absent)
        try:
            state = play(state, scoring, entry).after
        except Refusal:
            break
        if absent:
            found.append(Absence(index, absent))
    return tuple(found)


def _absent(entry: Round, state: State, then: State) -> Seats:
    """List those who would now play a round, but showed no hand in it, or were gone by `then`."""
    playing = [seat for seat in state.still_in if seat not in entry.away]
    if entry.hands:
        return tuple(seat for seat in playing if seat not in entry.hands)
    return tuple(seat for seat in playing if then.status.get(seat, "in") not in STILL_IN)
