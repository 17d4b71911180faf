"""What a game is worth to each player, in whole cents."""

from msgspec import Struct

from scorekeeper.rules.entries import Bet
from scorekeeper.rules.replay import Game
from scorekeeper.rules.settings import Rules
from scorekeeper.rules.state import State


class Payout(Struct, frozen=True):
    held: int
    share: int
    bought: int
    stake: int
    bets: int

    @property
    def net(self) -> int:
        return (self.held + self.share - self.bought) * self.stake + self.bets

    @property
    def taken(self) -> int:
        """What the player picks up, when the tokens were paid for in cash."""
        return (self.held + self.share) * self.stake


def payouts(state: State, rules: Rules) -> dict[str, Payout]:
    """Before the end, this is what each would get with no share of the pot and no bet decided."""
    shares: dict[str, int] = {}
    bets = dict.fromkeys(state.status, 0)
    if state.finished:
        each, odd = divmod(state.pot, len(state.winners))
        shares = {name: each + (place < odd) for place, name in enumerate(state.winners)}
        for bet in state.bets:
            bets[bet.player] += bet_result(bet, state)
            bets[bet.taker] -= bet_result(bet, state)
    return {
        name: Payout(held, shares.get(name, 0), state.bought[name], rules.stake, bets[name])
        for name, held in state.score.items()
    }


def bet_result(bet: Bet, state: State) -> int:
    """What the backer wins (or, below zero, loses) in a finished game."""
    if state.ended_early:
        return 0
    return bet.against if bet.on in state.winners else -bet.amount


def debts(game: Game) -> dict[str, int]:
    """What the game adds to each balance: nothing if it is unfinished, or was paid in cash."""
    if not game.state.finished or game.setup.cash:
        return {}
    return {name: one.net for name, one in payouts(game.state, game.rules).items() if one.net}
