"""Short ways to tell a round, and which ties need their cards."""

import pytest

from scorekeeper.engine.game.entries import Round
from scorekeeper.engine.game.rounds import rank_hands, ties_that_count
from scorekeeper.engine.game.telling import among_these, complete_round_sizes, with_one_more
from scorekeeper.engine.scoring import scoring_of
from tests.cases import rules_of


@pytest.mark.parametrize(
    ("game", "playing", "whole", "partial"),
    [
        ("scat", 4, "0001 0002 0100 0200", "0000 0010 1000"),
        ("schwimmen", 4, "0001 0101 0102 1000", "0100 1100"),
        ("schwimmen", 2, "0100 0002", "0102"),
        ("banking", 4, "0010 0020 0100", "0001 0110"),
        ("no-elimination", 4, "0011 0022 0101", "0010 0001"),
    ],
)
def test_which_names_make_a_round(game, playing, whole, partial):
    """Each is how many had fire, a 31, the highest hand and the lowest."""
    found = {"".join(map(str, sizes)) for sizes in complete_round_sizes(rules_of(game), playing)}
    assert found & {*whole.split(), *partial.split()} == set(whole.split())


def test_one_more_joins_a_tie():
    tied = with_one_more(Round(knocker="1", lowest=("2",)), "lowest", "3")
    assert tied == Round(knocker="1", lowest=("2", "3"))


@pytest.mark.parametrize(
    ("game", "totals", "lists"),
    [
        ("scat", [24, 22, 22], {"lowest": ("1", "2")}),
        ("schwimmen", [32, 31, 21], {"fire": ("0",), "blitz": ("1",), "lowest": ("2",)}),
        ("scat", [31, 31], {"blitz": ("0", "1")}),
        ("banking", [24, 22], {"highest": ("0",)}),
        ("banking", [24, 31], {"blitz": ("1",)}),
        ("no-elimination", [24, 22], None),
    ],
)
def test_a_few_close_hands_give_the_lists(game, totals, lists):
    rules = rules_of(game)
    worths = rank_hands({str(seat): total for seat, total in enumerate(totals)}, rules)
    found = among_these(worths, scoring_of(rules))
    assert found == (lists and {"fire": (), "blitz": ()} | lists)


@pytest.mark.parametrize(
    ("scoring", "hands", "lacking", "parted"),
    [
        ("lives", [26, 26, 20], "", ""),
        ("pot", [26, 26, 20], "01", ""),
        ("pot", [27, 26, 26], "", ""),
        ("pot", [31, 31, 20], "", ""),
        ("lives", [27, "KH QH 6H", 26], "12", ""),
        ("lives", [27, "KH QH 6H", "QS 9S 7S"], "", "12"),
        ("lives", [27, "KH QH 6H", "KS QS 6S"], "", ""),
    ],
)
def test_only_a_tie_that_decides_the_round_needs_cards(scoring, hands, lacking, parted):
    rules, held = (
        rules_of(scoring=scoring, tie_break="high_card"),
        dict(zip("012", hands, strict=True)),
    )
    found = ties_that_count(held, rank_hands(held, rules), scoring_of(rules))
    assert found == (set(lacking), set(parted))
