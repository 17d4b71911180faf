"""Scoring for points: every player takes a place, and every place has its points."""

from scorekeeper.refusal import Refusal
from scorekeeper.rules.outcome import Outcome
from scorekeeper.rules.settings import Rules
from scorekeeper.rules.showing import Showing
from scorekeeper.rules.state import State


def score_round(state: State, rules: Rules, showing: Showing) -> tuple[State, Outcome]:
    if not showing.highest:
        raise Refusal("Say who had the highest hand.")
    if not showing.lowest:
        raise Refusal("Say who had the lowest hand too.")
    after = state.copy()
    places = {name: _place(name, showing) for name in showing.players}
    scored: dict[str, int] = {}
    for name, place in places.items():
        knocked = name == showing.knocker and place != "blitz"
        scored[name] = getattr(rules.knocker_points if knocked else rules.points, place)
        after.score[name] += scored[name]
    return after, Outcome("points", showing, scored, places)


def penalise(state: State, rules: Rules, name: str, amount: int) -> None:
    state.score[name] = max(0, state.score[name] - amount)


def _place(name: str, showing: Showing) -> str:
    if name in showing.blitz:
        return "blitz"
    if name in showing.highest:
        return "highest"
    return "lowest" if showing.lowest == (name,) else "middle"
