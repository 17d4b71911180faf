"""What knocking and waiting are worth with each hand at each turn, worked back from the last."""

from functools import lru_cache
from itertools import accumulate, groupby, islice, pairwise
from operator import sub
from typing import NamedTuple

from scorekeeper.engine.advice.gains import SHOWN, gain_terms
from scorekeeper.engine.advice.odds_file import MOST_TURNS
from scorekeeper.engine.advice.opponents import opponent_after
from scorekeeper.engine.advice.outlook import AtMost, Outlook, outlook_of
from scorekeeper.engine.cards.ranking import Ranking
from scorekeeper.engine.scoring.interface import Scoring

# The gain to expect, for each level.
Gains = list[float]


class Turn(NamedTuple):
    knocking: Gains
    # By the level of the hand that your turn leaves you with.
    waiting: Gains
    # The chance that the round comes back to you still open, and your gain if it does not, by the
    # level of the hand that you show.
    still_open: float
    closed_on: Gains
    # The most that any hand gains by knocking rather than waiting.
    edge: float


@lru_cache(maxsize=64)
def strategy_for(scoring: Scoring, ranking: Ranking, turn: str, players: int) -> list[Turn]:
    """Work out what knocking and waiting gain, by the number of turns that each has had."""
    outlook = outlook_of(ranking, turn)
    shown = [category in SHOWN for category in outlook.categories]
    strategy: list[Turn] = []
    later: Gains = []
    for turns in reversed(range(MOST_TURNS + 1)):
        then, last, chance, closer = opponent_after(outlook, turns)
        step = outlook.step(turns + 1)
        knocking = _gains(scoring, outlook, then, then, players, knocking=True)
        # Those who sit before the closer have had one turn more than those who sit after.
        rest = [(a + b) / 2 for a, b in zip(then, last, strict=True)]
        closed_on = _gains(scoring, outlook, closer, rest, players, knocking=False)
        closed = after_a_step(closed_on, step)
        still_open = (1 - chance) ** (players - 1) if later else 0
        waiting = [
            knock if over else still_open * on + (1 - still_open) * end
            for knock, over, on, end in zip(knocking, shown, later or closed, closed, strict=True)
        ]
        by_waiting = after_a_step(waiting, outlook.step(turns))
        edge = max(islice(map(sub, knocking, by_waiting), shown.count(False)))
        strategy.append(Turn(knocking, waiting, still_open, closed_on, edge))
        later = list(map(max, knocking, by_waiting))
    return strategy[::-1]


def after_a_step(gains: Gains, step: AtMost) -> Gains:
    offered = [
        (high - low) * gain for (low, high), gain in zip(pairwise(step), gains[1:], strict=True)
    ]
    from_better = list(accumulate(reversed(offered), initial=0.0))[::-1]
    return [
        stays * gain + better for stays, gain, better in zip(step, gains, from_better, strict=True)
    ]


def _gains(
    scoring: Scoring, outlook: Outlook, one: AtMost, rest: AtMost, players: int, *, knocking: bool
) -> Gains:
    """Work out each level's gain from a showdown against `one` player's hand and the `rest`."""
    of_one, of_rest = _by_side(one, outlook.categories), _by_side(rest, outlook.categories)
    gains: Gains = []
    for category, alike in groupby(outlook.categories, lambda one: one if one in SHOWN else ""):
        levels = slice(len(gains), len(gains) + len(list(alike)))
        found = [0.0] * (levels.stop - levels.start)
        for sides, weight in gain_terms(scoring, players, category, knocking):
            within = (
                map(sum, zip(*(chances[side][levels] for side in sides), strict=True))
                for chances in (of_one, of_rest)
            )
            found = [
                gain + weight * first * others ** (players - 2)
                for gain, first, others in zip(found, *within, strict=True)
            ]
        gains += found
    return gains


def _by_side(at_most: AtMost, categories: list[str]) -> list[list[float]]:
    """Give, for each of `SIDES` and each level of yours, the chance of a hand on that side."""
    # Blitz and fire are the top levels.
    plain = at_most[-1 - sum(category in SHOWN for category in categories[-2:])]
    no_fire = at_most[-1 - (categories[-1] == "fire")]
    edges = [
        [0.0] * len(at_most),
        [0.0, *at_most[:-1]],
        at_most,
        [max(own, plain) for own in at_most],
        [max(own, no_fire) for own in at_most],
        [1.0] * len(at_most),
    ]
    return [list(map(sub, high, low)) for low, high in pairwise(edges)]
