"""Plays a log from its set-up. Every score, dealer and winner comes from here."""

from collections.abc import Sequence

from msgspec import Struct

from scorekeeper.engine.game.between_rounds import play_between_rounds
from scorekeeper.engine.game.entries import End, Entry, Result, Round
from scorekeeper.engine.game.rounds import showdown_of
from scorekeeper.engine.game.state import Setup, State, opening
from scorekeeper.engine.rules.settings import Rules
from scorekeeper.engine.scoring import scoring_of
from scorekeeper.engine.scoring.interface import Scoring
from scorekeeper.engine.scoring.outcome import Outcome
from scorekeeper.engine.scoring.scores import STILL_IN, Seat, Status
from scorekeeper.refusal import Refusal

MOST_ENTRIES = 5_000
# With undos and corrections.
MOST_WRITES = 20_000


class Step(Struct, frozen=True):
    entry: Entry
    before: State
    after: State
    # Rounds only.
    outcome: Outcome | None = None

    def who_became(self, status: Status) -> list[Seat]:
        """List who has that status after this entry, and did not before."""
        was = self.before.status
        return [seat for seat, now in self.after.status.items() if now == status != was.get(seat)]

    def gain(self, seat: Seat) -> int:
        return self.after.score.get(seat, 0) - self.before.score.get(seat, 0)


class Game(Struct, frozen=True):
    setup: Setup
    steps: tuple[Step, ...]
    state: State

    @property
    def rules(self) -> Rules:
        return self.setup.rules

    @property
    def scoring(self) -> Scoring:
        return scoring_of(self.setup.rules)

    def state_before(self, index: int) -> State:
        """Give the state before an entry. `index` counts from 1, and one past the log is now."""
        return self.steps[index - 1].before if index <= len(self.steps) else self.state


def replay(setup: Setup, log: Sequence[Entry], earlier: Game | None = None) -> Game:
    """Play a log from the start, reusing an `earlier` replay's steps as far as its log matches."""
    scoring, steps = scoring_of(setup.rules), []
    if earlier and earlier.setup == setup:
        for step, entry in zip(earlier.steps, log, strict=False):
            if step.entry is not entry:
                break
            steps.append(step)
    only_a_result = bool(log) and isinstance(log[0], Result)
    state = steps[-1].after if steps else opening(setup, only_a_result=only_a_result)
    for index in range(len(steps) + 1, len(log) + 1):
        steps.append(_play_at(index, state, setup, scoring, log[index - 1]))
        state = steps[-1].after
    return Game(setup, tuple(steps), state)


def check_length(entries: int, last: object = None) -> None:
    """Refuse a log that is too long. A full game can still be ended."""
    if entries - isinstance(last, End) > MOST_ENTRIES:
        raise Refusal("log_too_long", most=MOST_ENTRIES)


def _play_at(index: int, before: State, setup: Setup, scoring: Scoring, entry: Entry) -> Step:
    check_length(index, entry)
    try:
        if (
            isinstance(entry, Result)
            and entry.nets
            and not setup.cash
            and sum(entry.nets.values()) != 0
        ):
            raise Refusal("result_unbalanced", field="nets")
        return play(before, scoring, entry)
    except Refusal as refusal:
        refusal.entry = index
        raise


def play(before: State, scoring: Scoring, entry: Entry) -> Step:
    if before.finished:
        raise Refusal("game_over")
    state, outcome = before.copy(), None
    if isinstance(entry, Round):
        showdown = showdown_of(entry, before, scoring)
        outcome = (
            Outcome("drawn", showdown) if entry.drawn else scoring.score_round(state, showdown)
        )
        state.rounds += 1
        state.rounds_played += not entry.drawn
    else:
        play_between_rounds(state, scoring, entry)
    if state.status != before.status:
        state.note_departures(before)
    else:
        # Every state of a game stays in memory, so they share what has not changed.
        state.status = before.status
    if state.bought == before.bought:
        state.bought = before.bought
    stopped = state.ended_early or state.out_of_rounds(scoring.rules)
    if state.result:
        state.winners = tuple(seat for seat in state.status if seat in state.result.places[0])
    else:
        state.winners = scoring.leaders(state) if stopped else scoring.winners(state)
    if state.finished:
        state.dealer = None
    elif outcome or state.status[state.dealer or ""] not in STILL_IN:
        state.pass_the_deal()
    return Step(entry, before, state, outcome)
