import pytest

from scorekeeper.ledger.amounts import plain_amount
from scorekeeper.rules.narration import Narrator
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.rules_card import rules_card
from tests.cases import entry, played, round_, rules_of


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
    result = played(logged, game=game, rules=rules)
    told = Narrator(result.rules, "on the bike", plain_amount).tell(result.steps[0])
    assert (told.text, told.rule) == (text, rule)


def card(game, **rules):
    return rules_card(PRESETS[game], Narrator(rules_of(game, **rules), "swimming", plain_amount))


@pytest.mark.parametrize(
    ("game", "setting", "value"),
    [
        *[("scat", name, 2) for name in ("lives", "knocker_loses", "tied_knocker_loses")],
        *[("scat", name, True) for name in ("fire", "side_bets")],
        *[("banking", name, 7) for name in ("chips", "ante", "blitz_bonus", "token_value")],
        *[(game, "exchange", "any") for game in ("scat", "switch", "thirty-one")],
        ("scat", "ranking", "brag"),
        ("scat", "deck", 104),
        ("scat", "three_of_a_kind", 30),
        ("scat", "scoring", "pot"),
        ("scat", "county", "first"),
        ("scat", "tied_others_lose", 0),
        ("scat", "blitz", "lowest_pays"),
        ("scat", "blitzed_knocker_loses", 2),
        ("stop-the-bus", "best_three", "threes"),
        ("stop-the-bus", "ace_two_three", "second"),
        ("banking", "ante_doubles", True),
        ("banking", "rebuys", False),
        ("no-elimination", "target", 50),
        ("no-elimination", "points", {"blitz": 9}),
        ("no-elimination", "knocker_points", {"highest": 4}),
    ],
)
def test_the_rules_card_follows_every_setting(game, setting, value):
    assert card(game, **{setting: value}) != card(game)


def test_switch_offers_four_choices_a_turn():
    assert len(card("switch")[1].choices) == 4


def test_going_out_says_what_was_owed_and_why_there_is_no_county():
    def told(*log, **rules):
        game = played(*log, rules={"lives": 1} | rules, players="ABCD")
        return Narrator(game.rules, "on the county", plain_amount).tell(game.steps[-1])

    short = told(round_(knocker="A", lowest="A"), knocker_loses=2)
    assert short.text == "A knocked, was lowest and owes 2 lives. A is out."
    assert short.rule.endswith("A loss that cannot be paid puts a player out.")
    assert short.brief == "A knocked, owes 2 lives. A is out"
    second = told(round_(lowest="A"), round_(lowest="B"), county="first")
    assert second.rule.endswith("Only the first to run out is on the county.")


@pytest.mark.parametrize("game", PRESETS)
def test_no_card_speaks_of_what_its_settings_rule_out(game):
    assert "31" not in str(card(game, ranking="brag", deck=52, fire=False, target=30))
    assert "no knocking" not in str(card(game, scoring="lives"))
    assert "token" not in str(card(game, scoring="points", fire=False))
