"""What a review says, and what the sheet keeps of it."""

import html
import re

from scorekeeper.engine.rules.presets import PRESETS
from scorekeeper.web.shared.house_rules import form_values
from tests.cases import END, UNDO, columns, entry, round_
from tests.pages import submit, words

STAKES = {"token_value": 100}


def fix_setup(client, table, game, status=200, **fields):
    same = form_values(PRESETS["scat"].rules) | {
        "player": ["Ann", "Bob", "Cat"],
        "token_value": "1",
    }
    version = {"version": table.state(game)["version"]}
    return submit(client, f"{table.page}/g/{game}/setup", status, **same | version | fields)


def confirm(client, table, game, review):
    change = html.unescape(re.search(r'name="change" value="(.*?)"', review.text)[1])
    submit(
        client, f"{table.page}/g/{game}/amend", version=table.state(game)["version"], change=change
    )


def test_moving_a_game_off_the_tab_is_shown_to_change_the_balances(client, table):
    game = table.start(round_(lowest="Ann"), END, rules=STAKES)
    review = words(fix_setup(client, table, game, cash="cash"))
    assert "This changes the balances." in review
    assert "Ann 2 lives, −$1.00 2 lives, −$1.00 cash" in review
    assert "balances" not in words(fix_setup(client, table, game, dealer=1))


def test_a_name_typed_over_takes_the_seat_and_all_that_it_did(client, table):
    table.start(END)
    game = table.start(
        round_(lowest="Bob"), entry("join", "Dna"), round_(lowest="Dna"), END, rules=STAKES
    )
    review = fix_setup(client, table, game, player=["Ann", "Rob", "Cat"], **{"was-1": "Bob"})
    assert "All that Bob did in this game was really Rob." in words(review)
    confirm(client, table, game, review)
    confirm(
        client,
        table,
        game,
        submit(client, f"{table.page}/g/{game}/entries/2", 200, version=5, player="Dan"),
    )
    assert table.file(game)["log"] == [
        round_(lowest="Rob"),
        entry("join", "Dan"),
        round_(lowest="Dan"),
        END,
    ]
    assert table.books()["balances"] == {"Ann": 100, "Bob": 0, "Cat": 100, "Rob": -100, "Dan": -100}
    table.call("POST", "/api/v1/imports", table.export(), 201)
    table.write(game, UNDO)
    assert columns(table.write(game, UNDO))["name"] == ["Ann", "Bob", "Cat", "Dna"]


def test_opening_a_join_offers_the_seat_that_it_has(client, table):
    page = client.get(f"{table.page}/g/{table.start(entry('join', 'Dan'))}/entries/1").text
    assert '<option value="Cat" selected>' in page


def test_the_sheet_says_what_each_correction_was(client, table):
    game = table.start(
        round_(lowest="Ann"), entry("join", "Dan"), round_(lowest="Bob"), round_(lowest="Dan")
    )
    table.write(game, entry("correct", index=3, entry=round_(lowest="Cat")))
    table.write(game, entry("correct", index=2, entry=None, drop_from=3))
    sheet = words(client.get(f"{table.page}/g/{game}/sheet"))
    assert "Was Round 2: Bob was lowest and loses 1 life. Becomes Round 2: Cat was lowest" in sheet
    assert (
        "Removed Dan joins after Cat with 2 lives. Dropped with it Round 3: Dan was lowest" in sheet
    )


def test_a_round_logged_during_a_review_is_never_dropped_unseen(client, table):
    game = table.start(round_(lowest="Ann"))
    change = '{"type": "correct", "index": 1, "entry": {"type": "end"}, "drop_from": 2}'
    table.write(game, round_(lowest="Bob"))
    again = submit(client, f"{table.page}/g/{game}/amend", 409, version=1, change=change)
    assert "Round 2: Bob was lowest" in words(again)
    assert table.state(game)["rounds"] == 2


def test_a_correction_survives_later_play_but_not_a_change_under_it(client, table):
    game = table.start(round_(lowest="Ann"), rules=STAKES)
    table.write(game, round_(lowest="Bob"))
    table.write(game, UNDO)
    submit(client, f"{table.page}/g/{game}/entries/1", 200, version=1, lowest="Cat")
    table.write(game, entry("insert", index=1, entry=round_(drawn=True)))
    submit(client, f"{table.page}/g/{game}/entries/1", 409, version=1, lowest="Cat")
    table.write(game, entry("setup", rules={"lives": 5}))
    fix_setup(client, table, game, 409, version=4, dealer=1)


def test_a_seat_is_handed_over_only_from_someone_who_has_one(table):
    refused = table.write(table.start(), entry("setup", really={"Zed": "Ghost"}), 422)
    assert "Nobody called “Zed”" in refused["error"]


def test_someone_brought_back_can_sit_out_the_rounds_played_without_them(client, table):
    later = round_(hands={"Ann": 20, "Bob": 25, "Dan": 30})
    four, rules = ["Ann", "Bob", "Cat", "Dan"], {"lives": 3, "county": "none"}
    penalty = entry("penalty", "Cat", amount=3)
    game = table.start(penalty, later, later, players=four, rules=rules)
    review = submit(client, f"{table.page}/g/{game}/entries/1", 200, version=3, remove="1")
    assert "Cat sits out round 1. Cat sits out round 2." in words(review)
    dropping = html.unescape(re.search(r'name="instead" value="(.*?)"', review.text)[1])
    confirm(client, table, game, review)
    assert table.file(game)["log"] == [later | {"away": ["Cat"]}] * 2
    table.call("POST", "/api/v1/imports", table.export(), 201)
    table.write(game, UNDO)
    submit(client, f"{table.page}/g/{game}/amend", version=5, instead=dropping)
    assert table.file(game)["log"] == []


def test_retyping_a_name_in_another_case_points_to_renaming(client, table):
    game = table.start(entry("join", "Dan"), rules=STAKES)
    retyped = fix_setup(client, table, game, 422, player=["ann", "Bob", "Cat"], cash="tab")
    joined = submit(client, f"{table.page}/g/{game}/entries/1", 422, version=1, player="DAN")
    assert all("rename the player" in words(reply) for reply in (retyped, joined))
