"""What a player's page makes of their games."""

import re

from tests.cases import END, round_
from tests.pages import player_ids, submit, words


def page_of(client, table, name):
    return words(client.get(f"{table.page}/players/{player_ids(client, table)[name]}"))


def test_places_are_counted_and_are_the_last_column_of_the_results(client, table):
    table.start(round_(lowest="Cat"), END)
    table.start(round_(lowest="Ann Cat"), round_(lowest="Ann"), END)
    assert "Places 1st 1 of 2 3rd 1 of 2" in page_of(client, table, "Ann")
    assert "Cat 2 2.5 0" in words(client.get(f"{table.page}/standings?by=wins"))
    lines = client.get(f"{table.page}/results.csv").text.splitlines()
    assert [line.split(",")[-1] for line in lines] == ['"place"', *"113312"]


def test_knocks_are_shown_by_total_where_hands_were_entered(client, table):
    def knock(ann, bob):
        return round_(knocker="Ann", hands={"Ann": ann, "Bob": bob, "Cat": 30})

    table.start(knock(24, 20), knock("9C 8C 7C", 27), round_(knocker="Ann", lowest="Bob"), END)
    table.start(knock(24, 23), knock("7H 7S 7D", 29), END, game="west-lansing")
    table.start(knock(19, 20))
    assert "by total 30½ 1 of 1 24 2 of 3 Only rounds" in page_of(client, table, "Ann")
    assert "by total" not in page_of(client, table, "Bob")


def test_a_form_that_comes_late_undoes_nobodys_later_change(client, table):
    game = table.start()
    player, board = (
        f"{table.page}/players/{player_ids(client, table)['Ann']}/edit",
        f"{table.page}/g/{game}",
    )
    settings = {"name": "Fridays", "currency": "USD"}
    for path, ours, theirs in (
        (player, {"name": "Anna"}, {"name": "Annie"}),
        (player, {"retired": "yes"}, {"retired": "no"}),
        (f"{board}/discard", {}, {"restore": ""}),
        (f"{table.page}/settings", settings | {"name": "Mondays"}, settings),
    ):
        seen = re.search(r'name="seen" value="(\d+)"', client.get(player).text)[1]
        for _ in range(2):
            submit(client, path, seen=seen, **ours)
        submit(client, path, **theirs)
        before = table.export()
        assert "changed on another phone" in words(submit(client, path, 409, seen=seen, **ours))
        assert table.export() == before


def test_players_are_added_from_a_list_before_their_first_game(client, table):
    submit(client, f"{table.page}/players", players="1. Ann\r\n2. Bob")
    submit(client, f"{table.page}/players", players="ann, Cat and Cat")
    assert list(player_ids(client, table)) == ["Ann", "Bob", "Cat"]
    assert 'aria-label="Add Cat"' in client.get(f"{table.page}/new/scat").text
    submit(client, f"{table.watch_page}/players", 403, players="Dan")


def test_a_list_with_a_bad_name_adds_nobody_and_is_kept(client, table):
    page = submit(client, f"{table.page}/players", 422, players=f"Ann\n{'x' * 41}")
    assert "at most 40 characters" in words(page)
    assert f"Ann\n{'x' * 41}</textarea>" in page.text
    assert "cannot be empty" in words(submit(client, f"{table.page}/players", 422, players=" ,"))
    assert player_ids(client, table) == {}


def test_a_changed_colour_shows_on_every_page_that_has_the_player(client, table):
    table.start(round_(lowest="Ann"), END, rules={"token_value": 100})
    ann = f"/players/{player_ids(client, table)['Ann']}"
    submit(client, f"{table.page}{ann}/edit", colour=11)
    for refused in (0, 13, "red"):
        submit(client, f"{table.page}{ann}/edit", 422, colour=refused)
    for page in ("", "/players", ann, "/money", "/new/scat", "/trend"):
        assert "colour-11" in client.get(table.page + page).text, page


def test_going_home_is_shown_and_can_be_taken_back(client, table):
    table.start(END)
    ann = f"{table.page}/players/{player_ids(client, table)['Ann']}"
    submit(client, f"{ann}/edit", gone_home="yes")
    assert "Ann 1 finished game · Gone home" in words(client.get(f"{table.page}/players"))
    assert 'name="gone_home" value="no"' in client.get(ann).text
    submit(client, f"{ann}/edit", gone_home="no")
    assert 'name="player" value="Ann"' in client.get(f"{table.page}/new/scat").text
