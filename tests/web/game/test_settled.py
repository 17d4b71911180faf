"""Taking back a game whose money has changed hands."""

from tests.pages import submit, words
from tests.web.money.evening import debts, plan, share


def test_throwing_away_a_paid_game_first_says_what_will_change(client, table):
    board = f"{table.page}/g/{debts(table)}"
    table.pay("Cat", "Ann", 300)
    before = table.export()
    page = words(submit(client, f"{board}/discard", 422))
    assert "Ann +$4.00 −$3.00" in page
    assert "Ann pays Cat $3.00" in page
    assert table.export() == before
    submit(client, f"{board}/discard", sure="1")
    assert plan(table) == [("Ann", "Cat", 300)]
    submit(client, f"{board}/discard", restore="")
    assert table.books()["balances"]["Ann"] == 400


def test_so_does_an_undo_that_would_reopen_it(client, table):
    game = debts(table)
    board = f"{table.page}/g/{game}"
    assert "/settled/undo" not in client.get(board).text
    table.pay("Cat", "Ann", 300)
    assert f"{board}/settled/undo" in client.get(board).text
    assert "Ann pays Cat $3.00" in words(client.get(f"{board}/settled/undo"))
    table.write(game, {"type": "setup", "dealer": "Bob"})
    assert "/settled/undo" not in client.get(board).text


def test_a_payment_by_the_holders_of_its_players_wallets_counts(client, table):
    board = f"{table.page}/g/{debts(table)}"
    table.start(players=["Gran", "Hal"])
    share(table, "Gran", "Cat")
    share(table, "Hal", "Ann")
    table.pay("Gran", "Hal", 300)
    assert "Money has been paid" in words(submit(client, f"{board}/discard", 422))


def test_a_game_that_nobody_has_paid_for_goes_in_one_tap(client, table):
    debts(table, started="2020-01-01T20:00:00Z")
    table.pay("Cat", "Ann", 300, at="2020-01-02T20:00:00Z")
    unpaid, in_cash = debts(table), debts(table, cash=True)
    table.pay("Dan", "Ann", 300, id="undone")
    submit(client, f"{table.page}/money/payments/undone")
    for game in (unpaid, in_cash):
        submit(client, f"{table.page}/g/{game}/discard")
        assert table.state(game)["discarded"]
