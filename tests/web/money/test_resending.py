"""Forms that arrive twice, late, or from a page that is out of date."""

import html
import re
from urllib.parse import urlencode

import pytest

from tests.cases import END, round_
from tests.pages import player_ids, submit, words
from tests.web.money.evening import IBAN, debts, plan, share


def hidden_fields(reply):
    found = re.findall(r'type="hidden" name="(\w+)" value="(.*?)"', reply.text)
    return {name: html.unescape(value) for name, value in found}


@pytest.fixture
def part(client, table):
    debts(table)
    return hidden_fields(client.get(f"{table.page}/money/pay?from=Eve&to=Ann&part=1"))


@pytest.mark.parametrize("order", ["first second", "second first", "second", "first second first"])
def test_a_corrected_payment_counts_as_corrected_in_any_order(client, table, part, order):
    first = part | {"amount": "1"}
    forms = {"first": first, "second": part | {"amount": "2", "replaces": urlencode(first)}}
    for name in [*order.split(), "second"]:
        submit(client, f"{table.page}/money/pay", **forms[name])
    assert table.books()["balances"]["Eve"] == -100


def test_a_payment_is_taken_after_a_game_that_changed_who_pays_whom(client, table, part):
    table.start(round_(lowest="Fay"), END, players=["Fay", "Gus"], rules={"token_value": 300})
    submit(client, f"{table.page}/money/pay", **part, amount="3")
    assert table.books()["balances"]["Eve"] == 0


def test_a_part_is_refused_if_another_phone_has_recorded_one_and_keeps_its_amount(
    client, table, part
):
    table.pay("Eve", "Ann", 100)
    table.start(round_(lowest="Eve"), END, players=["Eve", "Ann"], rules={"token_value": 100})
    refused = submit(client, f"{table.page}/money/pay", 409, **part, amount="1.00")
    assert 'name="amount" value="1.00"' in refused.text
    assert table.books()["balances"]["Eve"] == -300


def test_an_undo_sent_again_leaves_another_keepers_restore_alone(client, table):
    debts(table)
    table.pay("Eve", "Ann", 300, id="one")
    path = f"{table.page}/money/payments/one"
    seen = hidden_fields(client.get(f"{table.page}/money"))["seen"]
    for _ in range(2):
        submit(client, path, seen=seen)
    submit(client, path, restore="")
    assert "has changed that payment" in words(submit(client, path, 409, seen=seen))
    assert table.books()["balances"]["Eve"] == 0


def test_restoring_a_payment_whose_debt_was_paid_again_asks_first(client, table):
    debts(table)
    table.pay("Eve", "Ann", 300, id="one")
    path = f"{table.page}/money/payments/one"
    submit(client, path)
    table.pay("Eve", "Ann", 300)
    asked = submit(client, path, 422, restore="")
    assert "Eve owes nothing" in words(asked)
    assert table.books()["balances"]["Eve"] == 0
    submit(client, path, **hidden_fields(asked), sure="1")
    assert table.books()["balances"]["Eve"] == 300


def test_an_old_wallets_page_overwrites_no_wallet_but_can_add_another(client, table):
    debts(table)
    path = f"{table.page}/money/wallets"
    old = hidden_fields(client.get(path))
    share(table, "Ann", "Bob")
    before = plan(table)
    refused = submit(client, path, 409, **old, holder="Ann", members="Cat")
    assert "has changed that wallet" in words(refused)
    assert plan(table) == before
    for _ in range(2):
        submit(client, path, **old, holder="Dan", members="Eve")
    assert len(table.export()["wallets"]) == 2


def test_an_old_pay_links_page_changes_only_what_was_typed_on_it(client, table):
    debts(table)
    path = f"{table.page}/money/{player_ids(client, table)['Ann']}/links"
    old = hidden_fields(client.get(path))
    submit(client, path, paypal="AnnLee")
    submit(client, path, **old, paypal="", venmo="Ann-Lee")
    page = client.get(f"{table.page}/money").text
    assert "paypal.me/AnnLee" in page
    assert "venmo.com/Ann-Lee" in page


def test_a_watcher_sees_a_players_handles_only_while_a_line_owes_them(client, table):
    submit(client, f"{table.page}/settings", name="Fridays", currency="EUR")
    debts(table)
    ids = player_ids(client, table)
    handles = {"paypal": "BobsPayPal", "iban": IBAN, "account_name": "Robert Smith"}
    submit(client, f"{table.page}/money/{ids['Bob']}/links", **handles)
    money, bob = f"{table.watch_page}/money", ids["Bob"]
    paths = ["", "/links", f"/{bob}", f"/{bob}/links", f"/{bob}/transfer?payer={ids['Cat']}"]

    def on_show():
        pages = "".join(client.get(money + path).text for path in paths)
        return [one in pages for one in ("BobsPayPal", IBAN[:4], "Robert Smith")]

    assert on_show() == [True] * 3
    table.pay("Cat", "Bob", 200)
    assert on_show() == [False] * 3
