"""What to expect of another player, who has not knocked yet and one day will."""

from collections.abc import Iterable
from itertools import accumulate, pairwise
from operator import mul
from typing import NamedTuple

from scorekeeper.engine.advice.gains import SHOWN
from scorekeeper.engine.advice.outlook import AtMost, Outlook

# Each has a hand that they always knock on, unknown to you: it is taken to be as good as some
# hand after this many turns. Chosen by self-play, on other deals than the benchmark's.
_CONTENT_AFTER = 3


class Opponent(NamedTuple):
    # Their hand after their next turn, and after the one that follows.
    then: AtMost
    last: AtMost
    # The chance that they end the round on their next turn, and their hand if they do.
    closes: float
    closer: AtMost


def opponent_after(outlook: Outlook, turns: int) -> Opponent:
    """Estimate an opponent's hand, given that it was not yet good enough to end the round."""
    shown = [category in SHOWN for category in outlook.categories]
    keeps_on = [1 - content for content in [0.0, *outlook.after[_CONTENT_AFTER][:-1]]]

    def still_playing(turns: int) -> list[float]:
        return _without(map(mul, _shares(outlook.after[turns]), keeps_on), shown)

    def stepped(shares: Iterable[float], turns: int) -> list[float]:
        return _shares(map(mul, accumulate(shares), outlook.step(turns)))

    earlier = stepped(still_playing(turns - 1), turns - 1) if turns else _shares(outlook.after[0])
    now = _without(earlier, shown)
    staying = list(map(min, still_playing(turns), now))
    closing = [
        made if over else share - stays
        for share, stays, made, over in zip(
            now, staying, stepped(staying, turns), shown, strict=True
        )
    ]
    then = stepped(now, turns)
    return Opponent(
        _at_most(then),
        _at_most(stepped(then, turns + 1)),
        sum(closing) / sum(now),
        _at_most(closing if any(closing) else then),
    )


def _shares(at_most: Iterable[float]) -> list[float]:
    return [high - low for low, high in pairwise([0.0, *at_most])]


def _without(shares: Iterable[float], shown: list[bool]) -> list[float]:
    return [0.0 if over else share for share, over in zip(shares, shown, strict=True)]


def _at_most(shares: list[float]) -> AtMost:
    totals = list(accumulate(shares))
    return [total / totals[-1] for total in totals]
