"""What a hand is worth, by its best suit or as in Brag."""

from functools import lru_cache
from typing import NamedTuple

from scorekeeper.engine.cards.deck import ACE, HAND_SIZE, Card, Cards

BLITZ = 31
FIRE = 32
BRAG_CLASSES = ("high_card", "pair", "flush", "run", "running_flush", "three_of_a_kind")
ACE_TWO_THREE = [ACE, 3, 2]
# A strength is a row of digits in this base, which has room for any rank or run.
_BASE = 32
# Other runs count twice their top card (8 to 28), which leaves room between them.
_ACE_TWO_THREE_PLACE = {"lowest": 7, "second": 27, "highest": 29}


class Ranking(NamedTuple):
    """The settings that decide a hand's worth, by their names in `Rules`."""

    ranking: str = "suit"
    deck: int = 52
    three_of_a_kind: float | None = None
    fire: bool = False
    three_aces: int | None = None
    tie_break: str = "none"
    best_three: str = "aces"
    ace_two_three: str = "lowest"

    @property
    def brag(self) -> bool:
        return self.ranking == "brag"

    @property
    def aces_total(self) -> int | None:
        """Give what three aces count, where they are more than three of a kind."""
        return self.three_aces or (FIRE if self.fire else None)


class Worth(NamedTuple):
    strength: int
    value: float | None
    category: str
    counting: Cards


def pips(card: Card) -> int:
    return 11 if card.rank == ACE else min(card.rank, 10)


def ranks_of(hand: Cards) -> list[int]:
    """List a hand's ranks, highest first."""
    return sorted([card.rank for card in hand], reverse=True)


def worth_of_total(
    total: float, ranking: Ranking, category: str = "suit", counting: Cards = ()
) -> Worth:
    """Rank a total. Without the cards that count, it is the weakest hand of that total."""
    if total >= BLITZ:
        category = "blitz" if total == BLITZ else "fire"
    strength = int(total * 2)
    if ranking.tie_break != "none":
        parting = ranks_of(counting) if can_be_parted(total, ranking) else []
        strength = _with_digits(strength, [*parting, 0, 0, 0][:HAND_SIZE])
    return Worth(strength, int(total) if total == int(total) else total, category, counting)


def can_be_parted(total: float, ranking: Ranking) -> bool:
    """Say whether the cards decide between hands of this total."""
    if ranking.tie_break == "three_of_a_kind":
        return total == ranking.three_of_a_kind
    return ranking.tie_break == "high_card" and total < BLITZ


def rank_hand(hand: Cards, ranking: Ranking) -> Worth:
    return _as_brag(hand, ranking) if ranking.brag else _by_suit(hand, ranking)


# For pages, which ask about the same few hands again and again.
worth_of = lru_cache(maxsize=4096)(rank_hand)


def _by_suit(hand: Cards, ranking: Ranking) -> Worth:
    if hand[0].rank == hand[1].rank == hand[2].rank:
        if hand[0].rank == ACE and ranking.aces_total:
            return worth_of_total(ranking.aces_total, ranking, counting=hand)
        if ranking.three_of_a_kind:
            return worth_of_total(ranking.three_of_a_kind, ranking, "three_of_a_kind", hand)
    totals: dict[str, int] = {}
    for card in hand:
        total = totals.get(card.suit, 0) + pips(card)
        # Only two aces of one suit can pass 31; one of them then counts 1.
        totals[card.suit] = total - 10 if total > BLITZ else total
    # Of two suits with one total, the one with the higher card.
    best = max(hand, key=lambda card: (totals[card.suit], card.rank)).suit
    return _worth_of_suit(totals[best], ranking, tuple([c for c in hand if c.suit == best]))


@lru_cache(maxsize=4096)
def _worth_of_suit(total: int, ranking: Ranking, counting: Cards) -> Worth:
    """Rank the cards of one suit. Cached, since the odds of a draw meet them in many hands."""
    return worth_of_total(total, ranking, counting=counting)


def _as_brag(hand: Cards, ranking: Ranking) -> Worth:
    high, middle, low = ranks = ranks_of(hand)
    flush = hand[0].suit == hand[1].suit == hand[2].suit
    counting = hand
    if high == low:
        category = "three_of_a_kind"
        order = [ACE + 1 if high == 3 and ranking.best_three == "threes" else high, 0, 0]
    elif middle in (high, low):
        category, order = "pair", [middle, high + low - middle, 0]
        counting = tuple(card for card in hand if card.rank == middle)
    elif high - low == 2 or ranks == ACE_TWO_THREE:
        category = "running_flush" if flush else "run"
        order = [high * 2 if high - low == 2 else _ACE_TWO_THREE_PLACE[ranking.ace_two_three], 0, 0]
    elif flush:
        category, order = "flush", ranks
    else:
        category, order = "high_card", ranks
        counting = (max(hand),)
    return Worth(_with_digits(BRAG_CLASSES.index(category), order), None, category, counting)


def _with_digits(strength: int, digits: list[int]) -> int:
    for digit in digits:
        strength = strength * _BASE + digit
    return strength
