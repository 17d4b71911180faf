"""What a game is worth to each seat, in whole cents."""

from msgspec import Struct

from scorekeeper.engine.game.entries import Bet
from scorekeeper.engine.game.places import places_in
from scorekeeper.engine.game.replay import Game
from scorekeeper.engine.game.state import State
from scorekeeper.engine.money.prizes import prizes
from scorekeeper.engine.scoring.interface import Scoring
from scorekeeper.engine.scoring.scores import Seat


class Payout(Struct, frozen=True):
    remaining: int
    share: int
    bought: int
    stake: int
    bets: int
    buy_in: int = 0
    prize: int = 0
    # A result's own figure, which comes with no other.
    given: int = 0

    @property
    def gain(self) -> int:
        """Count the tokens won, or below zero lost."""
        return self.remaining + self.share - self.bought

    @property
    def net(self) -> int:
        return self.gain * self.stake + self.bets + self.prize - self.buy_in + self.given

    @property
    def taken(self) -> int:
        """Give the cents to pick up, when the tokens and the buy-in were paid for in cash."""
        return (self.remaining + self.share) * self.stake + self.prize


def payouts(state: State, scoring: Scoring) -> dict[Seat, Payout]:
    """Work out what each seat wins or loses. Before the end, no pot, prize or bet counts."""
    remaining, pot = state.score, state.pot
    if state.result and (nets := state.result.nets) is not None:
        return {seat: Payout(0, 0, 0, 0, 0, given=nets.get(seat, 0)) for seat in state.status}
    if state.result and scoring.winners_take_all:
        remaining, pot = dict.fromkeys(remaining, 0), pot + sum(remaining.values())
    elif state.result:
        remaining, pot = state.bought, 0
    shares: dict[Seat, int] = {}
    won: dict[Seat, int] = {}
    buy_in = scoring.rules.buy_in
    bets = dict.fromkeys(state.status, 0)
    if state.finished:
        each, odd = divmod(pot, len(state.winners))
        shares = {seat: each + (place < odd) for place, seat in enumerate(state.winners)}
        if buy_in:
            won = prizes(places_in(state, scoring), buy_in, scoring.rules.prizes)
        for bet in state.bets:
            bets[bet.player] += bet_result(bet, state)
            bets[bet.taker] -= bet_result(bet, state)
    return {
        seat: Payout(
            remaining[seat],
            shares.get(seat, 0),
            state.bought[seat],
            scoring.stake,
            bets[seat],
            buy_in,
            won.get(seat, 0),
        )
        for seat in state.status
    }


def bet_result(bet: Bet, state: State) -> int:
    """Give what the backer wins (or, below zero, loses) in a finished game."""
    if state.ended_early:
        return 0
    return bet.against if bet.on in state.winners else -bet.amount


def debts(game: Game) -> dict[Seat, int]:
    """Give what the game adds to each balance: nothing if it is unfinished, or was paid in cash."""
    if not game.state.finished or game.setup.cash:
        return {}
    return {seat: one.net for seat, one in payouts(game.state, game.scoring).items() if one.net}
