"""How strong one player's hand is likely to be, turn by turn."""

from bisect import bisect_left
from collections import Counter
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from scorekeeper.engine.advice.bands import band_of, bands_of, simplified
from scorekeeper.engine.advice.odds_file import MOST_TURNS, shares
from scorekeeper.engine.cards.odds import kinds_of_hand
from scorekeeper.engine.cards.ranking import Ranking, rank_hand

# For each level, the chance of a hand at that level or below.
AtMost = list[float]


class Chances(NamedTuple):
    lowest: float
    highest: float


class Outlook(NamedTuple):
    """The chance of each level of hand, by turn. A level is a strength's place, weakest first."""

    strengths: list[int]
    categories: list[str]
    # By the number of turns taken.
    after: list[AtMost]

    def level(self, strength: int) -> int:
        return bisect_left(self.strengths, strength)

    def step(self, turns: int) -> AtMost:
        """Estimate what a turn offers a hand of which only the level is known. The better stays."""
        now, then = self.after[min(turns, MOST_TURNS) :][:2]
        ratios = [late / early if early else 0.0 for early, late in zip(now, then, strict=True)]
        ratios[-1] = 1.0
        return list(accumulate(reversed(ratios), min))[::-1]

    def chances(self, level: int, players: int, turns: int) -> Chances:
        """Give a knocker's chances, when each of the others has had `turns` and gets one more."""
        at_most = self.after[turns + 1]
        below = at_most[level - 1] if level else 0.0
        return Chances((1 - below) ** (players - 1), at_most[level] ** (players - 1))


@lru_cache(maxsize=64)
def outlook_of(ranking: Ranking, turn: str) -> Outlook:
    simple = simplified(ranking)
    bands, categories = bands_of(simple), {}
    in_band: Counter[int] = Counter()
    dealt: Counter[tuple[int, int]] = Counter()
    for hand, count in kinds_of_hand(ranking.deck):
        worth, band = rank_hand(hand, ranking), bands[band_of(hand, simple)]
        categories[worth.strength] = worth.category
        in_band[band] += count
        dealt[worth.strength, band] += count
    strengths, after = sorted(categories), []
    for row in shares(simple, turn):
        chances = dict.fromkeys(strengths, 0.0)
        for (strength, band), count in dealt.items():
            chances[strength] += row[band] * count / in_band[band]
        after.append([min(total, 1.0) for total in accumulate(chances.values())])
    return Outlook(strengths, [categories[strength] for strength in strengths], after)
