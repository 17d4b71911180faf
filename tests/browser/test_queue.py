"""The one queue: every write is recorded once, or stays on show as not recorded."""

import json
import time
from datetime import datetime

import pytest
from playwright.sync_api import expect

from tests.browser.connection import FORM, Connection, paid
from tests.cases import END, entry, round_
from tests.web.money.evening import debts

DAY = 86_400


def rows(phone):
    return phone("#queue .notice")


def test_three_lines_paid_out_of_reach_are_recorded_in_order_after_another_game(phone, table):
    debts(table)
    phone.open(f"{table.page}/money").context.set_offline(True)
    phone.tap("Paid: Eve to Ann", "Paid: Dan to Ann", "Paid: Dan to Ann", "Paid: Cat to Bob")
    expect(rows(phone)).to_contain_text(
        ["Eve paid Ann $3.00", "Dan paid Ann $3.00", "Cat paid Bob $2.00"]
    )
    expect(rows(phone)).to_have_count(3)
    table.start(round_(lowest="Fay"), END, players=["Fay", "Gus"], rules={"token_value": 300})
    phone.context.set_offline(False)
    expect(phone("#queue")).to_be_hidden()
    assert paid(table) == [("Eve", "Ann", 300), ("Dan", "Ann", 300), ("Cat", "Bob", 200)]


@pytest.mark.parametrize("fate", ["lost", "reply lost"])
def test_a_part_payment_that_is_corrected_while_it_waits_counts_as_corrected(
    phone, server, table, fate
):
    table.start(round_(lowest="Ann"), END, players=["Ann", "Bob"], rules={"token_value": 1000})
    connection = Connection(phone, server, fate)
    phone.open(f"{table.page}/money").leave_by("Part payment from Ann to Bob")
    for amount in "57":
        phone.fill("How much?", amount)
        phone.tap("Record it")
        phone.sees(f"Waiting to be saved: Ann paid Bob ${amount}.00", "#queue")
    expect(rows(phone)).to_contain_text(["It replaces: Ann paid Bob $5.00"])
    connection.mend()
    phone.sees("$7.00 paid so far")
    assert paid(table) == [("Ann", "Bob", 700)]


def test_another_players_payment_on_the_same_form_is_no_correction(phone, table):
    debts(table)
    phone.open(f"{table.page}/money/pay?to=Ann&amount=1").context.set_offline(True)
    for payer in ("Dan", "Eve"):
        phone.page.get_by_label("Who paid?").select_option(payer)
        phone.tap("Record it")
    phone.context.set_offline(False)
    phone.sees("Eve paid Ann")
    assert paid(table) == [("Dan", "Ann", 100), ("Eve", "Ann", 100)]


def test_a_waiting_payment_that_meets_the_question_stays_until_it_is_put_right(
    phone, server, table
):
    debts(table)
    connection = Connection(phone, server, "lost")
    phone.open(f"{table.page}/money/pay?from=Eve&to=Ann&amount=150").tap("Record it")
    phone.sees("Waiting", "#queue")
    phone.open(table.page)
    connection.mend()
    phone.sees("Not recorded: Eve paid Ann $150.00. Eve owes only $3.00", "#queue")
    phone.page.reload()
    phone.tap("Put it right")
    phone.sees("Record $150.00 anyway")
    phone.fill("How much?", "1.50")
    phone.leave_by("Record the corrected amount")
    expect(phone("#queue")).to_be_hidden()
    assert paid(table) == [("Eve", "Ann", 150)]


def test_a_waiting_payment_outlives_its_link_and_goes_by_the_new_one(phone, server, table):
    debts(table)
    phone.open(f"{table.page}/money").context.set_offline(True)
    phone.tap("Paid: Eve to Ann")
    share = server.send("POST", f"{table.page}/share/keeper", "token=" + "t" * 22, FORM)
    phone.context.set_offline(False)
    phone.sees("Not recorded: Eve paid Ann $3.00. No table has this link", "#queue")
    phone.open(share.headers["Location"].split("/share")[0]).tap("Try again")
    expect(phone("#queue")).to_be_hidden()
    phone.leave_by("Money")
    phone.sees("Eve paid Ann")


def test_a_refused_payment_stays_until_dismissed_and_holds_up_no_other(phone, table):
    debts(table)
    phone.open(f"{table.page}/money").context.set_offline(True)
    phone.tap("Paid: Eve to Ann", "Paid: Dan to Ann")
    table.pay("Eve", "Ann", 300)
    phone.context.set_offline(False)
    phone.sees("Dan paid Ann")
    phone.page.reload()
    expect(rows(phone)).to_contain_text(["Not recorded: Eve paid Ann $3.00. That debt has just"])
    phone.tap("Dismiss")
    expect(phone("#queue")).to_be_hidden()
    assert paid(table) == [("Eve", "Ann", 300), ("Dan", "Ann", 300)]


def test_sitting_out_that_another_phone_overtakes_says_so_and_keeps_its_ticks(phone, table):
    game = table.start(players=["Ann", "Bob", "Cat", "Dan"])
    phone.open(f"{table.page}/g/{game}/away").tap("Dan")
    table.write(game, round_(lowest="Ann"))
    phone.tap("Save")
    phone.sees("Another phone changed the game first, so this was not saved.")
    phone.leave_by("Save")
    phone.sees("Dan", ".seat.away")


def test_a_set_up_that_is_corrected_after_a_lost_reply_leaves_one_game(phone, server, table):
    connection = Connection(phone, server, "reply lost")
    phone.open(f"{table.page}/new/scat").fill("Player 1", "Ann, Bob")
    phone.tap("Start the game")
    phone.sees("Waiting to be saved: a new game of Scat.", "#queue")
    phone.fill("Player 2", "Rob")
    phone.tap("Start the game")
    connection.mend()
    phone.sees("Ann deals first")
    standing = [game for game in table.export()["games"] if not game.get("discarded")]
    assert [game["file"]["players"] for game in standing] == [["Ann", "Rob"]]


def test_a_refused_drawn_round_stays_on_show(phone, server, table):
    game = table.start()
    phone.open(f"{table.page}/g/{game}/more")
    server.send("POST", f"{table.page}/g/{game}/discard", "", FORM)
    phone.tap("Drawn round")
    phone.sees("Not recorded: a drawn round.", "body")
    phone.open(f"{table.page}/g/{game}").sees("Not recorded: a drawn round.", "body")


def test_a_page_loaded_as_a_watchers_sends_what_a_keepers_board_in_it_is_given(phone, table):
    game = table.start()
    phone.open(f"{table.watch_page}/g/{game}")
    phone.page.evaluate("(url) => history.replaceState(null, '', url)", f"{table.page}/g/{game}")
    table.write(game, entry("dealer", "Cat"))
    for name in ("Ann", "Bob", "Cat"):
        phone.save(f"{name} lost")
    assert table.state(game)["rounds"] == 3


def test_a_payment_that_waited_is_dated_when_it_was_made(phone, table):
    debts(table)
    phone.open(f"{table.page}/money").context.set_offline(True)
    phone.tap("Paid: Eve to Ann")
    phone.sees("Waiting", "#queue")
    phone.context.clock.set_system_time(time.time() + 3 * DAY)
    phone.context.set_offline(False)
    phone.sees("Eve paid Ann")
    [payment] = table.export()["payments"]
    assert round((time.time() - datetime.fromisoformat(payment["at"]).timestamp()) / DAY) == 3


def test_what_version_1_left_waiting_is_sent_and_what_it_held_back_is_not(phone, table):
    debts(table)
    game, other = table.start(), table.start(players=["Fay", "Gus"])
    board, other_board = (f"{table.page}/g/{one}" for one in (game, other))
    token, at = "token=" + "t" * 22, int(time.time() * 1000)
    left = {
        f"waiting:{board}": {"body": f"{token}&version=0&lowest=Bob", "from": board},
        f"waiting:{other_board}": {
            "body": f"{token}&version=0&lowest=Fay",
            "from": other_board,
            "held": True,
        },
    }
    left = {key: one | {"at": at, "said": "a round", "round": True} for key, one in left.items()}
    left["unanswered:/"] = {
        "url": f"{table.page}/money/pay",
        "body": f"{token}&from=Eve&to=Ann&line=0123456789abcdef&owed=300&amount=3.00",
        "from": f"{phone.open('/rules').page.url.removesuffix('/rules')}{table.page}/money",
    }
    stored = {key: json.dumps(one) for key, one in left.items()}
    phone.page.evaluate("(stored) => void Object.assign(localStorage, stored)", stored)
    phone.open(table.page)
    expect(rows(phone)).to_contain_text(["Not recorded: a round."])
    expect(rows(phone)).to_have_count(1)
    assert paid(table) == [("Eve", "Ann", 300)]
    assert [table.state(one)["rounds"] for one in (game, other)] == [1, 0]
    phone.tap("Put it right", "Keep as round 1")
    phone.sees("Fay was lowest", ".said")


def test_the_queue_works_where_the_browser_refuses_storage(phone, table):
    debts(table)
    phone.context.add_init_script("Storage.prototype.setItem = () => { throw new Error() }")
    phone.open(f"{table.page}/money").context.set_offline(True)
    phone.tap("Paid: Eve to Ann", "Paid: Dan to Ann")
    expect(rows(phone)).to_have_count(2)
    phone.context.set_offline(False)
    expect(phone("#queue")).to_be_hidden()
    assert len(paid(table)) == 2
