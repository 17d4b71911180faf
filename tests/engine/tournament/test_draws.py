from collections import Counter
from itertools import combinations

import pytest

from scorekeeper.engine.tournament.draws import Lots, by_lots, by_standing, group_sizes
from tests.cases import CLUB_CASES


def drawn(entrants, size, sittings, seed, later=lambda players: players):
    players, past = [f"p{number}" for number in range(entrants)], []
    for _ in range(sittings):
        past.append(by_lots(players, size, sittings, past, seed))
        assert sorted(one for group in past[-1] for one in group) == sorted(players)
        assert [len(group) for group in past[-1]] == group_sizes(len(players), size)
        players = later(players) if len(past) == 1 else players
    return past


def repeats(past):
    met = Counter(pair for one in past for group in one for pair in combinations(sorted(group), 2))
    return met.total() - len(met)


@pytest.mark.parametrize(("entrants", "size", "sizes"), CLUB_CASES["groups"])
def test_group_sizes(entrants, size, sizes):
    assert group_sizes(entrants, size) == sizes


@pytest.mark.parametrize("case", CLUB_CASES["draws"], ids=str)
def test_no_pair_meets_twice(case):
    assert [repeats(drawn(*case, seed)) for seed in range(10)] == [0] * 10


def test_where_pairs_must_meet_again_as_few_do_as_can():
    # Each of the three groups of four has a pair from each earlier sitting.
    assert repeats(drawn(12, 4, 3, seed=1)) == 3 + 6


@pytest.mark.parametrize("seed", range(5))
def test_short_groups_are_shared_out_and_latecomers_upset_nothing(seed):
    past = drawn(23, 4, 4, seed, later=lambda players: [*players[1:], "late", "later", "last"])
    short = Counter(one for groups in past for group in groups if len(group) == 3 for one in group)
    assert repeats(past) == 0
    assert max(short.values()) == 2
    steady = drawn(23, 4, 4, seed)
    assert len({one for groups in steady for one in groups[-1]}) == 12


@pytest.mark.parametrize("entrants", [2, 3, 5, 7, 11, 200])
def test_every_size_is_seated(entrants):
    assert len(drawn(entrants, 3, 2, seed=0)) == 2


def test_a_draw_follows_from_its_seed_alone():
    lots = Lots(1)
    assert [lots.below(100) for _ in range(4)] == [42, 50, 64, 38]
    assert drawn(16, 4, 2, seed=1) == drawn(16, 4, 2, seed=1) != drawn(16, 4, 2, seed=2)


def test_by_standing_the_best_sit_together():
    ranks = {"g": 7, "a": 1, "b": 2, "c": 2, "d": 4, "e": 4, "f": 6}
    first, second = by_standing(ranks, 4, seed=3)
    assert [ranks[one] for one in first + second] == sorted(ranks.values())
    assert len(first) == 4
