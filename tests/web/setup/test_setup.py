"""Setting a game up, as a plain form."""

import pytest

from scorekeeper.engine.rules.presets import PRESETS
from scorekeeper.web.shared.house_rules import form_values, read_rules
from tests.cases import END, entry
from tests.pages import player_ids, submit, words


def setup_fields(preset="scat", **fields):
    return (
        form_values(PRESETS[preset].rules) | {"currency": "USD", "player": ["Ann", "Bob"]} | fields
    )


@pytest.mark.parametrize("preset", PRESETS)
def test_an_untouched_form_gives_the_games_own_rules(preset):
    rules = PRESETS[preset].rules
    assert read_rules(form_values(rules), rules, "USD") == rules


def test_a_double_tap_on_start_makes_one_table(client):
    fields = setup_fields(token="a" * 22)
    first = submit(client, "/new/scat", **fields).location
    assert submit(client, "/new/scat", **fields).location == first
    assert submit(client, "/new/scat", **fields | {"lives": "4"}).location != first


def test_a_shortcut_works_without_scripts(client, table):
    fields = setup_fields("no-elimination", knock_bonus="on")
    game = submit(client, f"{table.page}/new/no-elimination", **fields).location.split("/")[-1]
    assert table.file(game)["rules"]["knocker_points"]["highest"] == 4


def test_the_table_remembers_its_word_for_the_county_and_its_currency(client, table):
    fields = setup_fields(county_word="on the bike", currency="EUR", lives="1", token_value="50c")
    board = submit(client, f"{table.page}/new/scat", **fields).location
    submit(client, board, version=0, lowest="Bob")
    assert "Bob is on the bike." in words(client.get(board))
    assert "Pot €0.50" in words(client.get(board))
    assert 'value="on the bike"' in client.get(f"{table.page}/new/switch").text


def test_an_old_setup_form_leaves_newer_table_settings_alone(client, table):
    submit(client, f"{table.page}/settings", name="Fridays", currency="EUR", county_word="afloat")
    shown = {"currency_was": "USD", "county_word": "", "county_word_was": ""}
    submit(client, f"{table.page}/new/scat", **setup_fields(**shown))
    assert table.export()["table"] == {
        "advice": True,
        "time_zone": "",
        "season_start": 1,
        "nights_counted": 0,
        "name": "Fridays",
        "currency": "EUR",
        "county_word": "afloat",
    }


def test_seats_are_remembered_past_a_thrown_away_game_and_an_early_night(client, table):
    game = table.start(entry("leave", "Bob"), started="2026-03-20T19:00:00Z")
    submit(client, f"{table.page}/g/{game}/discard")
    assert 'name="player" value="Bob"' in client.get(f"{table.page}/new/switch").text


def test_a_list_beside_filled_rows_is_split_and_a_players_own_name_is_not(client, table):
    table.start(END, players=["Mum & Dad", "Zed"])
    fields = setup_fields(player=["Mum & Dad", "", "Ann, Bob and Cat", "Zed"], dealer=3)
    game = submit(client, f"{table.page}/new/scat", **fields).location.split("/")[-1]
    file = table.file(game)
    assert (file["players"], file["dealer"]) == (["Mum & Dad", "Ann", "Bob", "Cat", "Zed"], "Zed")


def test_a_list_too_long_for_a_game_drops_nobody(client):
    names = [f"P{number}x" for number in range(23)]
    page = submit(client, "/new/scat", 422, **setup_fields(player=", ".join(names)))
    assert "That is 23 players, and one game seats 12 ." in words(page)
    assert all(name in page.text for name in names)


def test_whoever_has_gone_home_is_shown_apart_until_they_are_seated_again(client, table):
    table.start(END)
    bob = f"{table.page}/players/{player_ids(client, table)['Bob']}"
    submit(client, f"{bob}/edit", gone_home="yes")
    page = client.get(f"{table.page}/new/scat")
    assert "Gone home Bob" in words(page)
    assert 'name="player" value="Bob"' not in page.text
    submit(client, f"{table.page}/new/scat", **setup_fields())
    assert "Gone home" not in words(client.get(bob))


def test_a_game_that_is_not_for_lives_points_to_the_local_one_until_it_was_played(client, table):
    assert "with lives? That is Scat." in words(client.get(f"{table.page}/new/thirty-one"))
    assert "with lives?" not in words(client.get(f"{table.page}/new/switch"))
    table.start(END, game="thirty-one")
    assert "with lives?" not in words(client.get(f"{table.page}/new/thirty-one"))


@pytest.mark.parametrize(("typed", "names"), [("", []), ("- Ann\r\n- Bob\r\n", ["Ann", "Bob"])])
def test_a_table_is_made_once_without_a_game(client, typed, names):
    fields = {"name": "Club", "currency": "EUR", "players": typed, "token": "a" * 22}
    page = submit(client, "/new", **fields).location
    assert submit(client, "/new", **fields).location == page
    export = client.get(f"{page}/table.json").json
    assert [one["name"] for one in export["players"]] == names
    assert (export["table"]["name"], export["table"]["currency"]) == ("Club", "EUR")
    assert export["games"] == []


def test_a_new_tables_refused_list_is_kept(client):
    page = submit(client, "/new", 422, currency="EUR", players="O'Neil\nO’Neil")
    assert "O’Neil</textarea>" in page.text
    assert "twice" in words(page)
