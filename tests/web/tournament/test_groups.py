"""A group's link, which keeps score at one card table and nowhere else."""

import pytest

from scorekeeper.clock import NIGHT_GAP, now
from scorekeeper.store.access import access_for
from scorekeeper.store.games.evening import games_on
from tests.cases import END, UNDO, entry, round_
from tests.pages import submit, words
from tests.serving import Stream, Table
from tests.tournaments import TWO_GROUPS, Cup, result


def as_group(cup, number):
    return Table(cup.table.send, keys={"key": cup.group_key(number), "watch_key": ""})


def leads_to(client, group):
    return client.get(f"{group.page}/now").headers.get("Location", "").rpartition("/")[2]


def test_it_writes_only_to_its_current_game_all_night(app, client, table):
    cup = Cup(table, games=2)
    group = as_group(cup, 2)
    assert "no game just now" in words(client.get(f"{group.page}/now"))
    other, _, first, second = cup.draw(TWO_GROUPS)
    with app.app_context():
        on = games_on(access_for(table.key).table_id)
        assert [one.listing.id for one in on] == [other, first]
    assert leads_to(client, group) == first
    tables = client.get(cup.at(group).page).text
    assert "Keep score at Table 2" in tables
    assert "Watch Table 1" in tables
    for game in (other, second, table.start()):
        assert "only keeps score" in group.write(game, END, 403)["error"]
        assert 'method="post"' not in client.get(f"{group.page}/g/{game}").text
    submit(client, f"{group.page}/g/{first}", version=0, lowest="Eve")
    group.write(first, entry("correct", index=1, entry=round_(lowest="Fay")))
    group.write(first, UNDO)
    group.write(first, END, id="last", version=3)
    # A retry after a lost reply is no write to a game that is no longer theirs.
    group.write(first, END, id="last", version=3)
    group.write(first, UNDO, 403)
    assert f"/g/{second}" in client.get(f"{group.page}/g/{first}").text
    submit(client, f"{group.page}/g/{second}/result", version=0, name="Gus", place="1")
    assert table.state(second)["winners"] == ["Gus"]
    for game in cup.state()["sittings"][0][0]["games"]:
        table.write(game, END)
    assert leads_to(client, group) == second
    assert cup.draw()[2] == leads_to(client, group)
    group.write(second, UNDO, 403)


def test_it_moves_no_money_and_changes_no_rules(client, table):
    cup = Cup(table, game="west-lansing")
    game, group = cup.draw(TWO_GROUPS)[0], as_group(cup, 1)
    before = table.export()
    group.write(game, entry("bet", "Ann", taker="Bob", on="Ann", amount=5), 403)
    group.write(game, entry("setup", rules={"lives": 9}), 403)
    group.write(game, result("Ann") | {"nets": {"Ann": 5, "Bob": -5}}, 422)
    submit(client, f"{group.page}/g/{game}/discard", 403)
    cup.at(group).write("undo", 403)
    assert client.get(f"{cup.at(group).page}/print/cards").status_code == 403
    assert table.export() == before
    assert group.export() == table.call("GET", f"/api/v1/tables/{table.watch_key}/file")


@pytest.mark.parametrize("forge", [lambda key: key.replace("-1-", "-2-"), lambda key: f"9{key}"])
def test_a_key_is_good_only_for_its_own_table(client, table, forge):
    key = Cup(table).group_key(1)
    assert client.get(f"/t/{key}").status_code == 200
    assert client.get(f"/t/{forge(key)}").status_code == 404


def test_it_follows_the_table_until_the_keeper_link_is_replaced(server):
    cup = Cup(table := Table(server.send))
    key = cup.group_key(1)
    with Stream(server, key) as stream:
        first = stream.revision()
        cup.draw()
        assert stream.revision() > first
        form = {"Content-Type": "application/x-www-form-urlencoded"}
        server.send("POST", f"{table.page}/share/keeper", "token=" + "t" * 22, form)
        assert stream.revision() is None
    assert server.send("GET", f"/t/{key}/now").status_code == 404


def test_nobody_gets_a_second_seat_in_a_sitting(client, table):
    cup = Cup(table)
    game = cup.draw(TWO_GROUPS)[0]
    cup.write("enter", player="Hal")
    before = table.export()
    for write in (
        entry("join", "eve"),
        entry("setup", really={"Ann": "Eve"}),
        entry("setup", players=["Ann", "Bob", "Eve"]),
    ):
        assert "Eve can have only one seat" in table.write(game, write, 422)["error"]
    assert table.export() == before
    form = client.get(f"{table.page}/g/{game}/entries/new/join").text
    assert '<option value="Hal">' in form
    assert '<option value="Eve">' not in form


def test_it_makes_no_entrant_and_leaves_the_set_up_alone(table):
    cup = Cup(table)
    game, group = cup.draw(TWO_GROUPS)[0], as_group(cup, 1)
    cup.write("enter", player="Hal")
    table.write(game, entry("setup", dealer="Bob"))
    before = table.export()
    assert "“Hall” has not entered" in group.write(game, entry("join", "Hall"), 422)["error"]
    for write in (entry("setup", cash=True), entry("setup", really={"Ann": "Hal"}), UNDO):
        group.write(game, write, 403)
    assert table.export() == before
    table.write(game, UNDO)
    group.write(game, entry("redo"), 403)
    group.write(game, entry("join", "Hal"))


def test_it_stops_writing_when_the_night_is_over(table, monkeypatch):
    cup = Cup(table)
    over, unfinished = cup.draw(TWO_GROUPS)
    table.write(over, END)
    monkeypatch.setattr("scorekeeper.store.tournaments.now", lambda: now() + NIGHT_GAP + 1)
    as_group(cup, 1).write(over, UNDO, 403)
    as_group(cup, 2).write(unfinished, END)
