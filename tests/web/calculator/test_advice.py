"""“Should I knock?” on the calculator's page, and a table's switch for it."""

import html
import re

import pytest

from tests.cases import entry
from tests.pages import submit, words
from tests.serving import Table

ASKED = "Should I knock?"


def hand_from(client, page):
    address = html.unescape(re.search(r'href="(/hand\?[^"]*)"', client.get(page).text)[1])
    return client.get(f"{address}&cards=9C+8C+7C")


def test_the_chance_is_given_early_midway_and_late(client):
    page = words(client.get("/hand?cards=9C+8C+7C&players=2"))
    early, midway, late = map(int, re.findall(r"turns? (\d+)% (?:Wait|Knock)", page))
    assert early < 40 < midway < 65 < late
    assert f"Knock after 3 turns and you are lowest {midway}% of the time" in page


def test_a_pot_is_about_being_highest(client):
    assert "being highest" in words(client.get("/hand?cards=9C+8C+7C&game=thirty-one"))


@pytest.mark.parametrize("query", ["cards=9C+8C+7C&game=banking", "cards=9C+8C", "cards=AH+KH+QH"])
def test_there_is_no_advice_without_a_choice_to_make(client, query):
    assert ASKED not in words(client.get(f"/hand?{query}"))


def test_from_a_game_it_knows_who_is_still_in(client, table):
    game = table.start(entry("leave", "Cat"))
    assert '<option value="2" selected>' in hand_from(client, f"{table.page}/g/{game}").text


def test_whoever_sits_out_is_not_counted(client, table):
    game = table.start()
    table.write(game, entry("away", players=["Cat"]))
    assert '<option value="2" selected>' in hand_from(client, f"{table.page}/g/{game}").text


def test_a_table_can_switch_advice_off_and_its_export_remembers(client, send, table):
    board = f"{table.page}/g/{table.start()}"
    assert ASKED in words(hand_from(client, board))
    assert table.export()["table"]["advice"] is True
    for switch in ({"advice": "off"}, {}):
        submit(client, f"{table.page}/settings", name="Fridays", currency="USD", **switch)
        off = hand_from(client, board)
        assert ASKED not in words(off)
        assert 'name="advice" value="off"' in off.text
    copy = Table(send, keys=table.call("POST", "/api/v1/imports", table.export(), 201))
    assert copy.export()["table"]["advice"] is False
    assert ASKED not in words(hand_from(client, copy.page))


def test_a_useless_widow_of_your_own_is_the_reason_to_knock(client):
    address = "/hand?cards=KH+QH+JH&game=thirty-one"
    assert "Your widow never changes: add it" in words(client.get(address))
    page = words(client.get(f"{address}&widow=2C+3C+4S"))
    assert "no swap improves this hand" in page
    assert "Your widow has nothing more for you, so waiting only helps the others." in page
    assert re.findall(r"% (Wait|Knock)", page) == ["Knock"] * 3


def test_it_says_when_the_tables_points_never_reward_a_knock(client):
    address, never = "/hand?cards=KH+QH+JH&game=no-elimination", "a knock does not pay"
    assert never in words(client.get(address))
    with_bonus = words(client.get(f"{address}&rule=knocker_points.highest=4"))
    assert never not in with_bonus
    assert "waiting would do no better" in with_bonus


def test_a_knock_that_cannot_win_is_not_recommended(client):
    address = "/hand?game=thirty-one&cards=9H+2C+3D"
    page = words(client.get(f"{address}&widow=2S+3S+4D"))
    assert f"{ASKED} It makes no difference" in page
    assert re.findall(r"% (Wait|Knock|Either)", page) == ["Either"] * 3
    page = words(client.get(address))
    assert f"{ASKED} No " in page
    assert re.findall(r"% (Wait|Knock|Either)", page) == ["Wait", "Wait", "Either"]
