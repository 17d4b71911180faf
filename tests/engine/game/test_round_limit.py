import pytest

from tests.cases import entry, game_file, narrated, refused, round_, rules_of, state_of


def test_the_leaders_win_at_the_limit_and_side_bets_stand():
    bet = entry("bet", "Ann", taker="Bob", on="Cat", amount=70)
    file = bet, round_(lowest="Bob")
    rules = {"round_limit": 1, "side_bets": True}
    state = state_of(*file, rules=rules)
    assert (state["winners"], state["net"]) == (["Ann", "Cat"], [70, -70, 0])
    assert "That was the last round." in narrated(game_file(*file, rules=rules))[1].text


def test_a_round_that_nobody_lost_counts_unless_it_was_entered_as_drawn():
    rules, tied = {"round_limit": 1}, round_(lowest="Ann Bob Cat")
    assert state_of(tied, game="hose-abe", rules=rules)["finished"]
    assert not state_of(round_(drawn=True), game="hose-abe", rules=rules)["finished"]


def test_all_tied_spares_a_knocker_and_minds_only_the_players_of_the_round():
    tied = round_(knocker="Ann", lowest="Ann Bob", away="Cat")
    assert state_of(tied, game="eenendertigen")["score"] == [3, 3, 3]
    assert state_of(tied, game="schwimmen")["score"] == [2, 2, 3]


@pytest.mark.parametrize("limit", [0, 1001, 2.0, True, "3"])
def test_a_limit_is_a_whole_number_in_range(limit):
    with refused("“round_limit” must be a whole number from 1 to 1,000"):
        rules_of(round_limit=limit)


def test_the_last_round_is_explained_by_the_limit_and_an_early_end_as_a_stop():
    played, rules = round_(lowest="Ann"), {"round_limit": 2}
    *_, last = narrated(game_file(played, played, rules=rules))
    assert last.rule.endswith("The game ends after 2 rounds, and the best score wins.")
    *_, end = narrated(game_file(played, entry("end"), rules=rules))
    assert end.rule == "When a game is stopped, the best score wins."
