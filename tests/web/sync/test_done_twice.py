"""What people can do twice, on two copies that have not met."""

import re
import time

import pytest

from scorekeeper import clock
from tests.cases import END, UNDO, columns, entry, round_
from tests.pages import player_ids, submit, words
from tests.serving import Table
from tests.simulation import DAY, Clock
from tests.syncing import copy_of, meet, merge, play, tables_of


@pytest.fixture
def one(app, table):
    play(table, "Bob", id="over")
    table.start(round_(lowest="Ann"), id="on", rules={"token_value": 100})
    yield table
    assert len(tables_of(app)) > 1


@pytest.fixture
def two(one):
    return copy_of(one)


@pytest.fixture
def page(client):
    return lambda table, path: words(client.get(table.page + path))


def edit(client, table, player, **fields):
    ids = player_ids(client, table)
    fields |= {"into": ids[fields["into"]]} if "into" in fields else {}
    submit(client, f"{table.page}/players/{ids[player]}/edit", **fields)


def answer(client, table, path, choice):
    """By the button on that page."""
    action = re.search(rf'action="([^"]*/{choice})"', client.get(table.page + path).text)[1]
    for _ in range(2):
        submit(client, action)


def test_the_same_rounds_are_one_game_and_neithers_retry_records_anything(one, two, page):
    one.write("on", round_(lowest="Bob Cat"), id="ours")
    two.write("on", round_(lowest="Cat Bob"), id="theirs")
    meet(one, two)
    assert len(one.export()["games"]) == 2
    assert "two ways" not in page(one, "/g/on")
    for table in (one, two):
        for write_id in ("ours", "theirs"):
            assert table.write("on", round_(lowest="Ann"), id=write_id)["rounds"] == 2


@pytest.fixture
def disputed(one, two):
    for table, loser in ((one, "Bob"), (two, "Cat")):
        table.write("on", round_(lowest=loser))
        table.write("on", END)
    seen = one.state("on")["version"]
    meet(one, two)
    assert one.state("on")["version"] > seen
    one.write("on", UNDO, 409, version=seen)


@pytest.mark.usefixtures("disputed")
def test_of_two_versions_the_last_written_counts_and_every_page_says_so(client, one, page):
    assert columns(one.state("on"))["score"] == [2, 3, 2]
    [other] = [game for game in one.export()["games"] if game["discarded"]]
    assert (other["version_of"], other["file"]["log"][1]) == ("on", round_(lowest="Bob"))
    for path in ("/g/on", "/money", "/history", "", f"/g/{other['file']['id']}"):
        assert re.search(
            "two ways.* Counted now .*Round 2: Cat.* Not counted .*Round 2: Bob", page(one, path)
        )
    watched = words(client.get(f"{one.watch_page}/money"))
    assert ("two ways" in watched, "Both were played" in watched) == (True, False)


@pytest.mark.usefixtures("disputed")
@pytest.mark.parametrize(
    ("choice", "owed"),
    [("counted", [0, 100, -100]), ("other", [0, -200, 200]), ("both", [-100, 0, 100])],
)
def test_one_tap_settles_it_on_every_copy(client, one, two, page, choice, owed):
    answer(client, one, "/history", choice)
    meet(one, two)
    assert list(two.books()["balances"].values()) == owed
    assert "two ways" not in page(two, "/money")
    assert len(two.export()["games"]) == 3


def test_a_version_that_is_played_on_elsewhere_follows_its_game_or_asks_again(
    client, one, two, page
):
    three = copy_of(one)
    for table, loser in ((two, "Cat"), (three, "Cat"), (one, "Bob")):
        table.write("on", round_(lowest=loser))
    meet(one, two)
    answer(client, one, "/g/on", "both")
    answer(client, two, "/g/on", "counted")
    three.write("on", round_(lowest="Ann"))
    for table in (one, two):
        merge(table, three.export())
    assert sorted(len(game["file"]["log"]) for game in one.export()["games"]) == [2, 2, 3]
    assert ("two ways" in page(one, ""), "two ways" in page(two, "")) == (False, True)


def test_a_change_that_knew_of_another_wins_whatever_the_clocks_say(client, one, two, monkeypatch):
    with monkeypatch.context() as a_day_ahead:
        a_day_ahead.setattr(clock, "time", Clock(time.time() + DAY))
        edit(client, one, "Ann", name="Anna")
        one.write("on", round_(lowest="Bob"))
    two.write("on", round_(lowest="Cat"))
    meet(one, two)
    edit(client, two, "Anna", name="Annie")
    answer(client, two, "", "other")
    meet(one, two)
    assert (columns(one.state("on"))["name"][0], columns(one.state("on"))["score"]) == (
        "Annie",
        [2, 3, 2],
    )


def test_a_form_that_was_open_during_a_merge_still_means_its_players(client, one, two):
    one.write("on", entry("join", "Zed"))
    for name in ("Abe", "Zed"):
        two.write("on", entry("join", name))
    seats = re.search(r"name=\"seats\" value='([^']*)'", client.get(f"{one.page}/g/on").text)[1]
    meet(one, two)
    form = {"seats": seats, "version": one.state("on")["version"], "lowest": "Zed"}
    submit(client, f"{one.page}/g/on", **form)
    assert one.file("on")["log"][-1] == round_(lowest="Zed")


def test_a_rematch_on_both_is_one_game(client, one, two):
    for table in (one, two):
        table.write("on", END)
    two.pay("Bob", "Ann", 1)
    boards = [submit(client, f"{table.page}/g/on/rematch").location for table in (one, two)]
    meet(one, two)
    assert boards[0].split("/g/")[1] == boards[1].split("/g/")[1]
    assert len(one.export()["games"]) == 3


@pytest.mark.parametrize(("button", "owed"), [("once", -60), ("twice", -20)])
def test_a_payment_marked_on_both_counts_once_until_a_keeper_says(
    client, one, two, page, button, owed
):
    for table in (one, two):
        table.pay("Bob", "Ann", 40)
    meet(one, two)
    assert (one.books()["balances"]["Bob"], len(one.export()["payments"])) == (-60, 2)
    assert "Did Bob pay Ann $0.40 twice?" in page(two, "/money")
    action = re.search(r'action="([^"]*/doubles/[^"]*)"', client.get(f"{one.page}/money").text)[1]
    submit(client, action, **{button: ""})
    meet(one, two)
    assert two.books()["balances"]["Bob"] == owed
    assert "twice?" not in page(two, "/money")


def test_payments_on_one_copy_after_meeting_or_hours_apart_are_simply_two(one, two, page):
    one.pay("Bob", "Ann", 10)
    one.pay("Bob", "Ann", 10)
    two.pay("Bob", "Ann", 10, at=clock.iso(clock.now() - 7 * 60 * 60))
    meet(one, two)
    two.pay("Bob", "Ann", 10)
    meet(one, two)
    assert one.books()["balances"]["Bob"] == -60
    assert "twice?" not in page(one, "/money")


def test_undoing_a_payment_undoes_its_second_mark(client, one, two):
    one.pay("Bob", "Ann", 40, id="first")
    two.pay("Bob", "Ann", 40)
    meet(one, two)
    submit(client, f"{one.page}/money/payments/first")
    assert one.books()["balances"]["Bob"] == -100


def test_different_payments_with_one_id_are_both_kept(one, two):
    one.pay("Bob", "Ann", 10, id="p")
    two.pay("Bob", "Ann", 20, id="p")
    meet(one, two)
    assert copy_of(one).books()["balances"]["Bob"] == -70


def test_lines_paid_on_two_copies_leave_the_rest_of_the_plan_alone(one, page):
    for loser in ("Cat", "Dan", "Dan", "Eve", "Eve", "Eve"):
        play(one, loser, players=("Ann", loser))
    two, [first, second, *rest] = copy_of(one), one.books()["payments"]
    for table, line in ((one, first), (two, second)):
        table.pay(*line.values())
    meet(one, two)
    assert one.books()["payments"] == rest
    assert re.search("Eve paid Ann .* Dan paid Ann", page(one, "/money"))


def test_a_newcomer_on_both_is_one_player_even_under_another_id(client, one, two):
    play(one, "O'Neil", players=("Ann", "O'Neil"))
    play(two, "o’neil", players=("Ann", "o’neil"))
    meet(one, two)
    file = two.export()
    file["players"][-1] |= {"id": "another"}
    file["games"] = [file["games"][-1]]
    file["games"][0]["file"]["id"] = "third"
    merge(one, file)
    edit(client, one, list(one.books()["balances"])[-1], name="Neil")
    assert one.books()["balances"] == {"Ann": 400, "Bob": -100, "Cat": 0, "Neil": -300}


def test_two_renamed_to_the_same_name_are_told_apart_and_can_be_merged(client, one, page):
    play(one, "Dan", players=("Ann", "Dan"))
    two = copy_of(one)
    edit(client, one, "Bob", name="Max")
    edit(client, two, "Dan", name="Max")
    meet(one, two)
    assert one.books()["balances"] == {"Ann": 200, "Max (2)": -100, "Cat": 0, "Max": -100}
    assert "Are they one person?" in page(one, "/players")
    edit(client, one, "Max", into="Max (2)")
    assert one.books()["balances"] == {"Ann": 200, "Max": -200, "Cat": 0}


def test_two_who_were_merged_here_and_seated_together_there_stay_two(client, one, page):
    play(one, "Rob", players=("Ann", "Rob"))
    two = copy_of(one)
    edit(client, one, "Rob", into="Bob")
    play(two, "Rob", players=("Bob", "Rob"))
    meet(one, two)
    assert one.books()["balances"] == {"Ann": 200, "Bob": 0, "Cat": 0, "Rob": -200}
    for name in ("Bob", "Rob"):
        assert "So they stay two" in page(one, f"/players/{player_ids(client, one)[name]}")


@pytest.mark.parametrize("theirs", [("Bob", "Ann"), ("Cat", "Ann")], ids=["circle", "chain"])
def test_wallets_that_circle_or_chain_are_one(one, two, theirs):
    for table, (holder, member) in ((one, ("Ann", "Bob")), (two, theirs)):
        table.call("POST", f"{table.api}/wallets", {"holder": holder, "members": [member]})
    meet(one, two)
    [wallet] = one.export()["wallets"]
    assert {wallet["holder"], *wallet["members"]} == {"Bob", *theirs}


def test_money_in_currencies_with_other_decimals_is_refused_whole(client, table):
    other = copy_of(table)
    play(table, "Bob")
    submit(client, f"{other.page}/settings", name="Yen", currency="JPY")
    for into, file in ((table, other.export()), (other, table.export())):
        before = into.export()
        assert "recorded in USD" in into.call("POST", f"{into.api}/merges", file, 422)["error"]
        assert into.export() == before


def test_a_limit_that_only_both_together_pass_refuses_the_merge(one, two, monkeypatch):
    monkeypatch.setattr("scorekeeper.actions.merges.MOST_GAMES", 3)
    for table in (one, two):
        table.start()
    assert "at most 3 games" in one.call("POST", f"{one.api}/merges", two.export(), 422)["error"]
    assert len(one.export()["games"]) == 3


@pytest.mark.parametrize(("choice", "counts"), [({"keep": ""}, True), ({}, False)])
def test_a_game_thrown_away_here_and_played_there_is_asked_about(
    client, one, two, page, choice, counts
):
    submit(client, f"{one.page}/g/on/discard")
    assert "Should it count?" not in page(one, "/money")
    two.write("on", END)
    meet(one, two)
    assert all("Should it count?" in page(two, path) for path in ("/money", "/history", "/g/on"))
    submit(client, f"{two.page}/g/on/thrown-away", **choice)
    meet(one, two)
    assert "Should it count?" not in page(one, "/money")
    assert one.state("on")["discarded"] != counts


def test_the_same_rounds_are_no_dispute_though_one_keeper_undid_a_slip(one, two, page):
    one.write("on", round_(lowest="Bob"))
    for change in (round_(lowest="Cat"), UNDO, round_(lowest="Bob")):
        two.write("on", change)
    meet(one, two)
    assert "two ways" not in page(one, "/money")
    one.write("on", END)
    assert "two ways" not in page(one, "/money")


def test_a_later_tap_that_adds_nothing_does_not_displace_a_game(one, two, page):
    one.write("on", END)
    two.write("on", entry("away", players=["Bob"]))
    meet(one, two)
    assert two.state("on")["finished"]
    assert "two ways" not in page(one, "/money")


def test_a_write_that_ends_a_dispute_ends_it_where_it_was_made_too(one, two, page):
    one.write("on", round_(lowest="Bob"))
    one.write("on", END)
    two.write("on", round_(lowest="Cat"))
    meet(one, two)
    assert not two.state("on")["finished"]
    assert two.write("on", UNDO)["finished"]
    assert "two ways" not in page(two, "/money")
    meet(one, two)
    assert one.books()["balances"] == two.books()["balances"]


def test_an_undo_against_a_further_round_is_a_dispute(one, two, page):
    one.write("on", round_(lowest="Bob"))
    two.write("on", UNDO)
    meet(one, two)
    assert "two ways" in page(one, "/money")


def test_a_payment_marked_under_both_names_of_a_merged_player_counts_once(client, one, page):
    play(one, "Rob", players=("Ann", "Rob"))
    one.pay("Rob", "Ann", 7)
    one.pay("Bob", "Ann", 7)
    two = copy_of(one)
    edit(client, one, "Rob", into="Bob")
    assert "twice?" not in page(one, "/money")
    owed = one.books()["balances"]["Ann"]
    one.pay("Bob", "Ann", 100)
    two.pay("Rob", "Ann", 100)
    meet(one, two)
    assert "twice?" in page(two, "/money")
    assert two.books()["balances"]["Ann"] == owed - 100


def began(table, game):
    return next(one for one in table.export()["games"] if one["file"]["id"] == game)["played_from"]


@pytest.mark.parametrize("date_first", [True, False])
def test_a_date_and_a_correction_made_apart_both_count(client, one, two, date_first):
    steps = [
        lambda: submit(client, f"{one.page}/g/over/date", date="2020-02-15"),
        lambda: two.write("over", UNDO),
    ]
    for step in steps if date_first else reversed(steps):
        step()
    meet(one, two)
    assert began(two, "over").startswith("2020-02-1")
    assert not one.state("over")["finished"]
    assert not merge(one, two.export())


def test_a_dated_game_that_is_taken_up_again_is_tonights_on_every_copy(client, one, two):
    tonight = began(one, "on")
    submit(client, f"{one.page}/g/on/date", date="2020-02-15")
    meet(one, two)
    two.write("on", round_(lowest="Bob"))
    meet(one, two)
    assert began(one, "on") >= tonight


def test_a_slow_clock_does_not_move_a_game_that_another_copy_dated(client, one, two, monkeypatch):
    monkeypatch.setattr(clock, "time", wrong := Clock(time.time() + 3 * DAY))
    day = clock.iso(clock.now() - DAY)[:10]
    submit(client, f"{one.page}/g/on/date", date=day)
    file = one.export()
    # As it is once another version of the game has been taken up again.
    next(g for g in file["games"] if g["file"]["id"] == "on")["sync"]["values"]["date"] = 0
    wrong.skew = -3 * DAY
    copy = Table(one.send, keys=one.call("POST", "/api/v1/imports", file, 201))
    assert began(copy, "on") == began(one, "on")


@pytest.mark.parametrize("date", [5, 2**50])
def test_a_date_that_no_file_can_have_is_passed_over(one, two, date):
    file, before = two.export(), began(one, "over")
    sync = next(game for game in file["games"] if game["file"]["id"] == "over")["sync"]
    sync["stamps"], sync["values"] = {"date": sync["written"] + 1}, {"date": date}
    merge(one, file)
    assert began(copy_of(one), "over") == before
