"""Who sits out, now and in the rounds that a correction reaches. Ann has seat 1, and so on."""

import pytest

from scorekeeper.engine.game.absences import absences
from scorekeeper.engine.game.changes import Absence, Correct, Resetup
from scorekeeper.engine.game.history import fold
from scorekeeper.engine.game.replay import replay
from scorekeeper.formats.entries import read_change
from scorekeeper.formats.game_file import read_game_file
from tests.cases import END, entry, folded, game_file, refused, round_

FOUR = ["Ann", "Bob", "Cat", "Dan"]
ANN = round_(lowest="Ann")


def away(*names):
    return entry("away", players=list(names))


def sitting_out(*changes):
    history, _ = folded(*changes, players=FOUR)
    return history.sitting_out(history.replayed().state)


def sat_out(index, *names):
    return entry("setup", cash=True, sit_out=[{"index": index, "players": list(names)}])


def test_sitting_out_lasts_until_the_player_plays_or_too_few_are_left():
    assert sitting_out(away("Bob", "Cat")) == ("2", "3")
    assert sitting_out(away("Bob", "Cat"), round_(lowest="Ann", away="Cat")) == ("3",)
    assert sitting_out(away("Bob", "Cat"), entry("leave", "Ann")) == ()
    assert sitting_out(away("Bob", "Cat"), entry("leave", "Bob")) == ("3",)


def test_it_follows_a_seat_that_is_handed_over():
    assert sitting_out(away("Bob", "Cat"), entry("setup", really={"Bob": "Eve"})) == ("5", "3")


def test_two_must_be_left_to_play():
    with refused("two"):
        sitting_out(away("Ann", "Bob", "Cat"))


@pytest.mark.parametrize("index", [1, 2, 3])
def test_a_correction_has_someone_sit_out_just_that_round(index):
    history, _ = folded(ANN, ANN, ANN, sat_out(index, "Bob"))
    assert [(one.away, mark) for one, mark in zip(history.log, history.marks, strict=True)] == [
        (("2",), "corrected") if number == index else ((), "") for number in (1, 2, 3)
    ]


@pytest.mark.parametrize("index", [0, 2, 3])
def test_only_a_round_can_be_sat_out(index):
    with refused(f"Entry {index} is no round"):
        folded(ANN, END, sat_out(index, "Bob"))


@pytest.mark.parametrize("names", [[], ["Bob"] * 13])
def test_an_absence_names_between_one_and_a_tableful(names):
    with refused("Name 1 to 12 players"):
        folded(ANN, sat_out(1, *names))


def test_whoever_has_no_hand_was_absent_until_the_log_breaks():
    two = round_(hands={"Ann": 20, "Bob": 25}, away="Dan")
    all_four = round_(hands={"Ann": 29, "Bob": 25, "Cat": 26, "Dan": 27})
    log = [two, round_(lowest="Cat"), all_four, entry("dealer", "Cat"), two, END, two]
    file = read_game_file(game_file(*log, players=FOUR))
    history, before = fold(file.setup, file.log), replay(file.setup, [])
    renamed = Resetup(really={"1": "1"})
    assert absences(before, renamed, history) == (Absence(1, ("3",)), Absence(5, ("3",)))
    assert absences(before, Correct(1, file.log[0], {"1": "1"}), history) == ()


@pytest.mark.parametrize(
    ("change", "absent"),
    [
        ({"type": "correct", "index": 1, "entry": None}, [1, 2]),
        ({"type": "correct", "index": 1, "entry": entry("penalty", "Cat", amount=1)}, [2, 3]),
        ({"type": "setup", "rules": {"chips": 20}}, [2, 3]),
        ({"type": "insert", "index": 2, "entry": entry("rebuy", "Cat")}, []),
    ],
)
def test_whoever_is_brought_back_sat_out_the_rounds_that_were_tapped_meanwhile(change, absent):
    log = [entry("penalty", "Cat", amount=10), round_(highest="Ann"), round_(highest="Bob")]
    file = read_game_file(game_file(*log, game="banking"))
    seated = file.seating.seated(read_change(change))
    found = absences(file.replayed(), seated, fold(file.setup, [*file.log, seated]))
    assert found == tuple(Absence(index, ("3",)) for index in absent)


def test_the_deal_passes_over_whoever_sits_out():
    state = read_game_file(game_file(players=FOUR)).replayed().state
    assert [state.dealer_without(away) for away in ((), ("2",), ("1", "2"))] == ["1", "1", "3"]
