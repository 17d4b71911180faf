from fractions import Fraction

import pytest

from scorekeeper.engine.tournament.standings import is_a_run, points_for, suggested_prizes


@pytest.mark.parametrize(
    ("places", "points", "expected"),
    [
        ([1, 2, 3], (4, 3, 2, 1), ["4", "5/2", "1"]),
        ([1, 2, 2, 4], (10, 5, 2, 0), ["10", "7/2", "7/2", "0"]),
        ([1, 2, 3, 4], (1, 0), ["1", "2/3", "1/3", "0"]),
        ([1, 1], (4, 3, 2, 1), ["5/2", "5/2"]),
        ([0, 0], (4, 3, 2, 1), []),
    ],
)
def test_points_are_read_off_a_line_and_ties_share(places, points, expected):
    found = points_for(dict(enumerate(places)), points)
    assert list(found.values()) == list(map(Fraction, expected))


@pytest.mark.parametrize(
    ("players", "whole"),
    [("bc", True), ("abc", True), ("bcd", True), ("ab", False), ("ad", False), ("a", False)],
)
def test_a_run_is_whole_neighbouring_ranks(players, whole):
    assert is_a_run({"a": 1, "b": 2, "c": 2, "d": 4}, players) is whole


def test_suggested_prizes_are_round_and_within_the_pool():
    assert suggested_prizes(11500, 23) == (5000, 3000, 2000)
    assert suggested_prizes(3500, 7) == (1800, 1200)
    assert suggested_prizes(0, 7) == ()
