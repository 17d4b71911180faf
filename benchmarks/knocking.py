"""Whether following the advice does as well as knocking on a fixed total, by self-play."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product
from math import sqrt
from operator import sub
from statistics import fmean

from benchmarks.harness import Figure, Server
from benchmarks.self_play import Knocks, Played, cost, in_first_suits, play_round
from scorekeeper.engine.advice.knock import Adviser
from scorekeeper.engine.advice.odds_file import MOST_TURNS
from scorekeeper.engine.cards.deck import HAND_SIZE, Cards
from scorekeeper.engine.rules.presets import PRESETS
from scorekeeper.engine.rules.settings import Rules, overridden

# By seats. Two at Scat is the closest race, and the quickest to play.
_ROUNDS = {
    "scat": {2: 100_000, 4: 20_000, 6: 20_000},
    "no-elimination": {2: 10_000, 4: 10_000, 6: 10_000},
    "thirty-one": {2: 10_000, 4: 10_000, 6: 10_000},
    "schwimmen": {2: 10_000, 4: 10_000, 6: 10_000},
}
# Each is scored on the same deals as the game's own rules.
_HOUSE_RULES: dict[str, dict[str, dict[str, object]]] = {
    "scat": {"a knock pays 2": {"knocker_loses": 2}},
    "no-elimination": {"knock bonus": {"knocker_points": {"highest": 4}}},
}
_SEED = 31
# Nobody gets to knock on 31, so that is "never".
_THRESHOLDS = range(14, 32)
_HABIT = 25
# For each round, each of the others draws a threshold from one of these.
_OPPONENTS = {"25": [_HABIT], "21-29": range(21, 30)}


def knocking(_server: Server, _baseline: Server) -> Iterator[Figure]:
    for game, rounds_by_seats in _ROUNDS.items():
        for (seats, rounds), opponents in product(rounds_by_seats.items(), _OPPONENTS):
            yield from figures(game, seats, opponents, rounds)


def figures(
    game: str, seats: int, opponents: str, rounds: int, seed: int = _SEED
) -> Iterator[Figure]:
    """Compare the advice with each fixed total on the same deals, in cost per 100 rounds."""
    rng, preset = random.Random(seed), PRESETS[game]
    played = [
        play_round(preset, rng.choices(_OPPONENTS[opponents], k=seats - 1), rng)
        for _ in range(rounds)
    ]
    for house, changes in [("standard", {}), *_HOUSE_RULES.get(game, {}).items()]:
        rules = overridden(preset.rules, changes)
        advised = _costs(played, _as_advised(game, rules, seats), rules)
        fixed = {total: _costs(played, _from(total), rules) for total in _THRESHOLDS}
        best = min(fixed, key=lambda total: sum(fixed[total]))
        table = f"{game}, {house}, {seats} seats on {opponents}"
        more, error = _difference(advised, fixed[best])
        detail = f"{fmean(advised):.1f} against {fmean(fixed[best]):.1f}, ±{error:.2f}"
        yield Figure(f"{table}: less the best, {best}", more, round(error, 2), "", detail)
        # At Scat it must also beat the habit, and elsewhere do no worse within the error.
        more, error = _difference(advised, fixed[_HABIT])
        limit = -0.01 if game == "scat" else round(error, 2)
        detail = f"{fmean(advised):.1f} against {fmean(fixed[_HABIT]):.1f}, ±{error:.2f}"
        yield Figure(f"{table}: less {_HABIT}", more, limit, "", detail)


def _costs(played: Sequence[Played], knocks: Knocks, rules: Rules) -> list[float]:
    return [100 * cost(one.ending(knocks), rules) for one in played]


def _from(threshold: int) -> Knocks:
    return lambda turn: turn.total >= threshold


@cache
def _as_advised(game: str, rules: Rules, seats: int) -> Knocks:
    """Knock as the calculator advises for the hand and any widow, with no discard entered."""
    adviser = Adviser(PRESETS[game], rules, seats)

    @cache
    def knocks(cards: Cards, turns: int) -> bool:
        return adviser.advise(cards[:HAND_SIZE], turns, cards[HAND_SIZE:]).knock

    return lambda turn: knocks(in_first_suits(turn.hand + turn.widow), min(turn.turns, MOST_TURNS))


def _difference(ours: Sequence[float], theirs: Sequence[float]) -> tuple[float, float]:
    """Give the mean difference, and two standard errors of it."""
    gaps, mean = Counter(map(sub, ours, theirs)), fmean(ours) - fmean(theirs)
    variance = sum(count * (gap - mean) ** 2 for gap, count in gaps.items()) / (len(ours) - 1)
    return mean, 2 * sqrt(variance / len(ours))
