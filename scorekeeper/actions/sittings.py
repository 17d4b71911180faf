"""Which night a game belongs to: the one on which it was last played, not last put right."""

from scorekeeper.clock import NIGHT_GAP
from scorekeeper.copies.games import fact_name
from scorekeeper.copies.merge import GAME, Key
from scorekeeper.engine.game.changes import Change
from scorekeeper.engine.game.entries import Entry, Round
from scorekeeper.engine.game.history import fold
from scorekeeper.refusal import Refusal
from scorekeeper.store import items
from scorekeeper.store.games.log import StoredGame


def keep_time(stored: StoredGame, change: Change, at: int) -> None:
    """Update a game's sitting for a change just appended, which was played `at` that time."""
    if isinstance(change, Entry) and at > stored.played_until:
        if at - stored.played_until <= NIGHT_GAP:
            stored.played_until = at
        elif at - stored.written_at > NIGHT_GAP or _plays_on(stored, change, at):
            stored.started_at = stored.played_until = at
            no_date = {fact_name(stored.origin, stored.id, "date"): 0}
            items.set_facts(stored.table_id, Key(GAME, stored.origin), no_date)
    stored.written_at = max(stored.written_at, at)


def _plays_on(stored: StoredGame, entry: Entry, at: int) -> bool:
    """Whether an entry takes up again a game that was imported or corrected tonight.

    One that was over is only being put right, until it has more rounds than it had.
    """
    tonight = (
        place
        for place, (change, written) in enumerate(
            zip(stored.changes, stored.writes.times, strict=True)
        )
        if at - written <= NIGHT_GAP and not isinstance(change, Entry)
    )
    if (first := next(tonight, None)) is None:
        return True
    before = fold(stored.first_setup, stored.changes[:first])
    try:
        was = before.replayed().state
    except Refusal:
        # A file's history is only checked as it stands at its end.
        return True
    return not was.finished or (isinstance(entry, Round) and stored.game.state.rounds > was.rounds)
