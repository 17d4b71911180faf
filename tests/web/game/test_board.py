"""The board and the entry forms, without scripts."""

import re

import pytest

from tests.cases import END, REDO, UNDO, entry, round_
from tests.pages import player_ids, submit, words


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
    ("entry_type", "fields", "logged"),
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
def test_every_entry_has_a_form_and_can_be_opened_again(client, table, entry_type, fields, logged):
    game = table.start(game="banking", rules={"side_bets": True})
    entries = f"{table.page}/g/{game}/entries"
    submit(client, f"{entries}/new/{entry_type}", version=0, **fields)
    assert table.file(game)["log"] == [{"type": entry_type} | fields | logged]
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


def test_a_pot_game_is_not_finished_over_a_round_still_tapped(client, table):
    game = table.start(game="banking")
    refused = submit(client, f"{table.page}/g/{game}", 422, version=0, do="end", highest="Bob")
    assert "Complete this round before you finish" in words(refused)
    assert table.state(game)["version"] == 0


def test_a_new_board_speaks_of_knocking_only_in_a_game_that_has_it(client, table):
    for game, knocks in (("scat", True), ("banking", False)):
        page = words(client.get(f"{table.page}/g/{table.start(game=game)}"))
        assert "The tap that decides the round records it." in page
        assert ("knocked" in page) == knocks


def test_redo_stays_beside_tied_while_there_is_anything_to_redo(client, table):
    game = table.start()
    for change in (*(round_(lowest=name) for name in ("Ann", "Bob", "Cat")), *[UNDO] * 3):
        table.write(game, change)
    for more in (True, True, False):
        table.write(game, REDO)
        page = client.get(f"{table.page}/g/{game}").text
        assert ('value="redo"' in page, 'name="tied"' in page) == (more, True)


def test_going_home_is_stored_at_once_shown_to_everyone_and_can_be_taken_back(client, table):
    game = table.start(END, players=["Ann", "Bob", "Cat", "Dan"])
    board, ids = f"{table.page}/g/{game}", player_ids(client, table)
    for name in ("Bob", "Dan"):
        submit(client, f"{board}/going", gone=ids[name])
    assert "Bob and Dan are going home." in words(client.get(f"{table.watch_page}/g/{game}"))
    submit(client, f"{board}/going", staying=ids["Bob"])
    submit(client, f"{board}/going", 404, gone=max(ids.values()) + 1)
    assert "Dan is going home." in words(client.get(board))
    rematch = submit(client, f"{board}/rematch").location.split("/")[-1]
    assert table.file(rematch)["players"] == ["Ann", "Bob", "Cat"]


@pytest.mark.parametrize("change", [entry("leave", "Bob"), entry("away", players=["Bob"])])
def test_a_knock_is_dropped_once_the_knocker_no_longer_plays(client, table, change):
    game = table.start()
    pages = [f"{table.page}/g/{game}{page}?round=1&knocker=Bob" for page in ("", "/more")]
    knock = 'name="knocker" value="Bob"'
    assert all(knock in client.get(page).text for page in pages)
    table.write(game, change)
    assert not any(knock in client.get(page).text for page in pages)


def test_a_tie_added_on_the_board_is_no_correction(client, table):
    game = table.start(round_(lowest="Ann"), players=["Ann", "Bob", "Cat", "Dan"])
    board = f"{table.page}/g/{game}"
    table.write(game, round_(lowest="Bob"))
    for name in ("Cat", "Dan"):
        submit(client, board, version=table.state(game)["version"], tied=f"lowest:{name}")
    sheet = words(client.get(f"{board}/sheet"))
    assert "Bob, Cat and Dan tied for lowest" in sheet
    assert "orrect" not in sheet
    table.write(game, round_(lowest="Ann"))
    table.write(game, entry("correct", index=1, entry=round_(lowest="Ann Bob")))
    sheet = words(client.get(f"{board}/sheet"))
    assert (sheet.count("corrected"), "Corrections" in sheet) == (1, True)


def test_the_showdown_offers_two_hands_only_where_they_are_enough(client, table):
    for game, enough in (("scat", True), ("banking", True), ("no-elimination", False)):
        page = words(client.get(f"{table.page}/g/{table.start(game=game)}/hands"))
        assert ("Two close ones" in page, "Only these" in page) == (enough, enough)


def test_someone_who_sits_out_is_not_named_as_dealer(client, table):
    game = table.start()
    table.write(game, entry("away", players=["Ann"]))
    assert "Bob deals" in words(client.get(f"{table.page}/g/{game}"))
    for page in (f"/g/{game}", "/tv"):
        dealing = re.findall(
            r'aria-label="deals".*?<bdi.*?>(\w+)', client.get(table.page + page).text, re.S
        )
        assert dealing == ["Bob"]


@pytest.mark.parametrize(("seats", "undo"), [(1, False), (3, True), (200, False)])
def test_a_game_that_is_only_a_result_shows_everyone_and_no_rounds(client, table, seats, undo):
    names = [f"P{number}" for number in range(seats)]
    game = table.start(entry("result", places=[[name] for name in names]), players=names)
    board, sheet, television = (
        client.get(table.page + page) for page in (f"/g/{game}", f"/g/{game}/sheet", "/tv")
    )
    for page in (board, sheet, television):
        assert "P0 wins" in words(page)
        assert "Only the result is known." in words(page)
        assert not re.search(r"\d (rounds|lives)", words(page))
    assert all(page.text.count("data-initial") >= seats for page in (board, sheet))
    assert ("and 188 more players" in words(television)) == (seats == 200)
    assert ('value="undo"' in board.text) == undo
    assert 'aria-label="Correct the result"' in board.text
    assert f"/g/{game}/date" in sheet.text


@pytest.mark.parametrize(
    ("lives", "log", "line"),
    [
        (
            1,
            [{"lowest": "Bob Cat"}, {"blitz": "Ann"}],
            "Ann had 31. 2 are out. 3 are on the county.",
        ),
        (3, [{"lowest": "Bob Cat Maximilian Christopher Josephine"}], "5 tied for lowest."),
    ],
)
def test_a_round_that_names_too_many_for_the_large_line_counts_them(
    client, table, lives, log, line
):
    players = ["Ann", "Bob", "Cat", "Maximilian", "Christopher", "Josephine"]
    game = table.start(*(round_(**one) for one in log), players=players, rules={"lives": lives})
    assert line in words(client.get(f"{table.page}/g/{game}"))
