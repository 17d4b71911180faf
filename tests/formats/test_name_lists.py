import pytest

from scorekeeper.formats.name_lists import LONGEST_LIST, split_names
from scorekeeper.refusal import Refusal


@pytest.mark.parametrize(
    "text",
    [
        "Ann, Mary Jo,Cat",
        "Ann; Mary Jo; Cat;",
        "Ann\r\nMary Jo\r\n\r\nCat\r\n",
        "\ufeffAnn,\n Mary\u00a0Jo ,\nCat",
        "Ann\tMary Jo\tCat",
        '"Ann","Mary Jo","Cat"',
        "1. Ann\n2. Mary Jo\n10.Cat",
        "1) Ann 2) Mary Jo 3) Cat",
        "(1) Ann\n#2 Mary Jo\n3: Cat",
        "1 Ann\n2 Mary Jo\n3 - Cat",
        "1\tAnn\n2\tMary Jo\n3\tCat\n4\t",
        "1.\tAnn\n2.\tMary Jo\n3.\tCat\n4.",
        "1. \u2060Ann\n2. \u2060Mary Jo\n3. \u2060Cat",
        "- Ann\n* Mary Jo\n•\tCat",
        "• Ann • Mary Jo • Cat",
        "Ann, Mary Jo and Cat",
        "Ann, Mary Jo, and Cat",
        "Ann, Mary Jo und Cat",
        "Ann, Mary Jo en Cat",
        "Ann\nMary Jo & Cat",
    ],
)
def test_a_list_gives_the_same_names_however_it_is_written(text):
    assert split_names(text) == ["Ann", "Mary Jo", "Cat"]


@pytest.mark.parametrize(
    "name",
    [
        "50 Cent",
        "2Pac",
        "Ben 2",
        "Otto 2.",
        "Jean-Luc",
        "Sandy",
        "Wei En Tan",
        "R&B",
        "Dr. No",
        "7",
    ],
)
def test_a_name_that_only_resembles_a_list_stays_whole(name):
    assert split_names(f"{name}\nAnn") == [name, "Ann"]


def test_players_may_go_by_numbers():
    assert split_names("1, 2, 3") == ["1", "2", "3"]


def test_a_known_name_stays_whole():
    known = {"Mum & Dad", "Smith, J."}.__contains__
    assert split_names("Smith, J.\nAnn, Mum & Dad", known) == ["Smith, J.", "Ann", "Mum & Dad"]


def test_a_list_past_the_limit_is_refused():
    with pytest.raises(Refusal, match="list_too_long"):
        split_names("a" * (LONGEST_LIST + 1))
