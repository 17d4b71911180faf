from scorekeeper.actions.upkeep import check_everything
from tests.cases import END, UNDO, entry, round_
from tests.pages import player_ids, submit, words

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


def test_two_who_shared_a_game_cannot_be_merged_until_that_is_undone(client, table):
    game = table.start(entry("join", "Anne"))
    ann = player_ids(client, table)["Ann"]
    assert "shared a game (Scat, " in words(edit(client, table, "Anne", 422, into=ann))
    table.write(game, UNDO)
    edit(client, table, "Anne", into=ann)
    assert client.get(f"{table.page}/g/{game}").status_code == 200
    assert "already has a seat" in table.write(game, entry("redo"), 422)["error"]
    table.call("POST", "/api/v1/imports", table.export(), 201)


def test_two_who_were_ever_seated_together_cannot_be_merged(client, table):
    game = table.start(players=["Ann", "Bob", "Bobby"])
    table.write(game, entry("setup", players=["Ann", "Bob"]))
    assert "shared a game" in words(
        edit(client, table, "Bobby", 422, into=player_ids(client, table)["Bob"])
    )


def test_a_merge_cannot_hand_a_seat_to_a_third_player(client, table):
    game = table.start(entry("join", "Anne"))
    table.write(game, entry("correct", index=1, entry=entry("join", "Eve"), really={"Anne": "Eve"}))
    table.write(game, entry("correct", index=1, entry=None))
    ann = player_ids(client, table)["Ann"]
    assert "shared a game" in words(edit(client, table, "Anne", 422, into=ann))
    assert table.file(game)["players"] == ["Ann", "Bob", "Cat"]
