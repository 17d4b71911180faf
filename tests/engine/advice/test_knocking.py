"""When the advice says knock."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.engine.advice.gains import price_of_a_good_knock
from scorekeeper.engine.advice.knock import Adviser
from scorekeeper.engine.advice.odds_file import MOST_TURNS
from scorekeeper.engine.cards.odds import kinds_of_hand
from scorekeeper.engine.cards.ranking import Ranking, rank_hand
from scorekeeper.engine.rules.presets import PRESETS
from scorekeeper.engine.scoring import scoring_of
from tests.cases import read_cards, read_hand, rules_of
from tests.strategies import any_rules

# Every total from 14 to 31.
LADDER = [f"KH {rank}H 2S" for rank in (4, 5, 6, 7, 8, 9, 10, "A")]
LADDER += [f"KH QH {rank}H" for rank in (2, 3, 4, 5, 6, 7, 8, 9, 10, "A")]


def adviser(game="scat", players=4, **rules):
    return Adviser(PRESETS[game], rules_of(game, **rules), players)


def knocking_hands(one, turns):
    return {hand for hand, _ in kinds_of_hand(52)[::5] if one.advise(hand, turns).knock}


def test_24_against_one_player_after_three_turns_is_lowest_about_half_the_time():
    assert adviser(players=2).advise(read_hand("9C 8C 7C"), 3).lowest == pytest.approx(
        0.53, abs=0.05
    )


@pytest.mark.parametrize("players", [2, 4, 6])
def test_a_knocker_who_pays_2_waits_longer(players):
    usual, dear = (adviser(players=players, knocker_loses=pays) for pays in (1, 2))
    assert knocking_hands(dear, 3) < knocking_hands(usual, 3)


def test_it_takes_a_better_hand_later_against_fewer_and_for_a_pot():
    usual = knocking_hands(adviser(), 2)
    assert knocking_hands(adviser(), 6) < usual
    assert knocking_hands(adviser(players=2), 2) < usual
    assert knocking_hands(adviser(scoring="pot"), 2) < usual


def test_a_discard_that_makes_31_is_worth_the_turn():
    hand = read_hand("KH QH 9H")
    assert adviser().advise(hand, 2, read_cards("2C")).knock
    assert not adviser().advise(hand, 2, read_cards("AH")).knock


@settings(max_examples=25)
@given(any_rules, st.sampled_from(list(PRESETS)), st.integers(2, 9), st.integers(0, MOST_TURNS))
def test_under_any_settings_a_better_hand_has_better_chances(rules, game, players, turns):
    one = Adviser(PRESETS[game], rules, players)
    poor, good = (one.advise(read_hand(hand), turns) for hand in ("7C 8D 10H", "KH QH JH"))
    assert 0 <= good.lowest < poor.lowest <= 1
    assert 0 <= poor.highest < good.highest <= 1


# The advice that self-play has checked: docs/advice.md. Run that again before changing these.
@pytest.mark.parametrize(
    ("players", "pays", "lowest_totals"),
    [
        (2, 1, [19, 21, 23, 24, 25, 25, 26, 26, 27]),
        (2, 2, [21, 25, 26, 27, 28, 28, 28, 28, 29]),
        (4, 1, [15, 17, 19, 20, 21, 21, 22, 23, 23]),
        (4, 2, [17, 20, 21, 22, 23, 24, 25, 25, 25]),
        (6, 1, [14, 16, 17, 19, 19, 20, 20, 21, 22]),
        (6, 2, [15, 18, 19, 20, 21, 22, 23, 23, 24]),
    ],
)
def test_the_lowest_total_to_knock_on_by_turn(players, pays, lowest_totals):
    one, hands = adviser(players=players, knocker_loses=pays), map(read_hand, LADDER)
    totals = {hand: rank_hand(hand, Ranking()).value for hand in hands}
    found = [min(totals[h] for h in totals if one.advise(h, turns).knock) for turns in range(9)]
    assert found == lowest_totals


@pytest.mark.parametrize("hand", ["KH QH JH", "KH QH 5H", "9H 8S 7D"])
@pytest.mark.parametrize("players", [2, 4, 8])
def test_with_a_useless_widow_of_your_own_waiting_brings_nothing(hand, players):
    one, widow = adviser("thirty-one", players), read_cards("2C 3C 4C")
    for turns in range(MOST_TURNS + 1):
        assert one.advise(read_hand(hand), turns, widow)[2:] == (True, "stuck")


def test_a_widow_of_your_own_is_worth_all_the_swaps_that_it_holds():
    one, hand = adviser("thirty-one"), read_hand("KH 2S 3D")
    assert one.advise(hand, 0, read_cards("QH AH 4C"))[2:] == (False, None)
    assert not one.advise(read_hand("KH QH JH"), 3, read_cards("AH 2C 3C")).knock


def test_a_poor_hand_that_is_stuck_leaves_a_dear_knock_to_another():
    one = adviser("thirty-one", scoring="lives", knocker_loses=2)
    assert one.advise(read_hand("9H 8S 7D"), 2, read_cards("2C 3C 4C"))[2:] == (False, "stuck")
    assert one.advise(read_hand("KH QH JH"), 2, read_cards("2C 3C 4C")).knock


@pytest.mark.parametrize("players", [2, 4, 6])
def test_a_knock_for_points_pays_only_if_the_tables_points_let_it(players):
    hand = read_hand("KH QH JH")
    assert adviser("no-elimination", players).advise(hand, 2)[2:] == (False, "never_pays")
    for points in ({"highest": 4}, {"highest": 3, "middle": 2, "lowest": 1}):
        one = adviser("no-elimination", players, knocker_points=points)
        assert one.advise(hand, 1).because is None
    assert adviser("no-elimination", players, knocker_points={"highest": 4}).advise(hand, 2).knock


def test_points_count_only_as_far_as_they_beat_the_others():
    def knocks(more):
        points = {"highest": 3 + more, "middle": 2 + more, "lowest": 1 + more, "blitz": 6 + more}
        knocker = {"highest": 4 + more, "middle": 1 + more, "lowest": more}
        return knocking_hands(adviser("no-elimination", points=points, knocker_points=knocker), 2)

    assert knocks(0) == knocks(50) != set()
    # The best of four takes 3, and the others 2, 2 and 1. A knocker among them has 1 less.
    assert price_of_a_good_knock(scoring_of(rules_of("no-elimination")), 4) == pytest.approx(1 / 3)


def test_two_at_schwimmen_knock_on_a_good_hand_that_the_middle_cannot_better():
    one = adviser("schwimmen", 2)
    assert one.advise(read_hand("KH QH 8H"), 3, read_cards("7C 8S 9D")).knock
