"""Who sits with whom.

A draw by lots plans all the sittings at once. Shifting the rows of a grid gives a perfect plan for
many sizes, and a search that swaps players mends the rest, or a plan that a latecomer has upset.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice, permutations
from typing import TypeVar

from scorekeeper.engine.tournament.settings import SMALLEST_GROUP

T = TypeVar("T")
Sitting = list[list[int]]
# How many swaps a search may weigh: about a tenth of a second's worth.
_MOST_WEIGHED = 80_000
# A pair that meets again is worse than this many turns at a short table.
_REPEAT = 50
# For each power of two, a polynomial that makes a field of that size.
_POLYNOMIALS = {4: 0b111, 8: 0b1011, 16: 0b10011, 32: 0b100101, 64: 0b1000011}


class Lots:
    """A linear congruential generator, so that a seed draws the same on every Python."""

    def __init__(self, seed: int) -> None:
        self._state = seed

    def below(self, limit: int) -> int:
        self._state = (self._state * 6364136223846793005 + 1442695040888963407) % 2**64
        return (self._state >> 32) * limit >> 32

    def shuffled(self, things: Iterable[T]) -> list[T]:
        left = list(things)
        return [left.pop(self.below(len(left))) for _ in range(len(left))]


def group_sizes(entrants: int, size: int) -> list[int]:
    groups = max(1, min(-(-entrants // size), entrants // SMALLEST_GROUP))
    return [len(range(group, entrants, groups)) for group in range(groups)]


def by_standing(ranks: Mapping[str, int], size: int, seed: int) -> list[list[str]]:
    """Seat the best together at the first table. Lots part those of equal rank."""
    in_order = iter(sorted(Lots(seed).shuffled(ranks), key=ranks.__getitem__))
    return [list(islice(in_order, seats)) for seats in group_sizes(len(ranks), size)]


def by_lots(
    players: Sequence[str],
    size: int,
    sittings: int,
    past: Sequence[Sequence[Sequence[str]]],
    seed: int,
) -> list[list[str]]:
    """Draw the sitting after those in `past`, so that few pairs meet twice in all the sittings."""
    lots, sizes = Lots(seed), group_sizes(len(players), size)
    names = lots.shuffled(players)
    numbers = {name: number for number, name in enumerate(names)}
    plan = _Search([_shifted(sizes, shift) for shift in range(sittings)], lots).mended()
    played = [[[numbers[p] for p in group if p in numbers] for group in one] for one in past]
    if list(map(_pattern, played)) != list(map(_pattern, plan[: len(past)])):
        search = _Search(plan[len(past) :], lots)
        for named, numbered in zip(past, played, strict=True):
            largest = max(map(len, named))
            for group, still_here in zip(named, numbered, strict=True):
                search.count(still_here, short=len(group) < largest)
        plan[len(past) :] = search.mended()
    # So that nobody stays at one card table, or deals first, all night.
    lots = Lots(seed + len(past) + 1)
    groups = sorted(lots.shuffled(plan[len(past)]), key=len, reverse=True)
    return [[names[number] for number in lots.shuffled(group)] for group in groups]


def _pattern(sitting: Sitting) -> list[list[int]]:
    return sorted(map(sorted, sitting))


def _shifted(sizes: list[int], shift: int) -> Sitting:
    """Lay the players out in rows, with a column for each group, and move each row further on."""
    width, players = len(sizes), sum(sizes)
    if shift == width and players == width * width:
        # The rows themselves have yet to meet.
        return [list(range(row, row + width)) for row in range(0, players, width)]
    groups: Sitting = [[] for _ in sizes]
    for player in range(players):
        row, column = divmod(player, width)
        groups[_moved(column, row % width, shift % width, width)].append(player)
    return groups


def _moved(column: int, row: int, shift: int, width: int) -> int:
    """Work out column + row × shift, in a field if there is an easy one of that size."""
    if width not in _POLYNOMIALS:
        return (column + row * shift) % width
    while shift:
        column ^= row * (shift & 1)
        row, shift = row << 1, shift >> 1
        row ^= _POLYNOMIALS[width] * (row >= width)
    return column


class _Search:
    """Swaps players within sittings, until no pair meets twice or its effort is spent."""

    def __init__(self, plan: list[Sitting], lots: Lots) -> None:
        self.plan, self.lots = plan, lots
        self.players = sum(map(len, plan[0]))
        self.largest = max(map(len, plan[0]))
        self.met = [[0] * self.players for _ in range(self.players)]
        self.short_turns = [0] * self.players
        for group in (group for sitting in plan for group in sitting):
            self.count(group, short=len(group) < self.largest)

    def count(self, group: list[int], *, short: bool, times: int = 1) -> None:
        for one, other in permutations(group, 2):
            self.met[one][other] += times
        for one in group:
            self.short_turns[one] += times * short

    def mended(self) -> list[Sitting]:
        if len(self.plan[0]) == 1:
            return self.plan
        best, above_best = self.plan, 0
        for sitting, group, seat in islice(self._troubled(), _MOST_WEIGHED // self.players):
            cost, other_group, other_seat = self._best_swap(sitting, group, seat)
            # Now and then a step back, to get out of a dead end.
            if cost > 0 and self.lots.below(40):
                continue
            if cost > 0 and best is self.plan:
                best = [[list(one) for one in groups] for groups in self.plan]
            self._swap(group, seat, other_group, other_seat)
            if (above_best := above_best + cost) <= 0:
                best, above_best = self.plan, 0
        return best

    def _troubled(self) -> Iterator[tuple[Sitting, list[int], int]]:
        """Go round the seats of all who meet someone again or sit short too often, if any do."""
        seats = [(s, group, seat) for s in self.plan for group in s for seat in range(len(group))]
        seats, found = self.lots.shuffled(seats), True
        while found:
            found, fair = False, min(self.short_turns) + 1
            for sitting, group, seat in seats:
                player = group[seat]
                unfair = len(group) < self.largest and self.short_turns[player] > fair
                if unfair or sum(map(self.met[player].__getitem__, group)) >= len(group):
                    found = True
                    yield sitting, group, seat

    def _best_swap(
        self, sitting: Sitting, ours: list[int], seat: int
    ) -> tuple[int, list[int], int]:
        """Find whom this player had best change places with, and what that would cost."""
        player, met, turns = ours[seat], self.met, self.short_turns
        their_meetings = met[player].__getitem__
        leaving = sum(map(their_meetings, ours)) - len(ours) + 1
        options = []
        for group in sitting:
            if group is ours:
                continue
            joining = sum(map(their_meetings, group)) - leaving + len(group) - 1
            for other_seat, other in enumerate(group):
                meetings = met[other].__getitem__
                repeats = joining + sum(map(meetings, ours)) - sum(map(meetings, group))
                cost = _REPEAT * (repeats - 2 * meetings(player))
                if len(group) != len(ours):
                    cost += 1 + (turns[other] - turns[player]) * (len(group) - len(ours))
                options.append((cost, group, other_seat))
        least = min(option[0] for option in options)
        cheapest = [option for option in options if option[0] == least]
        return cheapest[self.lots.below(len(cheapest))]

    def _swap(self, ours: list[int], seat: int, theirs: list[int], other_seat: int) -> None:
        for group in (ours, theirs):
            self.count(group, short=len(group) < self.largest, times=-1)
        ours[seat], theirs[other_seat] = theirs[other_seat], ours[seat]
        for group in (ours, theirs):
            self.count(group, short=len(group) < self.largest)
