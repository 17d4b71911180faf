"""From the list to the money: wallets, pay links, and the questions asked on the way."""

import pytest
from playwright.sync_api import expect

from tests.web.money.evening import debts, plan


@pytest.mark.parametrize("scripted", [True, False])
def test_a_couple_shares_a_wallet_and_pays_by_a_link(phones, table, scripted):
    debts(table)
    phone = phones(java_script_enabled=scripted).open(f"{table.page}/money")
    phone.leave_by("Wallets")
    phone.tap("Cat", "Dan")
    phone.page.get_by_label("Who holds it?").select_option("Dan")
    phone.leave_by("Save the wallet")
    phone.sees("Dan With Cat latest night −$6.00", ".balances")
    phone.leave_by("Pay links")
    phone.leave_by("Ann")
    phone.fill("PayPal.Me name", "https://paypal.me/AnnLee")
    phone.leave_by("Save")
    phone.leave_by("Back")
    link = phone.control("PayPal: Dan to Ann")
    expect(link).to_have_attribute("href", "https://paypal.me/AnnLee/6.00USD")


def test_too_large_a_part_is_asked_about_and_enter_does_not_answer(phone, table):
    debts(table)
    before = plan(table)
    phone.open(f"{table.page}/money").leave_by("Part payment from Cat to Ann")
    for typed in ("150", "15"):
        phone.fill("How much?", typed)
        phone.page.keyboard.press("Enter")
        phone.sees(f"Recording ${typed}.00 changes", "#announcer")
    assert plan(table) == before
    phone.leave_by("Record $15.00 anyway")
    assert table.books()["balances"]["Cat"] == 1200


def test_a_paid_game_is_reopened_or_thrown_away_only_after_a_question(phone, table):
    game = debts(table)
    table.pay("Cat", "Ann", 300)
    phone.open(f"{table.page}/g/{game}").leave_by("Undo")
    phone.sees("Ann pays Cat")
    phone.leave_by("Reopen it")
    assert not table.state(game)["finished"]
    phone.tap("Redo")
    expect(phone.control("Rematch")).to_be_visible()
    phone.leave_by("More")
    phone.tap("Throw it away")
    phone.sees("Money has been paid since this game.")
    assert not table.state(game)["discarded"]
    phone.leave_by("Throw it away")
    assert table.state(game)["discarded"]
