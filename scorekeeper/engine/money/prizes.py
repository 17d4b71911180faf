"""Shares the buy-ins out by place."""

from collections import Counter
from collections.abc import Mapping, Sequence

from scorekeeper.engine.scoring.scores import Seat


def prizes(places: Mapping[Seat, int], buy_in: int, percentages: Sequence[int]) -> dict[Seat, int]:
    """Share out the prize pool in cents, to each seat with a percentage. `places` is by seat."""
    pool, sharing = buy_in * len(places), Counter(places.values())
    by_place = [percentages[0] + sum(percentages[len(places) :]), *percentages[1 : len(places)]]
    won = {
        seat: pool * covered // (100 * sharing[place])
        for seat, place in sorted(places.items(), key=lambda item: item[1])
        if (covered := sum(by_place[place - 1 : place - 1 + sharing[place]]))
    }
    for seat in list(won)[: pool - sum(won.values())]:
        won[seat] += 1
    return won
