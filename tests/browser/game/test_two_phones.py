"""Live boards, and rounds that meet a bad connection."""

import re

import pytest
from playwright.sync_api import expect

from tests.cases import END, entry, round_


@pytest.fixture
def game(table):
    return table.start(game="west-lansing")


@pytest.fixture
def keeper(phones, table, game):
    return phones().open(f"{table.page}/g/{game}")


def log_offline(phone, *marks):
    phone.context.set_offline(True)
    phone.tap(*marks)
    phone.sees("Waiting to be saved", "#queue")


def test_a_watcher_follows_rounds_and_the_next_game(keeper, phones, table, game):
    watcher = phones().open(f"{table.watch_page}/g/{game}")
    expect(watcher("main :is(form, button, input)")).to_have_count(0)
    keeper.save("Bob knocked", "Bob lost")
    watcher.sees("Bob knocked, was lowest and loses 2 lives.")
    watcher.sees("Bob knocked", "#announcer")
    table.write(game, END)
    keeper.leave_by("Rematch")
    watcher.sees("Bob deals first")
    assert table.watch_page in watcher.page.url


def test_a_phone_that_wakes_catches_up_without_waiting_for_a_poll(phones, table, game):
    phone = phones()
    phone.page.add_init_script("window.setInterval = () => 0")
    phone.open(f"{table.watch_page}/g/{game}").page.wait_for_load_state("networkidle")
    table.write(game, round_(lowest="Cat"))
    phone.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    phone.sees("Cat was lowest")


def test_a_keeper_in_mid_selection_is_told_of_a_round_but_not_troubled_by_a_bet(
    keeper, table, game
):
    keeper.tap("Ann knocked")
    table.write(game, entry("bet", "Ann", taker="Bob", on="Cat", amount=100))
    keeper.sees("Ann bets $1.00")
    expect(keeper.control("Ann knocked")).to_have_attribute("aria-pressed", "true")
    table.write(game, round_(lowest="Cat"))
    keeper.sees("Another phone logged that round")
    expect(keeper.control("Ann knocked")).to_have_attribute("aria-pressed", "false")


def test_a_round_logged_offline_outlives_the_tab_and_is_recorded_once(keeper, table, game):
    log_offline(keeper, "Ann knocked", "Bob lost")
    keeper.sees("Ann knocked, Bob lost", "#queue")
    keeper.sees("out of reach", "#status")
    expect(keeper("[value='lowest:Cat']")).to_have_attribute("inert", "")
    keeper.page.close()
    assert table.state(game)["version"] == 0
    keeper.context.set_offline(False)
    keeper.new_tab()
    keeper.open(f"{table.page}/g/{game}").sees("Bob was lowest")
    expect(keeper("#status")).to_have_text("saved")
    expect(keeper("#queue")).to_be_hidden()
    assert table.file(game)["log"] == [round_(knocker="Ann", lowest="Bob")]


def test_a_reply_lost_after_the_commit_is_not_recorded_twice(keeper, server, table, game):
    def deliver_but_lose_the_reply(route):
        if route.request.method != "POST":
            return route.continue_()
        form = {"Content-Type": "application/x-www-form-urlencoded"}
        server.send("POST", f"{table.page}/g/{game}", route.request.post_data, form)
        return route.abort()

    keeper.page.route(f"**/g/{game}", deliver_but_lose_the_reply)
    keeper.tap("Bob lost")
    keeper.sees("Waiting to be saved", "#queue")
    assert table.state(game)["version"] == 1
    keeper.page.unroute_all(behavior="wait")
    keeper.sees("Bob was lowest")
    expect(keeper("#queue")).to_be_hidden()
    assert table.state(game)["version"] == 1


@pytest.mark.parametrize(("choice", "rounds"), [("Keep as round 2", 2), ("Discard", 1)])
def test_a_waiting_round_that_was_overtaken_is_kept_or_discarded(
    keeper, table, game, choice, rounds
):
    log_offline(keeper, "Bob lost")
    table.write(game, round_(lowest="Cat"))
    keeper.context.set_offline(False)
    keeper.sees("Not recorded: Bob lost.")
    keeper.page.reload()
    keeper.sees("Not recorded: Bob lost.")
    assert table.state(game)["rounds"] == 1
    keeper.tap(choice)
    expect(keeper.control("Bob lost")).to_be_enabled()
    expect(keeper("#round [aria-pressed=true]")).to_have_count(0)
    assert table.state(game)["rounds"] == rounds


def test_a_waiting_round_that_no_longer_fits_can_be_changed(keeper, table, game):
    log_offline(keeper, "Bob knocked", "Cat lost")
    table.write(game, entry("leave", "Cat"))
    keeper.context.set_offline(False)
    keeper.sees("Cat has left.", "#late-round")
    keeper.leave_by("Keep and change it")
    keeper.save("Ann lost")
    assert table.file(game)["log"][1:] == [round_(knocker="Bob", lowest="Ann")]


def test_a_round_waits_through_a_server_restart(keeper, server, table, game):
    server.kill()
    keeper.sees("out of reach", "#status")
    keeper.tap("Bob lost")
    keeper.sees("Waiting to be saved", "#queue")
    server.start()
    keeper.sees("Bob was lowest")
    assert table.state(game)["version"] == 1


def test_taps_and_a_waiting_round_outlive_a_rename(keeper, server, table, game):
    listed = server.send("GET", f"{table.page}/players").data.decode()
    ann, bob, _ = re.findall(r'/players/(\d+)"', listed)

    def rename(number, name):
        form = {"Content-Type": "application/x-www-form-urlencoded"}
        server.send("POST", f"{table.page}/players/{number}/edit", f"name={name}", form)

    keeper.tap("Ann knocked")
    rename(ann, "Annie")
    expect(keeper.control("Annie knocked")).to_have_attribute("aria-pressed", "true")
    log_offline(keeper, "Bob lost")
    rename(bob, "Rob")
    keeper.context.set_offline(False)
    keeper.sees("Annie knocked. Rob was lowest")


def test_a_replaced_link_shuts_an_open_board(keeper, phones, table, game):
    watcher = phones().open(f"{table.watch_page}/g/{game}")
    keeper.open(f"{table.page}/share").tap("Replace a link")
    keeper.leave_by("Replace the watch link")
    keeper.sees("The watch link is new")
    watcher.sees("No table has this link")


def test_a_wifi_sign_in_page_is_not_taken_for_a_save(keeper, table, game):
    keeper.page.route(f"**/g/{game}", lambda route: route.fulfill(body="<h1>Sign in</h1>"))
    keeper.tap("Bob lost")
    keeper.sees("Waiting to be saved", "#queue")
    keeper.page.unroute_all(behavior="wait")
    keeper.sees("Bob was lowest")
    assert table.state(game)["rounds"] == 1


def test_a_round_saved_while_a_discarded_one_is_in_flight_is_not_lost(keeper, table, game):
    stalled = []
    log_offline(keeper, "Bob lost")
    keeper.page.route(f"**/g/{game}", lambda route: stalled.append(route), times=1)
    with keeper.page.expect_request(lambda request: request.method == "POST"):
        keeper.context.set_offline(False)
    keeper.tap("Discard", "Cat lost")
    stalled[0].continue_()
    keeper.sees("Not recorded: Cat lost.")
    assert table.file(game)["log"] == [round_(lowest="Bob")]


def test_a_late_round_is_not_lost_by_trying_to_change_it_out_of_reach(keeper, table, game):
    log_offline(keeper, "Bob lost")
    table.write(game, entry("leave", "Bob"))
    keeper.context.set_offline(False)
    keeper.sees("Not recorded")
    keeper.context.set_offline(True)
    keeper.tap("Keep and change it")
    keeper.sees("Your round is still here", "#trouble")
    keeper.context.set_offline(False)
    keeper.page.reload()
    keeper.sees("Not recorded: Bob lost.")


def test_a_drawn_round_logged_by_both_phones_is_not_doubled(keeper, table, game):
    keeper.leave_by("More")
    table.write(game, round_(drawn=True))
    keeper.leave_by("Drawn round")
    keeper.sees("Another phone wrote to the game first")
    assert table.state(game)["rounds"] == 1


def test_a_late_round_can_take_the_place_of_one_that_ended_the_game(keeper, table, game):
    log_offline(keeper, "Bob lost")
    table.write(game, END)
    keeper.context.set_offline(False)
    keeper.sees("The game is over", "#late-round")
    keeper.tap("Undo", "Keep as round 1")
    expect(keeper("#late-round")).to_have_count(0)
    assert table.file(game)["log"] == [round_(lowest="Bob")]


@pytest.mark.parametrize("late", [False, True])
def test_a_waiting_round_follows_its_game_to_a_new_link(keeper, server, table, game, late):
    log_offline(keeper, "Bob lost")
    if late:
        table.write(game, entry("dealer", "Cat"))
        keeper.context.set_offline(False)
        keeper.sees("Not recorded")
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    share = server.send("POST", f"{table.page}/share/keeper", "token=" + "t" * 22, form).headers[
        "Location"
    ]
    keeper.context.set_offline(False)
    keeper.open(f"{share.split('/share')[0]}/g/{game}")
    keeper.tap("Keep as round 1" if late else "Try again")
    keeper.sees("Bob was lowest", ".said")


@pytest.mark.parametrize(("choice", "rounds"), [("Keep as round 2", 2), ("Discard", 1)])
def test_a_tap_just_after_another_phones_round_asks_whether_it_is_a_new_one(
    keeper, table, game, choice, rounds
):
    keeper.page.evaluate("() => { Date.now = () => 1_800_000_000_000 }")
    table.write(game, round_(lowest="Bob"))
    keeper.sees("Bob was lowest")
    keeper.tap("Bob lost")
    keeper.sees("Not recorded: Bob lost.")
    assert table.state(game)["rounds"] == 1
    keeper.tap(choice)
    expect(keeper.control("Bob lost")).to_be_enabled()
    assert table.state(game)["rounds"] == rounds


def test_a_tap_long_after_another_phones_round_is_the_next_round(keeper, table, game):
    table.write(game, round_(lowest="Bob"))
    keeper.sees("Bob was lowest")
    keeper.page.evaluate("() => { const now = Date.now; Date.now = () => now() + 6000 }")
    keeper.save("Bob lost")
    assert table.state(game)["rounds"] == 2


@pytest.mark.parametrize("change", [entry("leave", "Ann"), entry("away", players=["Ann"])])
def test_a_knock_goes_when_the_knocker_does(keeper, table, game, change):
    keeper.tap("Ann knocked")
    table.write(game, change)
    expect(keeper.control("Ann knocked")).to_have_count(0)
    keeper.save("Bob lost")
    assert "knocker" not in table.file(game)["log"][-1]


def test_going_home_shows_on_another_phone_whose_rematch_leaves_them_out(
    keeper, phones, table, game
):
    table.write(game, END)
    other = phones().open(keeper.page.url)
    keeper.tap("Going home", "Bob is going home", "Cat is going home")
    other.sees("Bob and Cat are going home.")
    expect(keeper.control("Bob is going home")).to_have_attribute("aria-pressed", "true")
    keeper.tap("Bob is going home")
    other.sees("Cat is going home.")
    other.leave_by("Rematch")
    expect(other(".name")).to_have_text(["Ann", "Bob"])
