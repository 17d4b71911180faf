import pytest

from scorekeeper.engine.rules.presets import PRESETS
from scorekeeper.wording.amounts import plain_amount
from scorekeeper.wording.narrator import Narrator
from scorekeeper.wording.rules_card import rules_card
from tests.cases import entry, game_file, narrated, round_, rules_of


@pytest.mark.parametrize(
    ("game", "rules", "logged", "text", "rule"),
    [
        (
            "scat",
            {"lives": 1},
            round_(knocker="Ann", lowest="Bob"),
            "Ann knocked. Bob was lowest and loses 1 life. Bob is on the bike.",
            "The lowest hand loses a life.",
        ),
        (
            "west-lansing",
            {},
            round_(knocker="Ann", lowest="Ann Bob"),
            "Ann knocked and tied for lowest with Bob. Ann loses 2 lives.",
            "A knocker tied for lowest loses 2; the others there are safe.",
        ),
        (
            "banking",
            {},
            round_(highest="Ann Bob"),
            "Ann and Bob tied and take 1 chip each. 1 chip stays in the pot.",
            "Tied hands split the pot; odd chips stay in it.",
        ),
        (
            "no-elimination",
            {},
            round_(knocker="Bob", highest="Ann", lowest="Cat"),
            "Bob knocked. Highest: Ann +3. Middle: Bob +1. Lowest: Cat +1.",
            "A knocker in the middle scores 1.",
        ),
        (
            "west-lansing",
            {},
            entry("join", "Dan"),
            "Dan joins after Cat with 3 lives, for 3.00.",
            "",
        ),
    ],
)
def test_a_result_names_the_rule_that_applied(game, rules, logged, text, rule):
    [told] = narrated(game_file(logged, game=game, rules=rules), "on the bike")
    assert (told.text, told.rule) == (text, rule)


def card(game, **rules):
    return rules_card(Narrator(game, rules_of(game, **rules), {}, plain_amount))


def test_switch_offers_four_choices_a_turn():
    assert len(card("switch")[1].choices) == 4


def test_going_out_says_what_was_owed_and_why_there_is_no_county():
    def told(*log, **rules):
        return narrated(game_file(*log, rules={"lives": 1} | rules, players="ABCD"))[-1]

    short = told(round_(knocker="A", lowest="A"), knocker_loses=2)
    assert short.text == "A knocked, was lowest and owes 2 lives. A is out."
    assert short.rule.endswith("A loss that cannot be paid puts a player out.")
    assert short.brief == "A is out."
    second = told(round_(lowest="A"), round_(lowest="B"), county="first")
    assert second.rule.endswith("Only the first to run out is on the county.")


@pytest.mark.parametrize("game", PRESETS)
def test_no_card_speaks_of_what_its_settings_rule_out(game):
    plain = {"fire": False, "three_aces": None}
    assert "31" not in str(card(game, ranking="brag", deck=52, target=30, **plain))
    assert "token" not in str(card(game, scoring="points", **plain))
    for scoring in ("lives", "points"):
        lines = str(card(game, scoring=scoring, blitzed_knocker_loses=2, **plain))
        assert ("knocker" in lines) == PRESETS[game].has_knock == ("no knocking" not in lines)


@pytest.mark.parametrize(
    ("last", "line"),
    [
        (round_(knocker="B", lowest="C"), "C loses 1 life."),
        (round_(knocker="B", lowest="A"), "A is on the county."),
        (round_(lowest="A C"), "C loses 1 life. A is on the county."),
        (round_(blitz="A"), "A had 31. Everyone else loses 1 life."),
        (round_(blitz="B"), "B had 31. A is on the county."),
    ],
)
def test_the_one_line_leaves_out_nobody_who_paid_and_no_31(last, line):
    file = game_file(round_(lowest="A"), last, rules={"lives": 2}, players="ABCD")
    assert narrated(file)[-1].brief == line
