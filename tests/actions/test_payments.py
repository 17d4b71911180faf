import re

import pytest
from hypothesis import given, settings

from tests.cases import END, UNDO, entry, round_
from tests.pages import player_ids, submit, words
from tests.serving import Table
from tests.strategies import random_game_file, randoms

FIVE = ["Ann", "Bob", "Cat", "Dan", "Eve"]


def debts(table):
    """Ann is owed 7.00 and Bob 2.00; the other three owe 3.00 each."""
    log = [round_(highest=name) for name in ("Ann", "Ann", "Bob")]
    return table.start(*log, END, game="banking", players=FIVE, rules={"token_value": 100})


@settings(max_examples=15)
@given(randoms)
def test_suggested_payments_in_any_order_clear_everyone_and_never_change_the_others(send, rng):
    table = Table(send)
    for _ in range(4):
        file = random_game_file(rng)
        file["rules"]["token_value"] = rng.choice([7, 25, 100])
        state = table.call("POST", f"{table.api}/games", file, 201)
        if not state["finished"]:
            table.write(state["id"], END)
    books = table.books()
    while plan := books["payments"]:
        assert sum(books["balances"].values()) == 0
        line = rng.choice(plan)
        amount = rng.choice([line["amount"], rng.randint(1, line["amount"])])
        books = table.pay(line["from"], line["to"], amount)
        line["amount"] -= amount
        assert books["payments"] == [one for one in plan if one["amount"]]
    assert not any(books["balances"].values())


def test_a_payment_is_recorded_once_and_undone_back_to_the_same_plan(client, table):
    debts(table)
    before = table.books()
    line = before["payments"][1]
    paid = table.pay(line["from"], line["to"], line["amount"], id="p1")
    assert table.pay(line["from"], line["to"], 1, id="p1") == paid != before
    for _ in range(2):
        submit(client, f"{table.page}/money/payments/p1")
    assert table.books() == before
    submit(client, f"{table.page}/money/payments/p1", restore="")
    assert table.books() == paid


def test_a_payment_off_the_plan_gets_a_new_plan(table):
    debts(table)
    books = table.pay("cat", "Dan", 300)
    assert books["balances"] == {"Ann": 700, "Bob": 200, "Cat": 0, "Dan": -600, "Eve": -300}
    assert "Cat" not in {line["from"] for line in books["payments"]}


def test_games_that_change_no_debt_leave_a_part_paid_plan_alone(table):
    game = debts(table)
    line = table.books()["payments"][0]
    plan = table.pay(line["from"], line["to"], 299)["payments"]
    table.start(round_(lowest="Ann"), END, rules={"token_value": 50}, cash=True)
    table.start(round_(lowest="Ann"), rules={"token_value": 50})
    table.write(game, entry("setup", dealer="Bob"))
    assert table.books()["payments"] == plan


def test_reopening_a_game_that_was_paid_for_turns_the_payment_into_a_debt(table):
    game = debts(table)
    table.pay("Cat", "Ann", 300)
    table.write(game, UNDO)
    assert table.books()["payments"] == [{"from": "Ann", "to": "Cat", "amount": 300}]


def test_an_impossible_payment_is_refused(table):
    debts(table)
    for payer, payee, amount, cause in (
        ("Ann", " ANN", 1, "two different players"),
        ("Ann", "Zed", 1, "Nobody called “Zed”"),
        ("Ann", "Bob", 0, "from 1 to 100,000,000"),
        ("Ann", "Bob", 100_000_001, "from 1 to 100,000,000"),
        ("Ann", "Bob", 1.5, "whole number of cents"),
    ):
        assert cause in table.pay(payer, payee, amount, 422)["error"]


def test_a_cash_game_shows_who_takes_what(client, table):
    game = table.start(round_(blitz="Ann"), END, rules={"token_value": 25}, cash=True)
    page = words(client.get(f"{table.page}/g/{game}/sheet"))
    assert "Ann 3 lives Bought 3 lives, kept 3, took 2 from the pot. Takes $1.25 +$0.50" in page
    assert table.books()["payments"] == []


def test_undoing_a_payment_off_the_plan_brings_the_old_plan_back(client, table):
    debts(table)
    line = table.books()["payments"][0]
    before = table.pay(line["from"], line["to"], 299)
    table.pay("Ann", "Dan", 1, id="slip")
    submit(client, f"{table.page}/money/payments/slip")
    assert table.books() == before
    assert "$2.99 paid so far" in words(client.get(f"{table.page}/money"))


def test_a_debt_that_another_phone_has_paid_is_not_paid_again(client, table):
    debts(table)
    form = client.get(f"{table.page}/money").text.split("<form")[1].split("</form>")[0]
    paid = dict(re.findall(r'name="(\w+)" value="(.*?)"', form))
    books = table.pay(paid["from"], paid["to"], 50)
    assert "That debt has just changed" in words(
        submit(client, f"{table.page}/money/pay", 409, **paid)
    )
    assert table.books() == books


def bob_owes_ann_a_dollar(table):
    return table.start(
        round_(highest="Ann"), END, game="banking", players=FIVE[:2], rules={"token_value": 100}
    )


def test_overpaying_turns_the_debt_round(table):
    bob_owes_ann_a_dollar(table)
    assert table.pay("Bob", "Ann", 101) == {
        "balances": {"Ann": -1, "Bob": 1},
        "payments": [{"from": "Ann", "to": "Bob", "amount": 1}],
    }


def test_undoing_a_payment_does_not_bring_back_a_plan_that_a_later_game_outdated(client, table):
    bob_owes_ann_a_dollar(table)
    table.pay("Ann", "Bob", 30, id="slip")
    bob_owes_ann_a_dollar(table)
    submit(client, f"{table.page}/money/payments/slip")
    assert table.books() == {
        "balances": {"Ann": 200, "Bob": -200},
        "payments": [{"from": "Bob", "to": "Ann", "amount": 200}],
    }


def money_page(client, table):
    return words(client.get(f"{table.page}/money"))


def test_paying_a_whole_line_ticks_it_off_and_restoring_it_does_so_again(client, table):
    bob_owes_ann_a_dollar(table)
    table.pay("Bob", "Ann", 100, id="p1")
    assert "Everyone is square. Bob paid Ann $1.00" in money_page(client, table)
    submit(client, f"{table.page}/money/payments/p1")
    assert "Bob pays Ann $1.00" in money_page(client, table)
    submit(client, f"{table.page}/money/payments/p1", restore="")
    assert "Everyone is square. Bob paid Ann $1.00" in money_page(client, table)


def test_a_restored_payment_off_the_plan_can_be_undone_back_to_the_same_plan(client, table):
    bob_owes_ann_a_dollar(table)
    before = table.pay("Bob", "Ann", 40)
    slipped = table.pay("Ann", "Bob", 5, id="slip")
    for fields, books in (({}, before), ({"restore": ""}, slipped), ({}, before)):
        submit(client, f"{table.page}/money/payments/slip", **fields, sure="1")
        assert table.books() == books
    assert "$0.40 paid so far" in money_page(client, table)


def test_undoing_a_payment_on_a_plan_since_replaced_plans_again(client, table):
    bob_owes_ann_a_dollar(table)
    table.pay("Bob", "Ann", 40, id="p1")
    bob_owes_ann_a_dollar(table)
    submit(client, f"{table.page}/money/payments/p1")
    assert table.books()["payments"] == [{"from": "Bob", "to": "Ann", "amount": 200}]


def test_the_paid_button_pays_the_line_that_it_stands_beside(client, table):
    bob_owes_ann_a_dollar(table)
    form = client.get(f"{table.page}/money").text.split("<form")[1].split("</form>")[0]
    submit(
        client, f"{table.page}/money/pay", **dict(re.findall(r'name="(\w+)" value="(.*?)"', form))
    )
    assert table.books() == {"balances": {"Ann": 0, "Bob": 0}, "payments": []}


def test_tables_keep_their_money_apart_even_under_one_payment_id(client, send, table):
    other = Table(send, "Sundays")
    for one in (table, other):
        bob_owes_ann_a_dollar(one)
    theirs = other.pay("Bob", "Ann", 40, id="p1")
    assert "no such payment" in words(submit(client, f"{table.page}/money/payments/p1", 404))
    assert table.pay("Ann", "Bob", 5, id="p1")["balances"] == {"Ann": 105, "Bob": -105}
    submit(client, f"{table.page}/money/payments/p1")
    assert other.books() == theirs


def test_a_repeat_changes_nothing_that_other_phones_would_fetch(client, table):
    bob_owes_ann_a_dollar(table)
    table.pay("Bob", "Ann", 40, id="p1")
    page = f"{table.page}/money"
    seen = {"Seen-Revision": re.search(r'data-revision="(\d+)"', client.get(page).text)[1]}
    table.pay("Bob", "Ann", 40, id="p1")
    submit(client, f"{page}/payments/p1", restore="")
    assert client.get(page, headers=seen).status_code == 204


@pytest.mark.parametrize("field", ["from", "to"])
def test_a_stranger_is_refused_at_their_field(client, table, field):
    bob_owes_ann_a_dollar(table)
    form = {"from": "Bob", "to": "Ann", "amount": "1", field: "Zed"}
    page = submit(client, f"{table.page}/money/pay", 422, **form).text
    assert re.findall(r'<select[^>]* name="(\w+)"[^>]* aria-invalid', page) == [field]


def test_an_account_lists_its_own_payments_newest_first_and_thirty_to_a_page(client, table):
    table.start()
    table.pay("Bob", "Ann", 1)
    table.pay("Bob", "Cat", 99)
    for cents in range(2, 32):
        table.pay("Ann", "Bob", cents)
    account = f"{table.page}/money/{player_ids(client, table)['Ann']}"

    def listed(page):
        return [int(c) for c in re.findall(r"\$0\.(\d\d) Undo", words(client.get(page)))]

    assert listed(account) == list(range(31, 1, -1))
    assert listed(f"{account}?page=2") == [1]
    assert listed(f"{table.page}/money") == [31, 30, 29, 28, 27]


def test_an_imported_plan_is_kept_only_if_it_clears_the_balances(send, table):
    table.start(round_(highest="Ann"), END, game="banking", rules={"token_value": 100})
    roundabout = [
        {"from": "Cat", "to": "Bob", "amount": 100},
        {"from": "Bob", "to": "Ann", "amount": 200},
    ]
    for plan, expected in ((roundabout, roundabout), (roundabout[:1], table.books()["payments"])):
        keys = table.call("POST", "/api/v1/imports", table.export() | {"plan": plan}, 201)
        assert Table(send, keys=keys).books()["payments"] == expected


def test_undoing_one_part_payment_leaves_the_other_on_its_line(client, table):
    bob_owes_ann_a_dollar(table)
    table.pay("Bob", "Ann", 40)
    table.pay("Bob", "Ann", 50, id="p2")
    submit(client, f"{table.page}/money/payments/p2")
    assert "Bob pays Ann $0.60 $0.40 paid so far" in money_page(client, table)


def test_a_restored_payment_goes_on_its_line_of_the_newer_plan(client, table):
    bob_owes_ann_a_dollar(table)
    table.pay("Bob", "Ann", 40, id="p1")
    submit(client, f"{table.page}/money/payments/p1")
    bob_owes_ann_a_dollar(table)
    submit(client, f"{table.page}/money/payments/p1", restore="")
    assert "Bob pays Ann $1.60 $0.40 paid so far" in money_page(client, table)


def test_undo_beside_a_line_takes_back_every_part_or_none(client, table):
    table.start(round_(lowest="Bob"), END, players=["Ann", "Bob"], rules={"token_value": 100})
    for part, amount in (("one", 40), ("two", 60)):
        table.pay("Bob", "Ann", amount, id=part)
    page = client.get(f"{table.page}/money").text
    line = re.search(r'/payments/(\w+)".*?"seen" value="(\d+)".*?"part" value="(\w+)"', page, re.S)
    undo, fields = f"{table.page}/money/payments/{line[1]}", {"seen": line[2], "part": line[3]}
    submit(client, undo, 404, part="unknown")
    assert table.books()["payments"] == []
    for _repeat in range(2):
        submit(client, undo, **fields)
        assert table.books()["payments"] == [{"from": "Bob", "to": "Ann", "amount": 100}]
