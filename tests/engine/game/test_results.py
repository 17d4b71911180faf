import pytest

from scorekeeper.formats.game_file import read_game_file, write_game_file
from tests.cases import (
    CLUB_CASES,
    UNDO,
    entry,
    final_state,
    folded,
    game_file,
    narrated,
    refused,
    round_,
    state_of,
)

CAUSES = {
    "a result after a round": "Entry 2: This game has rounds",
    "one player in two places": "Ann is in the result twice",
    "debts that do not add up": "must add up to zero",
}


def result(*places, **fields):
    return entry("result", places=[tied.split() for tied in places], **fields)


def crowd(count):
    return [f"P{number}" for number in range(count)]


@pytest.mark.parametrize("case", CLUB_CASES["games"], ids=lambda case: case["name"])
def test_worked_game(case):
    state = final_state(case["file"])
    assert {field: state[field] for field in case["expect"]} == case["expect"]
    written = write_game_file(read_game_file(case["file"]))
    assert final_state(written) == state


@pytest.mark.parametrize("case", CLUB_CASES["refused"], ids=lambda case: case["name"])
def test_worked_refusal(case):
    with refused(CAUSES[case["name"]]):
        final_state(case["file"])


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"places": []}, "Name the winner"),
        ({"places": [[], ["Ann"]]}, "Name the winner"),
        ({"places": ["Ann"]}, "a list of names for each place"),
        ({"places": [["Zed"]]}, "Nobody called “Zed”"),
        ({"places": [["Ann"]], "nets": {"Zed": 0}}, "Nobody called “Zed”"),
        ({"places": [["Ann"]], "nets": {"Ann": 1, "ann": -1}}, "two amounts"),
        ({"places": [["Ann"]], "nets": {"Ann": 1.5}}, "whole cents for each name"),
        ({"places": [["Ann"]], "nets": {"Ann": 10**9, "Bob": -(10**9)}}, "whole cents"),
    ],
)
def test_a_result_that_cannot_be_is_refused(fields, cause):
    with refused(cause):
        state_of(entry("result", **fields))


def test_tied_winners_share_every_life_and_the_odd_one_goes_by_seat():
    state = state_of(entry("penalty", "Bob", amount=1), result("Cat Ann"), rules={"token_value": 1})
    assert (state["winners"], state["net"]) == (["Ann", "Cat"], [2, -3, 1])
    assert (state["score"], state["pot"], state["place"]) == ([3, 2, 3], 1, [1, 3, 1])


def test_side_bets_settle_unless_the_amounts_are_given():
    bet = entry("bet", "Ann", taker="Bob", on="Cat", amount=50)
    rules = {"side_bets": True}
    assert state_of(bet, result("Cat"), rules=rules)["net"] == [50, -50, 0]
    given = result("Cat", nets={"Cat": 7, "Ann": -7})
    assert state_of(bet, given, rules=rules)["net"] == [-7, 0, 7]


@pytest.mark.parametrize("count", [1, 13, 200])
def test_only_a_result_has_room_for_more_or_fewer_than_can_play(count):
    assert state_of(result("P0"), players=crowd(count))["place"] == [1] + [2] * (count - 1)
    with refused("2 to 12 players"):
        state_of(entry("dealer", "P0"), result("P0"), players=crowd(count))


def test_a_result_has_at_most_200_seats():
    with refused("1 to 200 players"):
        state_of(result("P0"), players=crowd(201))


def test_a_result_can_be_corrected_and_undone():
    fix = {"type": "correct", "index": 1, "entry": result("Bob")}
    assert folded(result("Ann"), fix)[1]["winners"] == ["Bob"]
    assert not folded(result("Ann"), UNDO)[1]["finished"]


def test_amounts_that_do_not_add_up_cannot_be_moved_to_the_tab():
    with refused("must add up to zero"):
        folded(result("Ann", nets={"Ann": 5}), {"type": "setup", "cash": False}, cash=True)


def test_a_result_is_told_by_place():
    (told,) = narrated(game_file(result("Bob", "Ann Cat")))
    assert told.text == "The result: 1st\u00a0Bob; 2nd\u00a0Ann and Cat. Bob wins."


def test_a_life_brings_someone_back_from_the_county_and_is_paid_for():
    log = [round_(lowest="Bob"), entry("rebuy", "Bob", amount=2)]
    state = state_of(*log, rules={"lives": 1, "county": "everyone"})
    assert (state["status"], state["score"]) == (["in"] * 3, [1, 2, 1])
    assert narrated(game_file(entry("rebuy", "Bob")))[0].text == "Bob is given 1 life."


def test_nobody_holds_more_than_20_lives():
    assert state_of(entry("rebuy", "Bob", amount=17))["score"] == [3, 20, 3]
    with refused("Bob can hold at most 20 lives"):
        state_of(entry("rebuy", "Bob", amount=18))
