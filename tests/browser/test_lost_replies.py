"""Forms whose reply is lost, or late."""

import pytest
from playwright.sync_api import expect

from tests.cases import END, round_


def lose_replies(phone, server, path):
    """The server gets each post, and the phone hears nothing."""

    def deliver(route):
        if route.request.method != "POST":
            return route.continue_()
        form = {"Content-Type": "application/x-www-form-urlencoded"}
        server.send("POST", path, route.request.post_data, form)
        return route.abort()

    phone.page.route(f"**{path}", deliver)


@pytest.mark.parametrize("reloads", [False, True])
def test_a_payment_is_found_out_about_and_never_doubled(phone, server, table, reloads):
    table.start(round_(lowest="Ann"), END, players=["Ann", "Bob"], rules={"token_value": 500})
    phone.open(f"{table.page}/money/pay?from=Ann&to=Bob").fill("How much?", "2")
    lose_replies(phone, server, f"{table.page}/money/pay")
    phone.tap("Record it")
    phone.sees("Waiting to be saved", "#queue")
    if reloads:
        phone.page.reload()
    phone.fill("How much?", "2.00")
    phone.tap("Record it")
    phone.page.unroute_all(behavior="wait")
    phone.sees("$2.00 paid so far")
    assert table.books()["payments"] == [{"from": "Ann", "to": "Bob", "amount": 300}]


def test_a_keeper_who_replaced_the_link_gets_the_new_one_even_after_a_reload(phone, server, table):
    phone.open(f"{table.page}/share").tap("Replace a link")
    lose_replies(phone, server, f"{table.page}/share/keeper")
    phone.tap("Replace the keeper link")
    phone.sees("Waiting to be saved", "#queue")
    phone.open(table.page).sees("No table has this link")
    phone.page.unroute_all(behavior="wait")
    phone.sees("The keeper link is new")


def test_a_form_sent_out_of_reach_is_saved_later_unless_given_up(phone, table):
    game = table.start()
    for name, gives_up in (("Dan", True), ("Eve", False)):
        phone.open(f"{table.page}/g/{game}/entries/new/join").fill("Name", name)
        phone.context.set_offline(True)
        phone.tap("Save", *["Discard"] * gives_up)
        phone.sees("check before you repeat" if gives_up else "Waiting to be saved", ".banners")
        phone.context.set_offline(False)
    phone.sees("Eve joins", ".said")
    assert [entry["player"] for entry in table.file(game)["log"]] == ["Eve"]


@pytest.mark.parametrize(
    ("page", "button", "field", "shows"),
    [
        ("/hand?cards=AH+KH+2C&typed=1", "Compare", "#typed-0", "Hand 2"),
        ("/new/scat", "Start the game", "#player-0", "needs 2 to 12"),
    ],
)
def test_a_late_reply_keeps_what_was_typed_meanwhile(phone, page, button, field, shows):
    stalled = []
    phone.open(page).page.route(f"**{page.partition('?')[0]}*", stalled.append, times=1)
    phone.tap(button)
    phone(field).click()
    phone(field).press("ControlOrMeta+a")
    phone.page.keyboard.type("QS")
    stalled[0].continue_()
    phone.sees(shows)
    expect(phone(field)).to_have_value("QS")
