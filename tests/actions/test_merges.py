import json
import re

import pytest

from scorekeeper.actions.upkeep import check_everything
from tests.cases import END, UNDO, entry, round_
from tests.pages import player_ids, submit, words
from tests.serving import Table
from tests.syncing import copy_of, without_stamps
from tests.syncing import merge as merge_file
from tests.tour import TABLE_PAGES

STAKES = {"token_value": 100}


def merge(client, table, gone, kept, status=303):
    ids = player_ids(client, table)
    return submit(client, f"{table.page}/players/{ids[gone]}/edit", status, into=ids[kept])


def undo(client, table, kept):
    """By the button on that player's page."""
    page = f"{table.page}/players/{player_ids(client, table)[kept]}"
    gone = client.get(page).text.partition('name="unmerge" value="')[2].partition('"')[0]
    submit(client, f"{page}/edit", unmerge=gone)
    return gone


def record_of(table):
    """All but the plan, which is worked out again."""
    export = without_stamps(table.export())
    export["payments"].sort(key=lambda paid: paid["id"])
    export["players"].sort(key=lambda player: player["id"])
    return export | {"plan": table.books()["balances"]}


@pytest.fixture(autouse=True)
def all_adds_up(app):
    yield
    with app.app_context():
        assert check_everything()[2] == []


@pytest.fixture
def twice(table):
    """Bob and Bobby each have a game and payments, also to each other."""
    for name in ("Bob", "Bobby"):
        table.start(round_(lowest=name), END, players=["Ann", name, "Cat"], rules=STAKES)
    table.pay("Bobby", "Ann", 30)
    table.pay("Cat", "Bobby", 7)
    table.pay("Bob", "Ann", 11)
    table.pay("Bobby", "Bob", 5)
    table.pay("Bob", "Bobby", 2)
    return table


@pytest.mark.parametrize("travel", [lambda table: table, copy_of])
def test_an_undo_puts_everything_back_in_any_copy(client, twice, travel):
    export = twice.export()
    export["wallets"] = [{"holder": "Bobby", "members": ["Cat"]}]
    export["players"][3]["pay"] = {"paypal": "bobby"}
    table = Table(twice.send, keys=twice.call("POST", "/api/v1/imports", export, 201))
    before = record_of(table)
    merge(client, table, "Bobby", "Bob")
    table = travel(table)
    assert table.books()["balances"] == {"Ann": 159, "Bob": -166, "Cat": 7}
    assert table.export()["wallets"] == [{"holder": "Bob", "members": ["Cat"]}]
    assert "Bobby" not in json.dumps(without_stamps(table.export()) | {"merges": []})
    gone = undo(client, table, "Bob")
    submit(client, f"{table.page}/players/{gone}/edit", unmerge=gone)
    assert record_of(table) == before


def test_what_came_after_the_merge_stays_with_the_kept_player(client, twice):
    before = twice.books()["balances"]
    merge(client, twice, "Bobby", "Bob")
    twice.start(round_(lowest="Bob"), END, players=["Ann", "Bob"], rules=STAKES)
    twice.pay("Bob", "Ann", 1)
    undo(client, twice, "Bob")
    assert twice.books()["balances"] == before | {
        "Ann": before["Ann"] + 99,
        "Bob": before["Bob"] - 99,
    }


def test_merges_that_build_on_each_other_are_undone_in_any_order(client, twice):
    twice.start(round_(lowest="Rob"), END, players=["Ann", "Rob"], rules=STAKES)
    before = record_of(twice)
    merge(client, twice, "Bobby", "Bob")
    merge(client, twice, "Bob", "Rob")
    for order in (1, -1):
        table = copy_of(twice)
        page = f"{table.page}/players/{player_ids(client, table)['Rob']}"
        for gone in re.findall(r'name="unmerge" value="(\d+)"', client.get(page).text)[::order]:
            submit(client, f"{page}/edit", unmerge=gone)
        assert record_of(table) == before


def test_a_merged_name_is_free_for_somebody_else(client, twice):
    before = twice.books()["balances"]
    merge(client, twice, "Bobby", "Bob")
    submit(client, f"{twice.page}/players/{player_ids(client, twice)['Bob']}/edit", name="Bobby")
    table = copy_of(twice)
    undo(client, table, "Bobby")
    owed = table.books()["balances"]
    assert (owed["Bobby"], owed["Bobby (2)"]) == (before["Bob"], before["Bobby"])


@pytest.mark.parametrize("stays", ["Bob", "Bobby"])
def test_a_seat_that_was_taken_away_does_not_block_a_merge(client, twice, stays):
    game = twice.start(players=["Ann", "Bob", "Bobby"])
    assert "shared a game (Scat, " in words(merge(client, twice, "Bobby", "Bob", 422))
    twice.write(game, entry("setup", players=["Ann", stays]))
    before = record_of(twice)
    merge(client, twice, "Bobby", "Bob")
    for table in (copy_of(twice), twice):
        assert table.file(game)["players"] == ["Ann", "Bob"]
        assert "Undo that merge first" in table.write(game, UNDO, 422)["error"]
        undo(client, table, "Bob")
        assert record_of(table) == before
        assert len(table.write(game, UNDO)["players"]) == 3


def test_a_thrown_away_game_does_not_block_a_merge(client, twice):
    game = twice.start(round_(lowest="Bobby"), END, players=["Ann", "Bob", "Bobby"], rules=STAKES)
    board = f"{twice.page}/g/{game}"
    submit(client, f"{board}/discard", sure="yes")
    merge(client, twice, "Bobby", "Bob")
    for page in (board, f"{board}/sheet", *(twice.page + path for path in TABLE_PAGES), "/"):
        assert client.get(page).status_code == 200, page
    assert "Bobby" not in client.get(f"{twice.page}/new/scat").text
    assert copy_of(twice).books() == twice.books()
    assert "Undo that merge first" in words(submit(client, f"{board}/discard", 422, restore="1"))
    undo(client, twice, "Bob")
    submit(client, f"{board}/discard", restore="1")
    assert not twice.state(game)["discarded"]


def test_a_file_brings_a_merge_and_its_undo_without_a_loss(client, twice):
    other = copy_of(twice)
    for step in (lambda: merge(client, other, "Bobby", "Bob"), lambda: undo(client, other, "Bob")):
        step()
        assert merge_file(twice, other.export())
        assert record_of(twice) == record_of(other)


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda file: file["merges"][0].update(into="nobody"), "does not fit the players"),
        (lambda file: file["merges"][0].update(player="Bobby"), "Merge 1: "),
        (lambda file: file["merges"][0]["player"].update(name="Ann"), "is there twice"),
        (lambda file: file["merges"][0]["between"][0].update(at="soon"), "Merge 1: "),
        (
            lambda file: file["players"][0]["sync"]["values"].update(iban="DE00"),
            "Player 1: .*IBAN",
        ),
        (lambda file: file.update(merges=file["merges"] * 1001), "at most 1,000 merges"),
    ],
)
def test_a_file_with_an_impossible_merge_is_refused(client, twice, edit, cause):
    merge(client, twice, "Bobby", "Bob")
    edit(export := twice.export())
    assert re.search(cause, twice.call("POST", "/api/v1/imports", export, 422)["error"])


def test_hundreds_of_payments_between_the_two_travel_with_the_merge(client, twice):
    merge(client, twice, "Bobby", "Bob")
    export = twice.export()
    [made] = export["merges"]
    made["between"] = [made["between"][0] | {"id": f"p{number}"} for number in range(500)]
    copy = Table(twice.send, keys=twice.call("POST", "/api/v1/imports", export, 201))
    assert without_stamps(copy.export()["merges"]) == without_stamps(export["merges"])


def test_merging_into_a_retired_player_retires_nobody(client, twice):
    submit(client, f"{twice.page}/players/{player_ids(client, twice)['Bob']}/edit", retired="yes")
    merge(client, twice, "Bobby", "Bob")
    assert not any(player["retired"] for player in twice.export()["players"])
