import html
import re

import pytest

from scorekeeper.actions.upkeep import check_everything
from tests.cases import END, UNDO, entry, round_
from tests.pages import player_ids, submit, words
from tests.serving import Table

STAKES = {"token_value": 100}


def edit(client, table, who, status=303, **fields):
    return submit(
        client, f"{table.page}/players/{player_ids(client, table)[who]}/edit", status, **fields
    )


def test_history_follows_a_new_name(client, table):
    game = table.start(round_(lowest="Ann"), END, rules=STAKES)
    edit(client, table, "Ann", name="Annie")
    assert table.file(game)["log"][0] == round_(lowest="Annie")
    assert table.books()["balances"]["Annie"] == -100
    assert "merge the two" in words(edit(client, table, "Bob", 422, name="ANNIE"))
    edit(client, table, "Bob", name="BOB")
    assert list(table.books()["balances"]) == ["Annie", "BOB", "Cat"]


def test_a_retired_player_is_not_offered_a_seat_until_named_again(client, table):
    table.start(END)
    edit(client, table, "Cat", retired="yes")
    assert "Cat" not in client.get(f"{table.page}/new/scat").text
    table.start()
    assert "retired" not in words(client.get(f"{table.page}/players"))


def test_a_merge_brings_games_and_payments_along(app, client, table):
    table.start(round_(lowest="Ann"), END, players=["Ann", "Bob"], rules=STAKES)
    game = table.start(round_(lowest="Anne"), END, players=["Anne", "Bob"], rules=STAKES)
    table.pay("Anne", "Bob", 30)
    table.pay("Anne", "Ann", 5)
    edit(client, table, "Anne", into=player_ids(client, table)["Ann"])
    assert table.file(game)["players"] == ["Ann", "Bob"]
    assert table.books() == {
        "balances": {"Ann": -170, "Bob": 170},
        "payments": [{"from": "Ann", "to": "Bob", "amount": 170}],
    }
    with app.app_context():
        assert check_everything() == (1, 2, [])


@pytest.mark.parametrize(
    "taking_back",
    [
        UNDO,
        entry("correct", index=1, entry=None),
        entry("correct", index=1, entry=entry("join", "Bob2"), really={"Dna": "Bob2"}),
    ],
)
def test_a_name_that_was_taken_back_is_no_player_until_it_returns(client, send, table, taking_back):
    game = table.start(entry("join", "Dna"))
    table.write(game, taking_back)
    for one in (
        table,
        Table(send, keys=table.call("POST", "/api/v1/imports", table.export(), 201)),
    ):
        assert "Dna" not in one.books()["balances"]
        for page in ("/players", "/new/scat", "/money/pay", f"/g/{game}/entries/new/join"):
            # A form also carries its seats unseen, to notice a rename.
            shown = re.sub(r'<input type="hidden".*?>', "", client.get(one.page + page).text)
            assert "Dna" not in shown, page
    table.write(game, entry("redo") if taking_back == UNDO else UNDO)
    assert "Dna" in player_ids(client, table)


def test_a_slip_keeps_neither_its_spelling_nor_its_name(client, table):
    game = table.start()
    for name in ("dan", "Anne"):
        table.write(game, entry("join", name))
        table.write(game, UNDO)
    table.start(players=["Dan", "Bob"])
    edit(client, table, "Ann", name="Anne")
    assert list(player_ids(client, table)) == ["Anne", "Bob", "Cat", "Dan"]
    table.call("POST", "/api/v1/imports", table.export(), 201)


def test_a_slip_who_has_paid_and_a_player_without_a_game_are_listed(send, table):
    game = table.start(entry("join", "Dan"))
    table.pay("Dan", "Ann", 5)
    table.write(game, UNDO)
    export = table.export()
    export["players"].append({"name": "Eve"})
    copy = Table(send, keys=table.call("POST", "/api/v1/imports", export, 201))
    assert {"Dan", "Eve"} <= copy.books()["balances"].keys()


@pytest.mark.parametrize("page", ["/players", "/new/scat", "/money/pay", "/standings"])
def test_lists_of_names_are_alphabetical(client, table, page):
    table.start(END, players=["Zoë", "Åsa", "émile"])
    table.start(END, players=["Ann", "Bob"])
    shown = words(client.get(table.page + page))
    assert shown.index("Åsa") < shown.index("émile") < shown.index("Zoë")


def test_back_from_a_player_leads_to_where_they_were_reached(client, table):
    def links(path):
        found = re.findall(r'<a [^>]*href="(/t/.*?)"', client.get(path).text)
        return [html.unescape(one) for one in found]

    table.start(END)
    standings = f"{table.page}/standings?period=all&game=scat&by=wins"
    player = next(link for link in links(standings) if "/players/" in link)
    assert links(player)[0] == standings
    editing = next(link for link in links(player) if "/edit" in link)
    assert links(editing)[0] == submit(client, editing, name="Annie").location == player
    assert links(player.partition("?")[0])[0] == f"{table.page}/players"
