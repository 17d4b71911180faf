"""Scoring for a pot: antes in, and the best hand takes them."""

from scorekeeper.refusal import Refusal
from scorekeeper.rules.outcome import Outcome
from scorekeeper.rules.settings import Rules
from scorekeeper.rules.showing import Showing
from scorekeeper.rules.state import State


def score_round(state: State, rules: Rules, showing: Showing) -> tuple[State, Outcome]:
    if not showing.highest:
        raise Refusal("Say who won the pot with the highest hand.")
    after, ante = state.copy(), state.ante or rules.ante
    for name in showing.players:
        bonus = rules.blitz_bonus if showing.blitz and name not in showing.blitz else 0
        after.pay(name, ante + bonus)
    share, after.pot = divmod(after.pot, len(showing.highest))
    for name in showing.highest:
        after.score[name] += share
    for name in showing.players:
        if after.score[name] == 0:
            after.status[name] = "out"
            after.ante = ante * 2 if rules.ante_doubles else ante
    return after, Outcome("pot", showing, dict.fromkeys(showing.highest, share))


def penalise(state: State, rules: Rules, name: str, amount: int) -> None:
    state.pay(name, amount)
    if state.score[name] == 0:
        state.status[name] = "out"
