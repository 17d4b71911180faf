"""Exact odds, by going through every hand or every unseen card."""

from collections import Counter
from functools import cache, lru_cache
from itertools import combinations, combinations_with_replacement
from math import factorial, prod
from typing import NamedTuple

from scorekeeper.engine.cards.deck import HAND_SIZE, Card, Cards, pack, packs_in, ranks_in
from scorekeeper.engine.cards.ranking import Ranking, Worth, rank_hand

# Suits never decide, so one way of sharing suits stands for all that are like it.
_SUIT_PATTERNS = {"SSS": 4, "SSH": 12, "SHS": 12, "HSS": 12, "SHD": 24}


class Odds(NamedTuple):
    hands: int
    beaten: int
    unseen: int
    improving: int
    blitzing: int


@cache
def kinds_of_hand(deck: int) -> tuple[tuple[Cards, int], ...]:
    """List a hand of each kind that the deck can deal, with how many hands it stands for."""
    packs, kinds = packs_in(deck), []
    for ranks in combinations_with_replacement(ranks_in(deck), HAND_SIZE):
        # Cards of one rank are met in each of their orders.
        orders = prod(map(factorial, Counter(ranks).values()))
        for suits, alike in _SUIT_PATTERNS.items():
            hand = tuple(map(Card, ranks, suits))
            if ways := prod(packs - hand[:place].count(card) for place, card in enumerate(hand)):
                kinds.append((hand, alike * ways // orders))
    return tuple(kinds)


@cache
def strengths(ranking: Ranking) -> Counter[int]:
    """Count the hands of each strength that the deck can deal."""
    found: Counter[int] = Counter()
    for hand, count in kinds_of_hand(ranking.deck):
        found[rank_hand(hand, ranking).strength] += count
    return found


@cache
def possible_totals(ranking: Ranking) -> tuple[float, ...]:
    totals = {rank_hand(hand, ranking).value for hand, _ in kinds_of_hand(ranking.deck)}
    return tuple(sorted(total for total in totals if total is not None))


@lru_cache(maxsize=512)
def draws(hand: Cards, ranking: Ranking, seen: Cards = ()) -> tuple[tuple[Worth, ...], ...]:
    """List, for each unseen card, the better hands that it could make. `seen` cannot be drawn."""
    strength, packs, out = rank_hand(hand, ranking).strength, packs_in(ranking.deck), hand + seen
    suits = {card.suit for card in hand}
    found: list[tuple[Worth, ...]] = []
    # A card of a suit that the hand lacks does what any other of its rank does.
    alike: dict[tuple[int, str], tuple[Worth, ...]] = {}
    for card in pack(ranking.deck):
        kind = card.rank, card.suit if card.suit in suits else ""
        if kind not in alike:
            made = (rank_hand((*pair, card), ranking) for pair in combinations(hand, 2))
            alike[kind] = tuple(worth for worth in made if worth.strength > strength)
        found += [alike[kind]] * (packs - out.count(card))
    return tuple(found)


@lru_cache(maxsize=512)
def odds_of(hand: Cards, ranking: Ranking, seen: Cards = ()) -> Odds:
    """Count the hands that this one beats and the draws that improve it. `seen` cannot be drawn."""
    strength, unseen = rank_hand(hand, ranking).strength, draws(hand, ranking, seen)
    blitzing = sum(any(worth.category == "blitz" for worth in better) for better in unseen)
    dealt = strengths(ranking)
    beaten = sum(count for other, count in dealt.items() if other < strength)
    return Odds(dealt.total(), beaten, len(unseen), sum(map(bool, unseen)), blitzing)
