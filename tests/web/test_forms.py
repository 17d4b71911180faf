"""The screens as plain forms."""

import re

import pytest

from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.settings import as_data
from scorekeeper.web.house_rules import SETTINGS, form_values, read_rules
from tests import tour
from tests.cases import END, entry, round_, rules_of
from tests.pages import submit, words


def setup_fields(kind="scat", **fields):
    return form_values(PRESETS[kind].rules) | {"currency": "USD", "player": ["Ann", "Bob"]} | fields


def test_every_setting_has_a_field():
    assert {setting.name.split(".")[0] for setting in SETTINGS} >= set(as_data(rules_of()))


@pytest.mark.parametrize("kind", PRESETS)
def test_an_untouched_form_gives_the_games_own_rules(kind):
    rules = PRESETS[kind].rules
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


def test_a_retry_is_one_round_but_a_rival_phone_is_held_back(client, table):
    board = f"{table.page}/g/{table.start()}"
    for _ in range(2):
        submit(client, board, token="t" * 22, version=0, lowest="Bob")
    told = words(submit(client, board, 409, version=0, lowest="Bob"))
    assert "Another phone wrote to the game first" in told
    assert "Round 2" in told


def test_two_phones_tapping_rematch_get_one_game_without_those_who_left(client, table):
    rematch = f"{table.page}/g/{table.start(entry('leave', 'Bob'), END)}/rematch"
    board = submit(client, rematch, seen=1).location
    assert submit(client, rematch, seen=1).location == board
    file = table.file(board.split("/")[-1])
    assert (file["players"], file["dealer"]) == (["Ann", "Cat"], "Cat")


@pytest.mark.parametrize(
    ("kind", "fields", "logged"),
    [
        ("join", {"player": "Dan", "after": "Ann", "score": "7"}, {"score": 7}),
        ("rebuy", {"player": "Bob", "amount": "5"}, {"amount": 5}),
        ("leave", {"player": "Bob"}, {}),
        ("penalty", {"player": "Bob", "amount": "2", "note": "Misdeal"}, {"amount": 2}),
        ("dealer", {"player": "Cat"}, {}),
        (
            "bet",
            {"player": "Ann", "taker": "Bob", "on": "Cat", "amount": "86,40"},
            {"amount": 8640},
        ),
        ("end", {}, {}),
    ],
)
def test_every_entry_has_a_form_and_can_be_opened_again(client, table, kind, fields, logged):
    game = table.start(game="banking", rules={"side_bets": True})
    entries = f"{table.page}/g/{game}/entries"
    submit(client, f"{entries}/new/{kind}", version=0, **fields)
    assert table.file(game)["log"] == [{"type": kind} | fields | logged]
    assert client.get(f"{entries}/1").status_code == 200
    assert "Removed" in words(submit(client, f"{entries}/1", 200, version=1, remove="1"))


def test_leaving_shows_what_each_would_owe(client, table):
    game = table.start(round_(highest="Ann"), game="banking", rules={"token_value": 25})
    page = words(client.get(f"{table.page}/g/{game}/entries/new/leave"))
    assert "Ann is owed $0.50 Bob owes $0.25" in page


def test_leaving_counts_a_bet_on_oneself_and_cash_already_paid(client, table):
    bet = entry("bet", "Bob", taker="Ann", on="Bob", amount=500)
    for cash, said in ((False, "Bob owes $8.00"), (True, "Bob owes $5.00")):
        game = table.start(bet, game="west-lansing", cash=cash)
        assert said in words(client.get(f"{table.page}/g/{game}/entries/new/leave"))
    game = table.start(round_(highest="Ann"), game="banking", rules={"token_value": 100}, cash=True)
    assert "Ann takes $12.00" in words(client.get(f"{table.page}/g/{game}/entries/new/leave"))


def test_an_old_setup_form_leaves_newer_table_settings_alone(client, table):
    submit(client, f"{table.page}/settings", name="Fridays", currency="EUR", county_word="afloat")
    shown = {"currency_was": "USD", "county_word": "", "county_word_was": ""}
    submit(client, f"{table.page}/new/scat", **setup_fields(**shown))
    assert table.export()["table"] == {
        "name": "Fridays",
        "currency": "EUR",
        "county_word": "afloat",
    }


def test_seats_are_remembered_past_a_thrown_away_game_and_an_early_night(client, table):
    game = table.start(entry("leave", "Bob"), started="2026-03-20T19:00:00Z")
    submit(client, f"{table.page}/g/{game}/discard")
    assert 'name="player" value="Bob"' in client.get(f"{table.page}/new/switch").text


def test_a_pot_game_is_not_finished_over_a_round_still_tapped(client, table):
    game = table.start(game="banking")
    refused = submit(client, f"{table.page}/g/{game}", 422, version=0, do="end", highest="Bob")
    assert "Save this round before you finish" in words(refused)
    assert re.search(r'name="highest" value="Bob"[^>]* checked', refused.text)


@pytest.mark.parametrize(
    "junk", ["", "\x00", "9" * 30, "-1", "٣", "<b>" * 100], ids=lambda junk: repr(junk[:3])
)
def test_no_field_of_any_form_can_cause_an_error(app, client, send, junk):
    screens = tour.played_screens(send, "", tour.SIX) | tour.open_screens("/host/x")
    for path in screens.values():
        page = client.get(path).text
        query = dict.fromkeys(
            ("page", "game", "period", "from", "round", "back", "rule", "player", "drop"), junk
        )
        assert client.get(path.split("?")[0], query_string=query).status_code < 500, path
        for action, form in re.findall(
            r'<form[^>]*method="post" action="(.*?)"(.*?)</form>', page, re.S
        ):
            if "/share/" in action:
                continue
            inputs = dict(re.findall(r'<input[^>]* name="([^"]*)" value="([^"]*)"', form))
            names = set(re.findall(r'<(?:input|select)[^>]* name="([^"]*)"', form))
            signed = {name: inputs[name] for name in ("token", "version") if name in inputs}
            for fields in (dict.fromkeys(names, junk), dict.fromkeys(names, junk) | signed):
                assert client.post(action, data=fields).status_code < 500, action
