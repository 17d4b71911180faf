"""The worked examples follow the settings, and the first-timer's page has the game's words."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.engine.rules.presets import PRESETS
from scorekeeper.wording.examples import example_names, worked_examples
from scorekeeper.wording.first_time import lessons
from scorekeeper.wording.narrator import Narrator
from tests.cases import rules_of
from tests.strategies import any_rules

A_31 = "Someone makes 31"


def narrator(game, rules):
    return Narrator(game, rules, example_names(), "{}c".format)


@pytest.mark.parametrize(
    ("game", "rules", "seats", "name", "text"),
    [
        ("scat", {}, 3, "plain", "Ann knocked. Bob was lowest and loses 1 life."),
        ("west-lansing", {}, 3, "bad_knock", "Ann knocked, was lowest and loses 2 lives."),
        (
            "scat",
            {"county": "first", "knocker_loses": 2},
            3,
            "cannot_pay",
            "Ann is down to 1 life. Ann knocked, was lowest and owes 2 lives. Ann is out.",
        ),
        ("scat", {"county": "first"}, 3, "shared_county", "Bob and Cat are on the county."),
        ("scat", {"county": "first"}, 3, "county_taken", "loses 1 life. Bob is out."),
        ("banking", {}, 2, "last_token", "Ann won and takes 2 chips. Bob is out. Ann wins."),
        (
            "banking",
            {"scoring": "lives"},
            3,
            "tie",
            "Ann and Bob tied for lowest and each lose 1 life.",
        ),
        ("hose-abe", {}, 3, "all_tied", "Everyone tied. Nobody pays."),
        ("hose-abe", {}, 3, "three_aces", "Füür im Dach”. Ann and Cat each lose 1 life."),
        (
            "scat",
            {"tie_break": "high_card"},
            3,
            "tie_break",
            "next. Ann knocked. Bob was lowest and loses 1 life.",
        ),
        ("scat", {"buy_in": 500}, 3, "money", "Ann +250c, Bob −500c and Cat +250c."),
    ],
)
def test_an_example_is_played_under_the_games_own_settings(game, rules, seats, name, text):
    assert worked_examples(narrator(game, rules_of(game, **rules)), seats)[name].text.endswith(text)


@given(any_rules, st.sampled_from(list(PRESETS)), st.integers(2, 4))
def test_under_any_settings_each_example_deals_what_its_title_says(rules, game, seats):
    one = narrator(game, rules)
    worked = worked_examples(one, seats)
    assert len(worked) >= 2
    first, second, *_ = worked["tie"].hands
    assert first.worth == second.worth
    if "tie_break" in worked:
        first, second, *_ = worked["tie_break"].hands
        assert first.worth == second.worth
        assert "tied" not in worked["tie_break"].text
    assert ("knock" in str(worked)) == PRESETS[game].has_knock
    assert all(lesson.title and lesson.lines for lesson in lessons(one, seats))


@pytest.mark.parametrize(
    ("game", "titles"),
    [
        (
            "scat",
            [
                "The stock and the discard pile",
                "The knock",
                "Tokens and lives",
                A_31,
                "On the county",
            ],
        ),
        (
            "schwimmen",
            ["The widow", "The knock", "Tokens and lives", A_31, "Three aces", "Swimming"],
        ),
        ("west-lansing", ["The stock and the discard pile", "The knock", "Tokens and lives", A_31]),
        ("banking", ["The widow", "The end of a round", "Tokens and the pot", A_31]),
        ("no-elimination", ["The stock and the discard pile", "The knock", "Points", A_31]),
        ("switch", ["The two table hands", "The knock", "Tokens and lives", A_31, "On the county"]),
        ("stop-the-bus", ["The stock and the discard pile", "The knock", "Tokens and lives"]),
    ],
)
def test_a_first_timer_meets_only_the_words_of_their_game_each_with_cards(game, titles):
    *taught, winning = lessons(narrator(game, rules_of(game)), 3)
    assert [lesson.title for lesson in taught] == ["Your hand", *titles]
    assert all(lesson.example.hands for lesson in taught)
    assert winning.title == "Winning"
