"""The best hand that one turn with the widow can make."""

from itertools import combinations
from typing import NamedTuple

from scorekeeper.engine.cards.deck import HAND_SIZE, Cards
from scorekeeper.engine.cards.ranking import Ranking, Worth, worth_of

_CARDS_A_TURN = {"one": (1,), "one_or_all": (1, 3), "any": (1, 2, 3)}


class Swap(NamedTuple):
    give: Cards
    take: Cards
    hand: Cards
    worth: Worth


def best_swap(hand: Cards, widow: Cards, exchange: str, ranking: Ranking) -> Swap:
    """Find the swap that makes the best hand, moving the fewest cards. Standing moves none."""
    swaps = []
    for size in (0, *_CARDS_A_TURN[exchange]):
        for places in combinations(range(HAND_SIZE), size):
            for take in combinations(widow, size):
                taken = dict(zip(places, take, strict=True))
                made = tuple(taken.get(place, card) for place, card in enumerate(hand))
                give = tuple(hand[place] for place in places)
                swaps.append(Swap(give, take, made, worth_of(made, ranking)))
    return max(swaps, key=lambda swap: swap.worth.strength)
