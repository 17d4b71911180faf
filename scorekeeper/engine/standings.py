"""Adds finished games up to standings: points for each night, and a rank for each player."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

from msgspec import Struct

RankedBy = Literal["points", "wins", "money"]
MOST_NIGHTS_COUNTED = 1000


class Finish(NamedTuple):
    """How one player came out of one game."""

    player: int
    place: int
    won: int
    net: int


class Standing(Struct):
    player: int
    rank: int = 0
    # Only halves occur, which a float holds exactly.
    points: float = 0
    # By the night's index, for those on which they played, and which of them do not count.
    by_night: dict[int, float] = {}
    dropped: set[int] = set()
    games: int = 0
    wins: int = 0
    net: int = 0
    sum_of_places: int = 0

    def figure(self, by: RankedBy) -> tuple[float | Fraction, ...]:
        """Give what the player is ranked by. Higher is better."""
        if by == "wins":
            return self.wins, -Fraction(self.sum_of_places, self.games)
        return (self.net if by == "money" else self.points,)


def standings(
    nights: Iterable[Iterable[Sequence[Finish]]], by: RankedBy = "points", best: int = 0
) -> list[Standing]:
    """Rank everyone who played, best first. Only their `best` nights give points, or all if 0."""
    found: dict[int, Standing] = {}
    for night, games in enumerate(nights):
        for game in games:
            places = sorted(finish.place for finish in game)
            for player, place, won, net in game:
                one = found.get(player) or found.setdefault(player, Standing(player))
                above, not_below = bisect_left(places, place), bisect_right(places, place)
                points = len(places) - not_below + (not_below - above - 1) / 2
                one.by_night[night] = one.by_night.get(night, 0) + points
                one.games += 1
                one.wins += won
                one.net += net
                one.sum_of_places += place
    for one in found.values():
        best_first = sorted(one.by_night, key=one.by_night.__getitem__, reverse=True)
        one.dropped = set(best_first[best:] if best else ())
        one.points = sum(one.by_night[night] for night in best_first[: best or None])
    ranked = sorted(found.values(), key=lambda one: one.figure(by), reverse=True)
    for index, one in enumerate(ranked):
        tied = index and ranked[index - 1].figure(by) == one.figure(by)
        one.rank = ranked[index - 1].rank if tied else index + 1
    return ranked
