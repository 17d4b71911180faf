import pytest

from tests.cases import END, entry, played, refused, round_, state_of


def test_the_deal_passes_when_the_dealer_leaves_or_is_put_out():
    assert state_of(entry("leave", "Ann"))["dealer"] == "Bob"
    assert state_of(entry("penalty", "Ann", amount=4))["dealer"] == "Bob"
    assert state_of(entry("penalty", "Ann", amount=3))["dealer"] == "Ann"


def test_a_joiner_sits_after_the_named_player_and_deals_in_turn():
    state = state_of(entry("join", "Dan", after="Ann"), round_(drawn=True))
    assert (state["name"], state["dealer"]) == (["Ann", "Dan", "Bob", "Cat"], "Dan")


def test_late_joiners_count_towards_the_seats():
    with refused("All 9 seats"):
        played(entry("join", "Late"), game="schwimmen", players="ABCDEFGHI")


@pytest.mark.parametrize(
    ("gone", "cause"),
    [(round_(lowest="Cat"), "Cat is out"), (entry("leave", "Cat"), "Cat has left")],
)
def test_a_player_who_is_gone_may_bet_but_cannot_be_backed(gone, cause):
    table = {"game": "west-lansing", "rules": {"lives": 1, "token_value": 0}}
    with refused(f"Entry 2: {cause}. Only a player who is in can be backed"):
        played(gone, entry("bet", "Ann", taker="Bob", on="Cat", amount=50), **table)
    bet = entry("bet", "Cat", taker="Bob", on="Ann", amount=50)
    assert state_of(gone, bet, round_(lowest="Bob"), **table)["net"] == [0, -50, 50]


@pytest.mark.parametrize(
    ("logged", "deed"),
    [
        (entry("leave", "Cat"), "who is in can leave"),
        (entry("penalty", "Cat", amount=1), "who is in can take a penalty"),
        (entry("dealer", "Cat"), "who is in can deal"),
        (round_(lowest="Ann", away="Cat"), "who is in can sit a round out"),
        (round_(lowest="Ann", knocker="Cat"), "of the round can knock"),
    ],
)
def test_a_player_who_is_out_takes_no_part(logged, deed):
    with refused(f"Cat is out. Only a player {deed}"):
        played(entry("penalty", "Cat", amount=4), logged)


def test_the_next_dealer_can_be_named():
    assert state_of(entry("dealer", "Cat"))["dealer"] == "Cat"


@pytest.mark.parametrize(
    ("game", "low", "high"),
    [("scat", 1, 20), ("banking", 1, 10_000), ("no-elimination", 0, 10_000)],
)
def test_a_joiner_starts_with_any_score_in_the_range(game, low, high):
    for score in (low, high):
        assert state_of(entry("join", "Dan", score=score), game=game)["score"][-1] == score
    for score in (low - 1, high + 1):
        with refused(f"{low} to {high:,} .*, not {score}") as caught:
            played(entry("join", "Dan", score=score), game=game)
        assert caught.value.field == "score"


def test_a_joiner_takes_the_last_seat_and_is_in():
    state = state_of(entry("join", "Dan"))
    assert (state["name"][-1], state["status"][-1]) == ("Dan", "in")


def test_a_rebuy_adds_to_the_chips_that_are_left_and_to_those_bought():
    log = entry("rebuy", "Ann", amount=3), entry("rebuy", "Bob"), END
    state = state_of(*log, game="banking", rules={"token_value": 10})
    assert (state["score"], state["net"]) == ([13, 20, 10], [0, 0, 0])


def test_a_player_who_has_left_cannot_rebuy():
    with refused("Bob has left, and must join again"):
        played(entry("leave", "Bob"), entry("rebuy", "Bob"), game="banking")


@pytest.mark.parametrize(
    ("logged", "field", "cause"),
    [
        (entry("join", "Bob"), "player", "Bob already has a seat"),
        (entry("bet", "Ann", taker="Ann", on="Cat", amount=1), "taker", "two different"),
        (entry("bet", "Zed", taker="Ann", on="Cat", amount=1), None, "Nobody called “Zed”"),
        (entry("bet", "Ann", taker="Zed", on="Cat", amount=1), None, "Nobody called “Zed”"),
    ],
)
def test_a_refusal_points_at_the_field_at_fault(logged, field, cause):
    with refused(cause) as caught:
        played(logged, game="west-lansing")
    assert caught.value.field == field
