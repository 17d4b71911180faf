import pytest
from hypothesis import given, settings

from scorekeeper.actions.upkeep import check_everything
from tests.pages import player_ids, submit, words
from tests.serving import Table
from tests.strategies import randoms
from tests.web.money.evening import FIVE, attribute, debts, plan, share


def test_a_wallet_settles_as_one_and_touches_no_history(client, table):
    debts(table)
    before, history = table.books(), table.export()["games"]
    books = share(table, "cat", "ANN", "Ann", "Cat")
    assert books["balances"] == before["balances"]
    assert plan(table) == [("Dan", "Bob", 200), ("Dan", "Cat", 100), ("Eve", "Cat", 300)]
    page = client.get(f"{table.watch_page}/money")
    assert "Balance Cat With Ann latest night +$4.00 balance +$4.00 Bob" in words(page)
    assert "$7.00 balance" not in words(page)
    assert "Cat also settles for Ann." in attribute(page, "data-copy")
    assert table.call("POST", f"{table.api}/wallets", {"holder": "Cat"}) == before
    assert table.export()["games"] == history


def test_a_wallet_is_replaced_whole_and_nobody_is_in_two(table):
    debts(table)
    share(table, "Ann", "Bob")
    share(table, "Ann", "Cat")
    for holder, member, cause in (
        ("Dan", "Cat", "Cat already shares a wallet with Ann"),
        ("Cat", "Dan", "Cat already shares a wallet with Ann"),
        ("Dan", "Ann", "Ann already holds a wallet"),
        ("Dan", "Zed", "Nobody called “Zed”"),
    ):
        assert cause in share(table, holder, member, status=422)["error"]
    share(table, "Cat")
    assert table.export()["wallets"] == [{"holder": "Ann", "members": ["Cat"]}]
    table.call("POST", f"/api/v1/tables/{table.watch_key}/wallets", {"holder": "Ann"}, 403)


def test_a_member_pays_the_wallets_line_and_paying_inside_changes_no_line(client, table):
    debts(table)
    share(table, "Cat", "Dan", "Eve")
    table.pay("Dan", "Ann", 100)
    table.pay("Eve", "Cat", 300, id="inside")
    share(table, "Cat", "Eve", "Dan")
    submit(client, f"{table.page}/money/payments/inside")
    assert plan(table) == [("Cat", "Ann", 600), ("Cat", "Bob", 200)]
    assert "$1.00 paid so far" in words(client.get(f"{table.page}/money"))


@settings(max_examples=10)
@given(randoms)
def test_the_plan_clears_every_wallet_whatever_is_paid_undone_or_shared(app, client, send, rng):
    table, paid, wallet = Table(send), [], ["Ann"]
    debts(table)
    for number in range(20):
        lines, step = plan(table), rng.random()
        if step < 0.25:
            share(table, wallet[0])
            share(table, *(wallet := rng.sample(FIVE, rng.randint(1, 3))))
        elif step < 0.5 and paid:
            again = {"restore": ""} if rng.random() < 0.3 else {}
            reply = client.post(f"{table.page}/money/payments/{rng.choice(paid)}", data=again)
            # Restoring one that is no longer owed only asks.
            assert reply.status_code == 303 or "Leave it undone" in words(reply)
        else:
            payer, payee = rng.choice(lines)[:2] if lines and step < 0.8 else rng.sample(FIVE, 2)
            payer = rng.choice(wallet) if payer in wallet and payee not in wallet else payer
            table.pay(payer, payee, rng.choice([100, 300]), id=f"p{number}")
            paid.append(f"p{number}")
        left = table.books()["balances"]
        left[wallet[0]] += sum(left.pop(name) for name in wallet[1:])
        for payer, payee, amount in plan(table):
            left[payer] += amount
            left[payee] -= amount
        assert not any(left.values())
    with app.app_context():
        assert check_everything()[2] == []


def test_a_wallet_is_made_handed_over_and_ended_from_money(client, table):
    debts(table)
    ids, new = player_ids(client, table), f"{table.page}/money/wallets"
    submit(client, new, 422, holder="Ann", members=["Ann"])
    submit(client, new, holder="Ann", members=["Ann", "Cat"])
    assert 'value="Cat"' not in client.get(new).text
    for _ in range(2):
        submit(client, f"{table.page}/money/{ids['Ann']}/wallet", holder="Cat", members=["Ann"])
    assert table.export()["wallets"] == [{"holder": "Cat", "members": ["Ann"]}]
    submit(client, f"{table.page}/money/{ids['Cat']}/wallet", end="1")
    assert table.export()["wallets"] == []


@pytest.mark.parametrize(
    ("wallets", "cause"),
    [
        ([{"holder": "Ann", "members": ["Zed"]}], "“Zed” is not among"),
        ([{"holder": "Ann", "members": "Bob"}], "“members” must be a list of names"),
        (
            [{"holder": "Ann", "members": ["Bob"]}, {"holder": "Bob", "members": ["Cat"]}],
            "only one",
        ),
    ],
)
def test_a_file_with_an_impossible_wallet_is_refused(table, wallets, cause):
    debts(table)
    file = table.export() | {"wallets": wallets}
    assert cause in table.call("POST", "/api/v1/imports", file, 422)["error"]


def test_a_member_of_a_wallet_that_has_paid_is_not_said_to_owe(client, table):
    debts(table)
    share(table, "Dan", "Cat")
    table.pay("Dan", "Ann", 600)
    page = words(client.get(f"{table.page}/money/{player_ids(client, table)['Cat']}"))
    assert "Owes" not in page
    assert "Dan also settles for Cat. balance $0.00" in page
