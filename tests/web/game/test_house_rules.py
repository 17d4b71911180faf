"""Tie-breaks, a limit on rounds, prizes and coming back, on the board's own forms."""

import re

from tests.cases import entry, round_
from tests.pages import submit, words


def board_of(table, *log, **fields):
    game = table.start(*log, **fields)
    return game, f"{table.page}/g/{game}"


def scores(table, game):
    return [player["score"] for player in table.state(game)["players"]]


def showdown(ann, bob, cat):
    return {"showdown": 1, "version": 0, "hand:Ann": ann, "hand:Bob": bob, "hand:Cat": cat}


def test_the_showdown_asks_for_the_cards_that_would_break_a_tie(client, table):
    game, board = board_of(table, rules={"tie_break": "high_card"})
    asked = submit(client, board, 200, **showdown("KH QH 6H", "26", "30"))
    assert "Cards break this tie: enter those of Bob." in words(asked)
    assert scores(table, game) == [3, 3, 3]
    submit(client, board, **showdown("KH QH 6H", "QS 9S 7S", "30"))
    assert scores(table, game) == [3, 2, 3]


def test_a_keeper_who_has_been_asked_may_let_the_tie_stand(client, table):
    game, board = board_of(table, rules={"tie_break": "high_card"})
    submit(client, board, asked_for_cards=1, **showdown("26", "26", "30"))
    assert scores(table, game) == [2, 2, 3]
    assert "The tie stands without the cards of Ann and Bob." in words(client.get(board))


def test_no_cards_are_asked_for_where_the_tie_decides_nothing(client, table):
    _, board = board_of(table, rules={"tie_break": "high_card"})
    for hands in (("26", "26", "20"), ("26", "26", "31")):
        assert "Cards" not in words(
            submit(client, f"{board}/hands/preview", 200, **showdown(*hands))
        )
    close = submit(client, f"{board}/hands/preview", 200, **showdown("26", "26", ""))
    assert "enter those of Ann and Bob" in words(close)


def test_a_tapped_tie_is_reminded_of_the_tie_break(client, table):
    _, board = board_of(table, round_(lowest="Ann Bob"), rules={"tie_break": "high_card"})
    assert "the highest card that counts wins" in words(client.get(board))


def test_adding_the_last_player_to_a_tie_gives_the_lives_back(client, table):
    game, board = board_of(table, round_(lowest="Ann Bob"), game="hose-abe")
    assert scores(table, game) == [2, 2, 3]
    submit(client, board, version=table.state(game)["version"], tied="lowest:Cat")
    assert scores(table, game) == [3, 3, 3]
    assert "When everyone ties, nobody pays." in words(client.get(board))


def test_the_board_counts_down_to_the_last_round_and_then_pays_the_prizes(client, table):
    rules = {"round_limit": 2, "buy_in": 500, "prizes": [70, 30]}
    game, board = board_of(table, round_(lowest="Cat"), round_(drawn=True), rules=rules)
    page = words(client.get(board))
    assert "Round 3 of 3" in page
    assert "Prizes $15.00" in page
    table.write(game, round_(lowest="Bob Cat"))
    assert re.search(r"Ann 1 \+\$5.50 Bob 2 −\$0.50 Cat 3", words(client.get(board)))
    assert "Buy-in $5.00, prize $10.50." in words(client.get(f"{board}/sheet"))


def test_someone_who_left_is_offered_their_seat_again(client, table):
    game, board = board_of(table, round_(highest="Bob"), entry("leave", "Bob"), game="banking")
    assert "entries/new/join?player=Bob" in client.get(board).text
    join = f"{board}/entries/new/join"
    assert '<option value="Bob">' in client.get(join).text
    assert "Starting chips" not in words(client.get(f"{join}?player=Bob"))
    submit(client, join, version=table.state(game)["version"], player="Bob")
    assert "Bob comes back with 12 chips." in words(client.get(board))


def test_correcting_a_return_to_a_newcomer_leaves_the_leavers_rounds_alone(client, table):
    game, board = board_of(table, round_(lowest="Bob"), entry("leave", "Bob"), entry("join", "Bob"))
    version = table.state(game)["version"]
    review = words(submit(client, f"{board}/entries/3", 200, version=version, player="Dan"))
    assert "Dan joins after Cat" in review
    assert "really" not in review


def test_the_board_shows_the_prize_money_beside_a_pot(client, table):
    game, board = board_of(table, rules={"buy_in": 200, "token_value": 25})
    assert "Prizes $6.00" in words(client.get(board))
    table.write(game, round_(lowest="Bob"))
    assert "Pot $0.25 + $6.00" in words(client.get(board))
