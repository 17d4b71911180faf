"""What happens between rounds: comings, goings, rebuys and side bets."""

from typing import TypeVar

from scorekeeper.phrases import isolated, quoted
from scorekeeper.refusal import Refusal
from scorekeeper.rules.entries import Bet, Join, Leave, Rebuy
from scorekeeper.rules.settings import MOST_LIVES, MOST_TOKENS, Rules
from scorekeeper.rules.state import State

V = TypeVar("V")
JOINING_RANGE = {
    "lives": (1, MOST_LIVES, "lives"),
    "pot": (1, MOST_TOKENS, "chips"),
    "points": (0, MOST_TOKENS, "points"),
}


def joining_score(state: State, rules: Rules) -> int:
    if rules.scoring == "pot":
        return rules.chips
    fewest = min(state.score[name] for name in state.still_in)
    return max(fewest, JOINING_RANGE[rules.scoring][0])


def join(state: State, rules: Rules, entry: Join) -> None:
    if entry.player in state.status:
        raise Refusal(f"{isolated(entry.player)} already has a seat in this game.", field="player")
    if len(state.status) >= rules.most_seats:
        raise Refusal(f"All {rules.most_seats} seats of this game are taken.")
    after = list(state.status)[-1] if entry.after is None else entry.after
    state.check_seated(after)
    low, high, unit = JOINING_RANGE[rules.scoring]
    if entry.score is not None and not low <= entry.score <= high:
        raise Refusal(
            f"A player joins with {low} to {high:,} {unit}, not {quoted(entry.score)}.",
            field="score",
        )
    score = joining_score(state, rules) if entry.score is None else entry.score
    state.score = _seated(state.score, after, entry.player, score)
    state.bought = _seated(state.bought, after, entry.player, score)
    state.status = _seated(state.status, after, entry.player, "in")


def rebuy(state: State, rules: Rules, entry: Rebuy) -> None:
    if rules.scoring != "pot" or not rules.rebuys:
        raise Refusal("This game is played without rebuys.")
    state.check_seated(entry.player)
    if state.status[entry.player] == "left":
        raise Refusal(f"{isolated(entry.player)} has left, and so cannot buy more chips.")
    amount = entry.amount or rules.chips
    state.score[entry.player] += amount
    state.bought[entry.player] += amount
    state.status[entry.player] = "in"


def leave(state: State, rules: Rules, entry: Leave) -> None:
    state.check_in(entry.player, "leave")
    if rules.scoring == "lives":
        state.pay(entry.player, state.score[entry.player])
    state.status[entry.player] = "left"


def bet(state: State, rules: Rules, entry: Bet) -> None:
    if not rules.side_bets:
        raise Refusal("This game is played without side bets.")
    state.check_seated(entry.player)
    state.check_seated(entry.taker)
    if entry.player == entry.taker:
        raise Refusal("A bet is between two different players.", field="taker")
    state.check_in(entry.on, "be backed to win")
    state.bets += (entry,)


def _seated(seats: dict[str, V], after: str, name: str, value: V) -> dict[str, V]:
    order = list(seats.items())
    order.insert(list(seats).index(after) + 1, (name, value))
    return dict(order)
