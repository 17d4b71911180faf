"""Plays a log from its set-up. Every score, dealer and winner comes from here."""

from collections.abc import Iterable

from msgspec import Struct

from scorekeeper.refusal import Refusal
from scorekeeper.rules import between, lives, points, pot
from scorekeeper.rules.entries import Bet, Dealer, End, Entry, Join, Leave, Penalty, Rebuy, Round
from scorekeeper.rules.outcome import Outcome
from scorekeeper.rules.settings import Rules
from scorekeeper.rules.showing import showing_of
from scorekeeper.rules.state import STILL_IN, Setup, State, opening

MOST_ENTRIES = 5_000
_SCORE_ROUND = {"lives": lives.score_round, "pot": pot.score_round, "points": points.score_round}
_PENALISE = {"lives": lives.penalise, "pot": pot.penalise, "points": points.penalise}


class Step(Struct, frozen=True):
    entry: Entry
    before: State
    after: State
    # Rounds only.
    outcome: Outcome | None = None

    def now(self, status: str) -> list[str]:
        """Who has that status after this entry, and did not before."""
        was = self.before.status
        return [name for name, now in self.after.status.items() if now == status != was.get(name)]

    @property
    def short(self) -> bool:
        """In a round for lives, whether anyone owed more than they held."""
        owed = self.outcome.amounts if self.outcome else {}
        return any(amount > self.before.score[name] for name, amount in owed.items())


class Game(Struct, frozen=True):
    setup: Setup
    steps: tuple[Step, ...]
    state: State

    @property
    def rules(self) -> Rules:
        return self.setup.rules

    def state_before(self, index: int) -> State:
        """`index` counts from 1, and one past the log's end is now."""
        return self.steps[index - 1].before if index <= len(self.steps) else self.state


def replay(setup: Setup, log: Iterable[Entry]) -> Game:
    state = opening(setup)
    steps: list[Step] = []
    for index, entry in enumerate(log, 1):
        check_length(index)
        try:
            steps.append(play(state, setup.rules, entry))
        except Refusal as refusal:
            raise Refusal(refusal.reason, entry=index, field=refusal.field) from None
        state = steps[-1].after
    return Game(setup, tuple(steps), state)


def check_length(entries: int) -> None:
    if entries > MOST_ENTRIES:
        raise Refusal(f"A game holds at most {MOST_ENTRIES:,} entries.")


def play(before: State, rules: Rules, entry: Entry) -> Step:
    if before.finished:
        raise Refusal("The game is over, and takes no more entries.")
    outcome = None
    if isinstance(entry, Round):
        showing = showing_of(entry, before, rules)
        if entry.drawn:
            state, outcome = before.copy(), Outcome("drawn", showing)
        else:
            state, outcome = _SCORE_ROUND[rules.scoring](before, rules, showing)
        state.rounds += 1
    else:
        state = before.copy()
        _between_rounds(state, rules, entry)
    state.winners = _winners(state, rules)
    if state.finished:
        state.dealer = None
    elif outcome or state.status.get(state.dealer or "") not in STILL_IN:
        state.pass_the_deal()
    return Step(entry, before, state, outcome)


def _between_rounds(state: State, rules: Rules, entry: Entry) -> None:
    match entry:
        case Join():
            between.join(state, rules, entry)
        case Rebuy():
            between.rebuy(state, rules, entry)
        case Leave():
            between.leave(state, rules, entry)
        case Bet():
            between.bet(state, rules, entry)
        case Penalty():
            state.check_in(entry.player, "take a penalty")
            _PENALISE[rules.scoring](state, rules, entry.player, entry.amount)
        case Dealer():
            state.check_in(entry.player, "deal")
            state.dealer = entry.player
        case End():
            state.ended_early = True


def _winners(state: State, rules: Rules) -> tuple[str, ...]:
    still_in = state.still_in
    if len(still_in) == 1:
        return tuple(still_in)
    if not state.ended_early and rules.scoring != "points":
        return ()
    standing = {
        name: state.score[name] - (state.bought[name] if rules.scoring == "pot" else 0)
        for name in still_in
    }
    best = max(standing.values())
    leaders = tuple(name for name in still_in if standing[name] == best)
    return leaders if state.ended_early or (len(leaders) == 1 and best >= rules.target) else ()
