"""The shipped table against the model as docs/advice.md states it, simulated the plain way."""

import random
from bisect import bisect_left, bisect_right
from itertools import combinations

import pytest

from scorekeeper.engine.advice import odds_file
from scorekeeper.engine.advice.knock import Adviser
from scorekeeper.engine.cards.deck import pack, packs_in
from scorekeeper.engine.cards.ranking import worth_of
from scorekeeper.engine.rules.presets import PRESETS
from tests.cases import read_hand, rules_of
from tools.knock_odds import Simulation, every_ranking

SAMPLES = 1500
# Three standard errors of one share, at worst.
CLOSE = 3 * 0.5 / SAMPLES**0.5
HANDS = ("AH 9H KS", "9C 8C 7C", "KH 10H 8H", "AD KD 9D", "QS QD 8C")


def final_strength(rules, source, turns, rng):
    cards, ranking = list(enumerate(pack(rules.deck) * packs_in(rules.deck))), rules.hand_ranking

    def strength(hand):
        return worth_of(tuple(sorted(card for _, card in hand)), ranking).strength

    def fresh(count, held):
        return [one for one in rng.sample(cards, count + len(held)) if one not in held][:count]

    def best(hand, seen, sizes):
        ways = [
            [*kept, *taken]
            for size in (0, *sizes)
            for kept in combinations(hand, 3 - size)
            for taken in combinations(seen, size)
        ]
        return max(ways, key=lambda way: (strength(way), sorted(c.rank for _, c in way)[::-1]))

    hand = fresh(3, [])
    own = hand + fresh(3, hand)
    for _ in range(turns + 1):
        if source == "stock":
            taking = best(hand, fresh(1, hand), [1])
            hand = taking if strength(taking) > strength(hand) else best(hand, fresh(1, hand), [1])
        elif source == "middle":
            sizes = {"one": [1], "one_or_all": [1, 3], "any": [1, 2, 3]}[rules.exchange]
            hand = best(hand, fresh(3, hand), sizes)
        else:
            hand = best(hand, [one for one in own if one not in hand], [1])
    return strength(hand)


@pytest.mark.parametrize(
    ("game", "changes", "source", "turns"),
    [
        ("scat", {}, "stock", 3),
        ("scat", {"deck": 104, "tie_break": "high_card"}, "stock", 6),
        ("stop-the-bus", {}, "stock", 2),
        ("stop-the-bus", {"exchange": "any"}, "middle", 0),
        ("thirty-one", {}, "own_widow", 1),
        ("hose-abe", {}, "middle", 1),
        ("eenendertigen", {"deck": 64, "three_aces": 31}, "middle", 1),
    ],
)
def test_the_chances_are_those_of_a_plain_simulation(game, changes, source, turns):
    rules, rng = rules_of(game, **changes), random.Random(31)
    ends = sorted(final_strength(rules, source, turns, rng) for _ in range(SAMPLES))
    adviser = Adviser(PRESETS[game], rules, 2)
    for hand in map(read_hand, HANDS):
        mine, advice = worth_of(hand, rules.hand_ranking).strength, adviser.advise(hand, turns)
        assert advice.lowest == pytest.approx(1 - bisect_left(ends, mine) / SAMPLES, abs=CLOSE)
        assert advice.highest == pytest.approx(bisect_right(ends, mine) / SAMPLES, abs=CLOSE)


def test_the_others_are_independent():
    two, five = (
        Adviser(PRESETS["scat"], rules_of(), players).advise(read_hand("9C 8C 7C"), 3)
        for players in (2, 5)
    )
    assert (five.lowest, five.highest) == pytest.approx((two.lowest**4, two.highest**4))


def test_the_table_has_every_ranking_that_the_settings_allow():
    for ranking in every_ranking():
        for turn in odds_file.TURNS:
            assert len(odds_file.shares(ranking, turn)) == odds_file.ROWS


def test_make_odds_rebuilds_what_is_shipped():
    ranking = rules_of("schwimmen").hand_ranking
    rebuilt = list(Simulation(ranking).rows("stock"))
    for made, shipped in zip(rebuilt, odds_file.shares(ranking, "stock"), strict=True):
        # What a byte can hold of a share.
        assert [share**0.5 for share in shipped] == pytest.approx(
            [share**0.5 for share in made], abs=0.004
        )
