"""Scoring for lives: who loses how many, and what happens at zero."""

from scorekeeper.refusal import Refusal
from scorekeeper.rules.outcome import Outcome
from scorekeeper.rules.settings import Rules
from scorekeeper.rules.showing import Showing
from scorekeeper.rules.state import State


def score_round(state: State, rules: Rules, showing: Showing) -> tuple[State, Outcome]:
    outcome = _losses(rules, showing)
    after = state.copy()
    _lose(after, rules, outcome.amounts)
    if not after.still_in:
        return state.copy(), Outcome("all_out", showing)
    return after, outcome


def penalise(state: State, rules: Rules, name: str, amount: int) -> None:
    _lose(state, rules, {name: amount})


def _losses(rules: Rules, showing: Showing) -> Outcome:
    knocker, lowest = showing.knocker, showing.lowest
    safe = showing.fire or (showing.blitz if rules.blitz == "others_pay" else ())
    if safe:
        owed = {
            name: rules.blitzed_knocker_loses if name == knocker else 1
            for name in showing.players
            if name not in safe
        }
        return Outcome("fire" if showing.fire else "blitz", showing, owed)
    if not lowest:
        raise Refusal(
            "Say who was lowest too: here a 31 costs only the lowest hand."
            if showing.blitz
            else "Say who had the lowest hand."
        )
    if knocker is None or knocker not in lowest:
        return Outcome("lowest", showing, dict.fromkeys(lowest, 1))
    if len(lowest) == 1:
        return Outcome("knocker_lowest", showing, {knocker: rules.knocker_loses})
    owed = dict.fromkeys(lowest, rules.tied_others_lose) | {knocker: rules.tied_knocker_loses}
    return Outcome("knocker_tied", showing, {name: n for name, n in owed.items() if n})


def _lose(state: State, rules: Rules, owed: dict[str, int]) -> None:
    county_open = state.county_open
    for name, amount in owed.items():
        paid_in_full = amount <= state.score[name]
        state.pay(name, amount)
        if state.score[name] == 0:
            state.status[name] = "county" if county_open and paid_in_full else "out"
            if rules.county == "first":
                state.county_open = False
