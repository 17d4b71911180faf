"""Short ways to tell a round: which names are enough, one more in a tie, or a few close hands."""

from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from itertools import product
from typing import Any

from msgspec.structs import replace

from scorekeeper.engine.cards.ranking import Worth
from scorekeeper.engine.game.entries import Round
from scorekeeper.engine.game.replay import play
from scorekeeper.engine.game.state import Setup, opening
from scorekeeper.engine.rules.settings import Rules
from scorekeeper.engine.scoring import scoring_of
from scorekeeper.engine.scoring.interface import Scoring
from scorekeeper.engine.scoring.scores import Seat, Seats
from scorekeeper.refusal import Refusal

RESULT_LISTS = ("fire", "blitz", "highest", "lowest")
# One name, or two who tied. Anyone else in a tie is added afterwards.
_SIZES = (0, 1, 2)


@lru_cache(maxsize=256)
def complete_round_sizes(rules: Rules, playing: int) -> frozenset[tuple[int, ...]]:
    """Find, by trying, each set of lengths of `RESULT_LISTS` that makes a whole round."""
    seats = tuple(map(str, range(playing)))
    state, scoring = opening(Setup("", rules, seats, seats[0])), scoring_of(rules)
    whole = set()
    for sizes in product(_SIZES, repeat=len(RESULT_LISTS)):
        if sum(sizes) <= playing and sum(map(bool, sizes[:-1])) <= 1:
            free = iter(seats)
            lists: dict[str, Any] = {
                field: tuple(next(free) for _ in range(size))
                for field, size in zip(RESULT_LISTS, sizes, strict=True)
            }
            with suppress(Refusal):
                play(state, scoring, Round(**lists))
                whole.add(sizes)
    return frozenset(whole)


def with_one_more(entry: Round, field: str, seat: str) -> Round:
    """Copy a round, with someone else tied in that list."""
    return replace(entry, **{field: (*getattr(entry, field), seat)})


def among_these(worths: Mapping[Seat, Worth], scoring: Scoring) -> dict[str, Seats] | None:
    """Work out a round's lists from a few close hands, as if every other lay clear of them.

    None where a round needs both its ends, which a few hands cannot settle.
    """
    if len(scoring.decided_by) > 1:
        return None
    [field] = scoring.decided_by
    lists = {
        best: tuple(seat for seat, worth in worths.items() if worth.category == best)
        for best in ("fire", "blitz")
    }
    plain = {seat: one.strength for seat, one in worths.items() if one.category not in lists}
    if plain and (field == "lowest" or plain.keys() == worths.keys()):
        end = min(plain.values()) if field == "lowest" else max(plain.values())
        lists[field] = tuple(seat for seat, strength in plain.items() if strength == end)
    return lists
