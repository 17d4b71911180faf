"""What happens between rounds: comings, goings, rebuys, penalties, side bets and endings."""

from typing import TypeVar

from scorekeeper.engine.game.entries import (
    Bet,
    Dealer,
    End,
    Entry,
    Join,
    Leave,
    Penalty,
    Rebuy,
    Result,
)
from scorekeeper.engine.game.state import State
from scorekeeper.engine.scoring.interface import Scoring
from scorekeeper.engine.scoring.scores import Seat
from scorekeeper.refusal import Refusal

V = TypeVar("V")


def play_between_rounds(state: State, scoring: Scoring, entry: Entry) -> None:
    match entry:
        case Join():
            _join(state, scoring, entry)
        case Rebuy():
            _rebuy(state, scoring, entry)
        case Bet():
            _bet(state, scoring, entry)
        case Leave():
            state.check_in(entry.player, "leave")
            scoring.leave(state, entry.player)
        case Penalty():
            state.check_in(entry.player, "penalty")
            scoring.penalise(state, entry.player, entry.amount)
        case Dealer():
            state.check_in(entry.player, "deal")
            state.dealer = entry.player
        case End():
            state.ended_early = True
        case Result():
            _result(state, entry)


def _join(state: State, scoring: Scoring, entry: Join) -> None:
    returning = state.status.get(entry.player) == "left"
    if entry.player in state.status and not returning:
        raise Refusal("already_seated", field="player", seat=entry.player)
    if len(state.status) >= scoring.rules.most_seats and not returning:
        raise Refusal("seats_taken", most=scoring.rules.most_seats)
    after = list(state.status)[-1] if entry.after is None else entry.after
    state.check_seated(after)
    low, high = scoring.joining_range
    if entry.score is not None and not low <= entry.score <= high:
        raise Refusal(
            "joining_score", field="score", scoring=scoring, low=low, high=high, given=entry.score
        )
    score = scoring.joining_score(state) if entry.score is None else entry.score
    if returning:
        if scoring.returns_empty_handed:
            state.score[entry.player] = score
            state.bought[entry.player] += score
        state.status[entry.player] = "in"
        return
    state.score = _with_seat(state.score, after, entry.player, score)
    state.bought = _with_seat(state.bought, after, entry.player, score)
    state.status = _with_seat(state.status, after, entry.player, "in")


def _rebuy(state: State, scoring: Scoring, entry: Rebuy) -> None:
    if not scoring.usual_rebuy:
        raise Refusal("no_rebuys")
    state.check_seated(entry.player)
    if state.status[entry.player] == "left":
        raise Refusal("rebuy_after_leaving", seat=entry.player)
    amount, most = entry.amount or scoring.usual_rebuy, scoring.most_after_a_rebuy
    if most and state.score[entry.player] + amount > most:
        raise Refusal("too_many_lives", field="amount", seat=entry.player, most=most)
    state.score[entry.player] += amount
    state.bought[entry.player] += amount
    state.status[entry.player] = "in"


def _bet(state: State, scoring: Scoring, entry: Bet) -> None:
    if not scoring.rules.side_bets:
        raise Refusal("no_side_bets")
    state.check_seated(entry.player)
    state.check_seated(entry.taker)
    if entry.player == entry.taker:
        raise Refusal("bet_with_oneself", field="taker")
    state.check_in(entry.on, "be_backed")
    state.add_bet(entry)


def _result(state: State, entry: Result) -> None:
    if state.rounds:
        raise Refusal("result_after_rounds")
    if not (entry.places and all(entry.places)):
        raise Refusal("place_empty", field="places")
    placed: set[Seat] = set()
    for seat in (seat for tied in entry.places for seat in tied):
        state.check_seated(seat)
        if seat in placed:
            raise Refusal("placed_twice", field="places", seat=seat)
        placed.add(seat)
    for seat in entry.nets or ():
        state.check_seated(seat)
    state.result = entry


def _with_seat(seats: dict[Seat, V], after: Seat, seat: Seat, value: V) -> dict[Seat, V]:
    order = list(seats.items())
    order.insert(list(seats).index(after) + 1, (seat, value))
    return dict(order)
