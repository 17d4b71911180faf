"""What a showdown is worth to one player, found by having the game's own scoring play it."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations
from statistics import fmean

from scorekeeper.engine.scoring.interface import Scoring
from scorekeeper.engine.scoring.outcome import Showdown
from scorekeeper.engine.scoring.scores import Scores

# Where another hand can stand beside yours, weakest first.
BELOW, EQUAL, ABOVE, BLITZ, FIRE = SIDES = range(5)
# The hands that are shown at once, with no choice to make.
SHOWN = ("blitz", "fire")
_YOU = "you"
# So much that nobody runs short.
_PLENTY = 1_000_000
Sides = tuple[int, ...]
# Sets of sides, each with what to multiply by the chance that every other hand is in that set.
Terms = tuple[tuple[Sides, float], ...]


@lru_cache(maxsize=256)
def gain_terms(scoring: Scoring, players: int, shown: str, knocking: bool) -> Terms:
    """Express a showdown's gain as a weighted sum of products of chances.

    `shown` is your blitz or fire, or blank. Unless you are `knocking`, the best other has knocked.
    """
    possible = {"blitz": (BELOW, EQUAL, FIRE), "fire": (BELOW, EQUAL)}.get(shown, SIDES)
    sets = [one for size in SIDES for one in combinations(possible, size + 1)]
    gains = {sides: _gain(scoring, players, shown, sides, knocking) for sides in sets}
    # Inclusion and exclusion turn "just these sides" into "only these", which is a product.
    weights = {
        sides: sum(
            (-1) ** (len(wider) - len(sides)) * gain
            for wider, gain in gains.items()
            if set(sides) <= set(wider)
        )
        for sides in sets
    }
    return tuple((sides, weight) for sides, weight in weights.items() if weight)


@lru_cache(maxsize=64)
def knocker_risks_more(scoring: Scoring, players: int) -> bool:
    """Say whether some showdown costs you more if you knocked than if another did."""
    return any(
        _gain(scoring, players, "", sides, True) < _gain(scoring, players, "", sides, False)
        for size in range(1, players)
        for sides in combinations(SIDES, size)
    )


def price_of_a_good_knock(scoring: Scoring, players: int) -> float:
    """Work out how much less the best hand gains by knocking than if another had knocked."""
    return _gain(scoring, players, "", [BELOW], False) - _gain(scoring, players, "", [BELOW], True)


def _gain(
    scoring: Scoring, players: int, shown: str, sides: Sequence[int], knocking: bool
) -> float:
    # Any further players go where they change least: a tie is most often between two.
    spare = next((side for side in (BELOW, ABOVE) if side in sides), sides[0])
    others = [*sides, *[spare] * (players - 1 - len(sides))]
    standing = {_YOU: EQUAL} | {str(seat): side for seat, side in enumerate(others)}

    def at(side: int | None) -> tuple[str, ...]:
        return tuple(seat for seat in standing if standing[seat] == side)

    lowest, highest = at(min(standing.values())), at(max(standing.values()))
    # Two hands on the same side of yours seldom tie with each other.
    lowest = lowest[:1] if BELOW in sides else lowest
    highest = highest[-1:] if max(sides) == ABOVE else highest
    blitz, fire = at(EQUAL if shown == "blitz" else BLITZ), at(EQUAL if shown == "fire" else FIRE)
    knocker = _YOU if knocking else at(max(others))[-1]
    plenty = dict.fromkeys(standing, _PLENTY)
    scores = Scores(plenty.copy(), dict.fromkeys(standing, "in"), plenty)
    scoring.open(scores)
    scoring.score_round(scores, Showdown(tuple(standing), knocker, lowest, highest, blitz, fire))
    yours, *theirs = (score - _PLENTY for score in scores.score.values())
    return yours - (fmean(theirs) if scoring.is_a_race else 0)
