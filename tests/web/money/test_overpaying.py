import pytest

from tests.pages import submit, words
from tests.web.money.evening import debts, plan, share


@pytest.fixture
def part(table):
    """The form behind Part, on Eve's debt of 3.00 to Ann."""
    debts(table)
    return {"from": "Eve", "to": "Ann", "seen": "1", "owed": "300"}


def test_more_than_a_line_owes_is_recorded_only_once_confirmed(client, table, part):
    path, before = f"{table.page}/money/pay", table.export()
    asked = words(submit(client, path, 422, **part, amount="150"))
    assert "Eve owes Ann only $3.00" in asked
    assert "Record $150.00 anyway" in asked
    submit(client, path, 422, **part, amount="1500", sure="15000")
    assert table.export() == before
    for _ in range(2):
        submit(client, path, **part, amount="150", sure="15000", token="t" * 22)
    assert table.books()["balances"]["Eve"] == 14700


def test_a_whole_line_is_not_asked_about_even_when_sent_twice(client, table, part):
    for _ in range(2):
        submit(client, f"{table.page}/money/pay", **part, amount="3", token="t" * 22)
    assert table.books()["balances"]["Eve"] == 0


def test_any_other_payment_is_asked_about_when_it_is_more_than_its_payer_owes(client, table):
    def pay(payer, payee, amount, status):
        fields = {"from": payer, "to": payee, "amount": amount}
        return words(submit(client, f"{table.page}/money/pay", status, **fields))

    debts(table)
    assert "they would be owed $2.00" in pay("Cat", "Bob", "5", 422)
    assert "Ann owes nothing" in pay("Ann", "Bob", "1", 422)
    share(table, "Cat", "Dan")
    pay("Dan", "Ann", "6", 303)
    pay("Cat", "Dan", "3", 303)
    assert plan(table) == [("Eve", "Ann", 100), ("Eve", "Bob", 200)]
