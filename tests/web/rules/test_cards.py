"""A game's rules are the same by whichever way they are reached."""

import html
import re

import pytest

from tests.cases import round_
from tests.pages import submit, words

HOUSE = {"lives": 5, "knocker_loses": 2, "token_value": 25, "buy_in": 500, "prizes": [70, 30]}


def follow(client, page, label):
    address = re.search(rf'href="([^"]*)"[^>]*>(?:<[^>]*>)*\s*{re.escape(label)}', page.text)[1]
    return client.get(html.unescape(address))


def body(page):
    return re.search(r"<main.*</main>", re.sub(r'href="[^"]*"', "", page.text), re.DOTALL)[0]


@pytest.mark.parametrize(
    ("game", "rules"),
    [
        ("scat", HOUSE),
        ("no-elimination", {"points": {"lowest": 0}, "round_limit": 7, "tie_break": "high_card"}),
    ],
)
def test_the_calculator_leads_to_the_games_own_card(client, table, game, rules):
    submit(client, f"{table.page}/settings", name="Fridays", currency="EUR", county_word="afloat")
    board = f"{table.page}/g/{table.start(game=game, rules=rules)}"
    own = client.get(f"{board}/rules")
    by_hand = follow(client, follow(client, client.get(board), "Hand"), "The rules")
    assert "With your house rules" in words(by_hand)
    assert body(by_hand) == body(own)
    first_times = [follow(client, card, "Never played?") for card in (own, by_hand)]
    assert body(first_times[0]) == body(first_times[1])


def test_a_card_has_the_lives_the_knock_and_the_money_of_its_game(client, table):
    card = words(client.get(f"{table.page}/g/{table.start(rules=HOUSE)}/rules"))
    for line in (
        "Everyone starts with 5 lives.",
        "Each life is worth $0.25.",
        "70% for 1st place and 30% for 2nd place",
        "Ann knocked, was lowest and loses 2 lives.",
    ):
        assert line in card


@pytest.mark.parametrize(
    ("game", "line"),
    [
        ("scat", "Show a 31 the moment you hold it: the round ends there."),
        ("scat", "A 31 costs everyone else a life."),
        ("thirty-one", "A 31 made in play counts as a knock."),
        ("schwimmen", "Three of a kind counts 30½"),
        ("schwimmen", "Three aces are fire: they count 32"),
        ("hose-abe", "With three aces, call “Füür im Dach”."),
        ("switch", "Two spare hands lie in the middle, one face up and one face down."),
        ("banking", "a widow face down in the middle"),
    ],
)
def test_a_first_timer_is_told_what_is_special_about_the_game(client, game, line):
    assert line in words(client.get(f"/rules/{game}/first-time"))


@pytest.mark.parametrize(
    ("page", "line"),
    [
        ("scat?", "König, Ober und Unter"),
        ("hose-abe?", "König, Ober und Under"),
        ("stop-the-bus?game=stop-the-bus&rule=ace_two_three=highest&", "über A-K-O"),
        ("scat?game=scat&rule=deck=104&", "A♠ A♠ 10♠ ist 22"),
    ],
)
def test_a_card_names_the_cards_of_the_pack_that_is_shown(client, page, line):
    client.set_cookie("suits", "german")
    card = words(client.get(f"/rules/{page}", headers={"Accept-Language": "de"}))
    assert line in card
    assert not re.search("Dame|Bube", card)


@pytest.mark.parametrize("language", ["en", "de", "nl"])
def test_hose_abe_has_one_name_for_a_31(client, table, language):
    board = f"{table.page}/g/{table.start(round_(blitz='Ann', lowest='Bob'), game='hose-abe')}"
    pages = ("/rules/hose-abe", "/rules/hose-abe/first-time", "/hand?game=hose-abe&cards=AH+KH+QH")
    for page in (*pages, board, f"{board}/sheet"):
        text = words(client.get(page, headers={"Accept-Language": language}))
        assert re.search("[“„]Hose abe", text)
        assert not re.search("blitz|schnauz|verbied", text, re.IGNORECASE)
