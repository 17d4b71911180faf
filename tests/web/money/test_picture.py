import json

from tests.cases import END, round_
from tests.web.money.evening import attribute, debts


def card(client, page):
    found = json.loads(attribute(client.get(page), "data-picture"))
    return found, [(row["place"], row["name"], row["figure"], row["note"]) for row in found["rows"]]


def finish(table, *best_first, **rules):
    log = [round_(lowest=name) for name in best_first[:0:-1]]
    rules |= {"lives": 1, "county": "none"}
    return table.start(*log, players=sorted(best_first), rules=rules)


def test_a_night_for_money_is_ranked_by_money(client, table):
    assert "data-picture" not in client.get(f"{table.page}/money").text
    debts(table, started="2020-01-01T20:00:00Z")
    debts(table, cash=True)
    found, rows = card(client, f"{table.watch_page}/money")
    assert (found["title"], found["subtitle"][-7:]) == ("Fridays", "Banking")
    assert rows == [
        (1, "Ann", "+$7.00", ""),
        (2, "Bob", "+$2.00", ""),
        *((3, name, "−$3.00", "") for name in ("Cat", "Dan", "Eve")),
    ]
    assert len({row["colour"] for row in found["rows"]}) == 5


def test_one_stake_in_a_night_for_fun_does_not_decide_it(client, table):
    finish(table, "Dan", "Cat", "Bob", "Ann")
    finish(table, "Dan", "Cat", "Bob", "Ann")
    finish(table, "Ann", "Cat", "Dan", "Bob", token_value=100)
    assert card(client, table.page)[1] == [
        (1, "Dan", "2 wins", "average place 1.7"),
        (2, "Ann", "1 win", "average place 3.0"),
        (3, "Cat", "", "average place 2.0"),
        (4, "Bob", "", "average place 3.3"),
    ]


def test_a_crowd_is_on_it_whole(client, table):
    for game in range(3):
        names = [f"<'P{game}.{seat}\">" for seat in range(10)]
        table.start(round_(blitz=names[1]), END, players=names)
    rows = card(client, table.page)[1]
    assert (rows[0][:3], len(rows)) == ((1, "<'P0.1\">", "1 win"), 30)


def test_a_win_shares_its_night_and_an_older_one_its_own_game(client, table):
    older = debts(table, started="2020-01-01T20:00:00Z")
    finish(table, "Kit", "Lou")
    latest = finish(table, "Kit", "Lou")
    assert card(client, f"{table.page}/g/{latest}")[1][0][:3] == (1, "Kit", "2 wins")
    assert card(client, f"{table.page}/g/{older}")[1][0][:3] == (1, "Ann", "+$7.00")
