"""Folds every write to a game, undos and corrections included, into the log as it now stands."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.engine.game.changes import (
    Amendment,
    Away,
    Change,
    Correct,
    Insert,
    Redo,
    Resetup,
    Undo,
)
from scorekeeper.engine.game.entries import Entry, Leave, Round
from scorekeeper.engine.game.handovers import Handovers
from scorekeeper.engine.game.replay import Game, check_length, play, replay
from scorekeeper.engine.game.state import Setup, State
from scorekeeper.engine.rules.settings import MOST_SEATS, overridden
from scorekeeper.engine.scoring.scores import Seats
from scorekeeper.refusal import Refusal


class History(Struct):
    """A game's writes, folded into its log. It never changes, so requests may share one."""

    first_setup: Setup
    setup: Setup
    log: list[Entry] = []
    # Beside each entry: "", "corrected" or "added".
    marks: list[str] = []
    # What undo would take back, and what redo would make again, are last in these.
    made: list[Change] = []
    undone: list[Change] = []
    latest: Change | None = None
    away: Seats = ()

    def after(self, changes: Iterable[Change]) -> "History":
        """Fold further writes in. Only an undo or a handover goes over the earlier ones again."""
        made, undone, latest = self.made.copy(), self.undone.copy(), self.latest
        standing = len(made)
        for latest in changes:
            if isinstance(latest, Undo):
                if not made:
                    raise Refusal("nothing_to_undo")
                undone.append(made.pop())
                standing = min(standing, len(made))
            elif isinstance(latest, Redo):
                if not undone:
                    raise Refusal("nothing_to_redo")
                made.append(undone.pop())
            else:
                made.append(latest)
                undone.clear()
        start, new = self, made[standing:]
        if standing < len(self.made) or _hands_over(new):
            start, new = History(self.first_setup, self.first_setup), made
        log, marks = start.log.copy(), start.marks.copy()
        history = replace(start, log=log, marks=marks, made=made, undone=undone, latest=latest)
        handovers = Handovers(needed=_hands_over(new))
        for change in new:
            _make(history, change, handovers)
        handovers.respell(log)
        return history

    def replayed(self, earlier: Game | None = None) -> Game:
        if earlier and earlier.state.result and not self.log:
            seated, most = len(self.setup.players), self.setup.rules.most_seats
            if not 2 <= seated <= most:
                raise Refusal("result_needed")
        game = replay(self.setup, self.log, earlier)
        if isinstance(self.latest, Away):
            # Refused for whatever the next round would be.
            play(game.state, game.scoring, Round(drawn=True, away=self.latest.players))
        return game

    def sitting_out(self, state: State) -> Seats:
        """List who sits out the next round: nobody, if it could not be played without them."""
        away = tuple(seat for seat in state.still_in if seat in self.away)
        return away if len(state.still_in) - len(away) >= 2 else ()


def without(entry: Round, seats: Seats) -> Round:
    return replace(entry, away=(*entry.away, *seats))


def fold(setup: Setup, changes: Iterable[Change]) -> History:
    return History(setup, setup).after(changes)


def _hands_over(changes: list[Change]) -> bool:
    return any(getattr(change, "really", None) for change in changes)


def _make(history: History, change: Change, handovers: Handovers) -> None:
    log = history.log
    if isinstance(change, Amendment):
        _amend(history, change, handovers)
    elif isinstance(change, Away):
        history.away = change.players
    elif not isinstance(change, Undo | Redo):
        if history.away and isinstance(change, Round):
            # Whoever plays a round has been dealt in.
            history.away = tuple(seat for seat in history.away if seat in change.away)
        elif isinstance(change, Leave):
            # Should they come back, it is to play.
            history.away = tuple(seat for seat in history.away if seat != change.player)
        log.append(handovers.put_down(change))
        history.marks.append("")
    check_length(len(log), log[-1] if log else None)


def _amend(history: History, change: Amendment, handovers: Handovers) -> None:
    log, marks = history.log, history.marks
    if not isinstance(change, Insert) and change.really:
        history.setup = handovers.hand_over(history.setup, change.really)
        history.away = tuple(change.really.get(seat, seat) for seat in history.away)
    if isinstance(change, Resetup):
        history.setup = _set_up_again(history.setup, change)
    elif not 1 <= change.index <= len(log) + isinstance(change, Insert):
        raise Refusal("no_entry", given=change.index, count=len(log))
    else:
        place = change.index - 1
        if isinstance(change, Correct):
            handovers.strike(log[place : place + 1])
            del log[place], marks[place]
        if change.entry is not None:
            log.insert(place, handovers.put_down(change.entry))
            marks.insert(place, "corrected" if isinstance(change, Correct) else "added")
    for absence in change.sit_out:
        played = log[absence.index - 1] if 1 <= absence.index <= len(log) else None
        if not isinstance(played, Round):
            raise Refusal("no_round_to_sit_out", given=absence.index)
        if not 1 <= len(absence.players) <= MOST_SEATS:
            raise Refusal("absence_size", most=MOST_SEATS)
        log[absence.index - 1], marks[absence.index - 1] = (
            without(played, tuple(map(handovers.stand_in, absence.players))),
            "corrected",
        )
    if change.drop_from:
        handovers.strike(log[change.drop_from - 1 :])
        del log[change.drop_from - 1 :], marks[change.drop_from - 1 :]


def _set_up_again(setup: Setup, change: Resetup) -> Setup:
    if change == Resetup(note=change.note):
        raise Refusal("empty_setup")
    players = setup.players if change.players is None else change.players
    same_dealer = setup.dealer if setup.dealer in players or not players else players[0]
    return replace(
        setup,
        rules=overridden(setup.rules, change.rules or {}),
        players=players,
        dealer=change.dealer or same_dealer,
        cash=setup.cash if change.cash is None else change.cash,
    )
