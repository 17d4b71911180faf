"""Should I knock? The one way into this package."""

from collections import Counter
from itertools import accumulate, pairwise
from typing import NamedTuple

from scorekeeper.engine.advice.outlook import outlook_of
from scorekeeper.engine.advice.plan import plan_for
from scorekeeper.engine.advice.stakes import SHOWN
from scorekeeper.engine.advice.table import turn_of
from scorekeeper.engine.cards.deck import HAND_SIZE, Cards
from scorekeeper.engine.cards.odds import draws
from scorekeeper.engine.cards.ranking import worth_of
from scorekeeper.engine.cards.swaps import best_swap
from scorekeeper.engine.rules.presets import Preset
from scorekeeper.engine.rules.settings import Rules
from scorekeeper.engine.scoring import scoring_of

# Closer than this, in the scoring's own units, is no reason to wait.
_NO_DIFFERENCE = 1e-6


class Advice(NamedTuple):
    # If you knock, the chances that nobody ends below you, and that nobody ends above you.
    lowest: float
    highest: float
    knock: bool


class Adviser:
    """For one game that has a knock, under one set of rules, and a number of players."""

    def __init__(self, preset: Preset, rules: Rules, players: int) -> None:
        self._rules, self._players, self._turn = rules, players, turn_of(preset, rules)
        self._ranking = rules.hand_ranking
        self._outlook = outlook_of(self._ranking, self._turn)
        self._plan = plan_for(scoring_of(rules), self._ranking, self._turn, players)

    def advise(self, hand: Cards, turns: int, widow: Cards = ()) -> Advice:
        """Everyone else has had `turns`. `widow` is what you can see to swap with."""
        worth, outlook = worth_of(hand, self._ranking), self._outlook
        level, (knocking, waiting) = outlook.level(worth.strength), self._plan[turns]
        by_waiting = below = 0.0
        for reached, at_most in self._next_turn(hand, level, turns, widow):
            by_waiting, below = by_waiting + (at_most - below) * waiting[reached], at_most
        knock = worth.category in SHOWN or knocking[level] > by_waiting - _NO_DIFFERENCE
        return Advice(*outlook.chances(level, self._players, turns), knock)

    def _next_turn(
        self, hand: Cards, level: int, turns: int, widow: Cards
    ) -> list[tuple[int, float]]:
        """The levels that a turn can end on, rising, each with the chance of that or less."""
        outlook, turn = self._outlook, self._turn
        if widow:
            swap = best_swap(hand, widow, self._rules.exchange, self._ranking)
            if swap.take or turn != "stock":
                return [(outlook.level(swap.worth.strength), 1.0)]
        elif turn in ("any", "own_widow"):
            # Here the cards that you cannot see count for more than the shape of your hand.
            return list(enumerate(outlook.step(turns)))[level:]
        one_card = self._one_card(hand, level, widow)
        if widow:
            return list(one_card.items())
        if turn == "stock":
            # A discard that helps is taken, and only otherwise is a card drawn.
            miss = one_card[level]
            return [(to, chance - miss + miss * chance) for to, chance in one_card.items()]
        if turn == "one":
            return [(to, chance**HAND_SIZE) for to, chance in one_card.items()]
        dealt = outlook.after[0]
        return [
            (to, best * dealt[to])
            for start, end in pairwise([*one_card, len(dealt)])
            for best in [one_card[start] ** HAND_SIZE]
            for to in range(start, end)
        ]

    def _one_card(self, hand: Cards, level: int, seen: Cards) -> dict[int, float]:
        unseen = draws(hand, self._ranking, seen)
        strengths = Counter([max(better).strength for better in unseen if better])
        made = {self._outlook.level(strength): count for strength, count in strengths.items()}
        made[level] = len(unseen) - strengths.total()
        levels = sorted(made)
        totals = accumulate(made[to] for to in levels)
        return {to: total / len(unseen) for to, total in zip(levels, totals, strict=True)}
