"""Groups hands that turn up about equally often, so that the odds file can be small."""

from functools import cache

from scorekeeper.engine.cards.deck import ACE, Cards
from scorekeeper.engine.cards.odds import kinds_of_hand
from scorekeeper.engine.cards.ranking import BLITZ, BRAG_CLASSES, FIRE, Ranking, rank_hand, ranks_of

# Play heaps hands up on the top totals, where a tie-break therefore needs every card.
_CROWDED_FROM = 29
_RANKS_A_BAND = 3
Band = tuple[float, ...]


def simplified(ranking: Ranking) -> Ranking:
    """Drop the settings that make no difference to the cards that people collect."""
    return ranking._replace(
        tie_break="none", three_aces=None if ranking.fire else ranking.three_aces
    )


def band_of(hand: Cards, ranking: Ranking) -> Band:
    """Find a hand's band under a `simplified` ranking. In a band, hands are as common as dealt."""
    worth = rank_hand(hand, ranking)
    if worth.value is None:
        if worth.category not in ("high_card", "pair", "flush"):
            return (worth.strength,)
        first, *rest = sorted(ranks_of(hand), key=ranks_of(hand).count, reverse=True)
        second = next(rank for rank in rest if rank != first)
        return (BRAG_CLASSES.index(worth.category), first, second // _RANKS_A_BAND)
    ranks = ranks_of(worth.counting)
    if worth.value in (BLITZ, FIRE):
        return (worth.value,)
    if worth.value >= _CROWDED_FROM:
        return (worth.value, *ranks)
    return (worth.value, len(ranks), ranks[0] == ACE)


@cache
def bands_of(ranking: Ranking) -> dict[Band, int]:
    """List a ranking's bands, each with its place in a row of the odds file."""
    found = {band_of(hand, ranking) for hand, _ in kinds_of_hand(ranking.deck)}
    return {band: place for place, band in enumerate(sorted(found))}
