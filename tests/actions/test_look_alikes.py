import pytest

from scorekeeper.engine.rules.presets import PRESETS
from scorekeeper.web.shared.house_rules import form_values
from tests.cases import END, MORE_CASES, entry, round_
from tests.pages import player_ids, submit, words
from tests.serving import Table
from tests.tournaments import Cup

STAKES = {"token_value": 100}
PLAIN, CURLY = "O'Neil", "O’Neil"


def imported(send, table, export):
    return Table(send, keys=table.call("POST", "/api/v1/imports", export, 201))


@pytest.fixture
def both(send, table):
    """A table from before look-alikes were one player."""
    games = [
        {"format": 1, "game": "scat", "rules": STAKES, "players": [name, "Bob"]}
        | {"log": [round_(lowest=name), END]}
        for name in (PLAIN, CURLY)
    ]
    players = [{"name": name} for name in (PLAIN, CURLY, "Bob")]
    export = {"format": 1, "table": {"name": "Old"}, "players": players}
    return imported(send, table, export | {"games": [{"file": game} for game in games]})


@pytest.mark.parametrize(("first", "second"), MORE_CASES["same_names"])
def test_a_look_alike_is_the_same_player_everywhere(table, first, second):
    lost = round_() | {"lowest": [second]}
    table.start(lost, END, players=[first, "Bob"], rules=STAKES)
    game = table.start(players=[second, "Bob"], dealer=first, rules=STAKES)
    table.write(game, lost)
    assert "already has a seat" in table.write(game, entry("join", second), 422)["error"]
    table.write(game, END)
    assert table.pay(second, "Bob", 50)["balances"] == {first: -150, "Bob": 150}
    assert "two different players" in table.pay(first, second, 5, 422)["error"]


def test_a_form_cannot_make_a_second_spelling(client, table):
    form = form_values(PRESETS["scat"].rules) | {"player": [PLAIN, CURLY]}
    for page in ("", table.page):
        assert "is there twice" in words(submit(client, f"{page}/new/scat", 422, **form))
    table.start(players=[PLAIN, "Bob"])
    bob = f"{table.page}/players/{player_ids(client, table)['Bob']}/edit"
    assert "merge the two" in words(submit(client, bob, 422, name=CURLY))


@pytest.mark.parametrize(
    ("players", "joins"), [([CURLY, PLAIN], []), ([CURLY, "Bob"], [entry("join", PLAIN)])]
)
def test_a_game_file_that_seats_both_keeps_both(client, send, table, players, joins):
    table.start(players=[PLAIN, "Bob"])
    table.start(*joins, round_(lowest=CURLY), END, players=players, rules=STAKES)
    for copy in (table, imported(send, table, table.export())):
        owed = copy.books()["balances"]
        assert (owed[CURLY], owed[PLAIN]) == (-100, 0 if joins else 100)
    assert "look alike" not in words(client.get(f"{table.page}/players"))


def test_a_table_with_both_tells_them_apart_and_offers_the_merge(client, both):
    assert both.pay(CURLY, "Bob", 30)["balances"] == {PLAIN: -100, CURLY: -70, "Bob": 170}
    assert "here twice" in words(client.get(both.page))
    assert "look alike" in words(client.get(f"{both.page}/players"))
    assert "look alike" not in words(client.get(f"{both.watch_page}/players"))
    ids = player_ids(client, both)
    submit(client, f"{both.page}/players/{ids[CURLY]}/edit", into=ids[PLAIN])
    assert both.pay(CURLY, "Bob", 30)["balances"] == {PLAIN: -140, "Bob": 140}
    assert "here twice" not in words(client.get(both.page))


def test_no_merge_is_offered_of_two_who_sat_in_one_sitting(client, both):
    names = [PLAIN, "Bob", "Cat", "Dan", "Eve"]
    cup = Cup(both, entrants=names, size=3)
    cup.write("enter", player=CURLY)
    cup.draw([names[:3], [*names[3:], CURLY]])
    assert "look alike" not in words(client.get(f"{both.page}/players"))


def test_the_other_spelling_may_join_where_the_table_has_both(both):
    game = both.start(players=[PLAIN, "Bob"])
    state = both.write(game, entry("join", CURLY))
    assert [one["name"] for one in state["players"]] == [PLAIN, "Bob", CURLY]


def test_a_spelling_that_was_taken_back_is_the_other_player_from_then_on(client, table):
    game = table.start(players=[PLAIN, CURLY, "Bob"])
    table.write(game, entry("setup", players=[PLAIN, "Bob"]))
    table.write(table.start(players=["Ann", "Bob"]), entry("join", CURLY))
    form = form_values(PRESETS["scat"].rules) | {"player": [CURLY, "Bob"]}
    submit(client, f"{table.page}/new/scat", **form)
    table.start(players=[CURLY, "Bob"])
    table.pay(CURLY, "Bob", 5)
    table.call("POST", f"{table.api}/wallets", {"holder": "Ann", "members": [CURLY]})
    assert table.books()["balances"].keys() == {PLAIN, "Bob", "Ann"}


def test_a_payment_typed_in_a_spelling_that_was_taken_back_meets_the_others_debt(client, table):
    table.write(table.start(players=[PLAIN, CURLY, "Bob"]), entry("setup", players=[PLAIN, "Bob"]))
    table.start(round_(lowest=PLAIN), END, players=[PLAIN, "Bob"], rules=STAKES)
    submit(client, f"{table.page}/money/pay", **{"from": CURLY, "to": "Bob", "amount": "1"})
    assert table.books()["balances"] == {PLAIN: 0, "Bob": 0}
