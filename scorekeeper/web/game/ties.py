"""Adding someone who was tied to the round that has just been recorded."""

from typing import NamedTuple

from scorekeeper.engine.game.changes import Amendment, Change, Correct, Insert
from scorekeeper.engine.game.entries import Entry, Round
from scorekeeper.engine.game.history import History, fold
from scorekeeper.engine.game.telling import RESULT_LISTS, with_one_more
from scorekeeper.engine.scoring.scores import Seat
from scorekeeper.refusal import Refusal
from scorekeeper.store.games.log import StoredGame


class Tie(NamedTuple):
    field: str
    # Who could join that list.
    seats: list[Seat]


def possible_ties(stored: StoredGame) -> list[Tie]:
    """List who could still be added to the last round as tied, and in which of its lists."""
    step = stored.game.steps[-1] if stored.game.steps else None
    if not (step and step.outcome and isinstance(step.entry, Round)):
        return []
    lists = {field: seats for field in RESULT_LISTS if (seats := getattr(step.entry, field))}
    named = {seat for seats in lists.values() for seat in seats}
    others = [seat for seat in step.outcome.showdown.players if seat not in named]
    return [Tie(field, others) for field in reversed(lists)] if others else []


def tie_added(stored: StoredGame, tap: str) -> Correct:
    """Build the correction that adds a tied player, such as lowest:Cat, to the last round."""
    field, _, name = tap.partition(":")
    if field not in [tie.field for tie in possible_ties(stored)]:
        raise Refusal("no_round_to_tie")
    last = stored.seating.named(stored.game.steps[-1].entry)
    assert isinstance(last, Round)
    return Correct(len(stored.game.steps), with_one_more(last, field, name))


def with_ties_in_their_rounds(history: History) -> History:
    """Retell a history as if each tie added straight after a round had been part of that round.

    Such a tie is stored as a correction, but it put nothing right, so the sheet must not mark it.
    """
    made: list[Change] = []
    length = 0
    for change in history.made:
        if made and (tied := _round_with_tie(made[-1], change, length)):
            made[-1] = tied
        else:
            made.append(change)
            length = _length_after(change, length)
    return history if len(made) == len(history.made) else fold(history.first_setup, made)


def _round_with_tie(last: Change, change: Change, length: int) -> Round | None:
    """Give the round as a change leaves it, if all that it does is add one tied player to it."""
    if not (isinstance(last, Round) and isinstance(change, Correct)):
        return None
    for field in RESULT_LISTS:
        for seat in getattr(change.entry, field, ())[1:][-1:]:
            if change == Correct(length, tied := with_one_more(last, field, seat)):
                return tied
    return None


def _length_after(change: Change, length: int) -> int:
    """Count the log's entries after a change, given how many there were."""
    if isinstance(change, Amendment) and change.drop_from:
        return change.drop_from - 1
    removes = isinstance(change, Correct) and change.entry is None
    return length + isinstance(change, Entry | Insert) - removes
