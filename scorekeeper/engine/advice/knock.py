"""Should I knock? The one way into this package."""

from collections import Counter
from itertools import accumulate, pairwise
from typing import Literal, NamedTuple

from scorekeeper.engine.advice.gains import SHOWN, knocker_risks_more, price_of_a_good_knock
from scorekeeper.engine.advice.odds_file import MOST_TURNS, turn_of
from scorekeeper.engine.advice.outlook import outlook_of
from scorekeeper.engine.advice.strategy import Turn, strategy_for
from scorekeeper.engine.cards.deck import HAND_SIZE, Cards
from scorekeeper.engine.cards.odds import draws
from scorekeeper.engine.cards.ranking import worth_of
from scorekeeper.engine.cards.swaps import best_swap
from scorekeeper.engine.rules.presets import Preset
from scorekeeper.engine.rules.settings import Rules
from scorekeeper.engine.scoring import scoring_of

# Closer than this, in the scoring's own units, is no reason to wait.
_NO_DIFFERENCE = 1e-6
# Chosen by self-play, on other deals than the benchmark's.
_MOST_HEAD_START = 2


class Advice(NamedTuple):
    # If you knock, the chances that nobody ends below you, and that nobody ends above you.
    lowest: float
    highest: float
    knock: bool
    # Your own widow has no swap that helps, or no hand gains by a knock under these points.
    because: Literal["stuck", "never_pays"] | None = None


class Adviser:
    """Advises on knocks in one game, under one set of rules and for a number of players."""

    def __init__(self, preset: Preset, rules: Rules, players: int) -> None:
        self._rules, self._players, self._turn = rules, players, turn_of(preset, rules)
        self._ranking = rules.hand_ranking
        self._outlook = outlook_of(self._ranking, self._turn)
        self._scoring = scoring_of(rules)
        self._strategy = self._strategy_at_a_real_pace()
        # The model underrates waiting for a 31, so an edge below the knock's own price is none.
        # The last turn is left out, since the model ends the round there.
        edge = max(turn.edge for turn in self._strategy if turn.still_open)
        price = max(price_of_a_good_knock(self._scoring, players), 0)
        self._never_pays = self._scoring.is_a_race and edge < price

    def advise(self, hand: Cards, turns: int, widow: Cards = ()) -> Advice:
        """Weigh a knock once the others have had `turns`. `widow` is what you can swap with."""
        worth, outlook = worth_of(hand, self._ranking), self._outlook
        level, turn = outlook.level(worth.strength), self._strategy[turns]
        chances = outlook.chances(level, self._players, turns)
        if worth.category in SHOWN:
            return Advice(*chances, knock=True)
        if self._never_pays:
            return Advice(*chances, knock=False, because="never_pays")
        if widow and self._turn == "own_widow":
            ahead = self._levels_ahead(hand, widow)
            if not ahead and not knocker_risks_more(self._scoring, self._players):
                # The others can only get better.
                return Advice(*chances, knock=True, because="stuck")
            by_waiting = self._waiting_for(ahead or [level], turns)
            knock = turn.knocking[level] > by_waiting - _NO_DIFFERENCE
            return Advice(*chances, knock, None if ahead else "stuck")
        by_waiting = below = 0.0
        for reached, at_most in self._next_turn(hand, level, turns, widow):
            by_waiting, below = by_waiting + (at_most - below) * turn.waiting[reached], at_most
        return Advice(*chances, turn.knocking[level] > by_waiting - _NO_DIFFERENCE)

    def _strategy_at_a_real_pace(self) -> list[Turn]:
        """Pick the strategy. A real middle is cast-offs, and helps about as a stock does."""
        if self._turn in ("stock", "own_widow"):
            return strategy_for(self._scoring, self._ranking, self._turn, self._players)
        strategy = strategy_for(self._scoring, self._ranking, "stock", self._players)
        # The more players, the more of it is new at each turn.
        head_start = min(self._players - 2, _MOST_HEAD_START)
        return strategy[head_start:] + strategy[-1:] * head_start

    def _levels_ahead(self, hand: Cards, widow: Cards) -> list[int]:
        """List the level after each swap with your own widow, for as long as swaps help."""
        levels = []
        while (swap := best_swap(hand, widow, self._rules.exchange, self._ranking)).take:
            hand, widow = swap.hand, tuple((Counter(hand + widow) - Counter(swap.hand)).elements())
            levels.append(self._outlook.level(swap.worth.strength))
        return levels

    def _waiting_for(self, ahead: list[int], turns: int) -> float:
        """Work out the gain of waiting, when the levels that your turns will reach are known."""
        turn, level, rest = self._strategy[turns], ahead[0], ahead[1:] or ahead
        if self._outlook.categories[level] in SHOWN:
            return turn.knocking[level]
        if turns == MOST_TURNS:
            return turn.closed_on[rest[0]]
        later = max(self._strategy[turns + 1].knocking[level], self._waiting_for(rest, turns + 1))
        return turn.still_open * later + (1 - turn.still_open) * turn.closed_on[rest[0]]

    def _next_turn(
        self, hand: Cards, level: int, turns: int, widow: Cards
    ) -> list[tuple[int, float]]:
        """List the levels that a turn can end on, rising, each with the chance of that or less."""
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
