import pytest
from playwright.sync_api import expect

from tests.cases import END, entry, round_


def test_a_television_is_paired_by_its_code_and_follows_every_game(phone, phones, table):
    first = table.start()
    television = phones(width=1920, height=1080).open("/tv")
    code = television("#code").inner_text()
    phone.open(f"{table.page}/share").leave_by("Show on a TV")
    phone.fill("The code that it shows", code.lower())
    phone.leave_by("Show it")
    television.sees("Ann deals first")
    assert table.key not in television.page.url + television.page.content()
    second = table.start(players=["Dan", "Eve"])
    expect(television(".boards h2")).to_have_text(
        ["Game 1 Scat · Round 1", "Game 2 Scat · Round 1"]
    )
    table.write(second, round_(lowest="Eve"))
    television.sees("Eve was lowest")
    table.write(first, END)
    television.sees("share the win")
    assert television.overflow() == [[0, 0]] * 3
    television.open("/tv").sees("Eve was lowest")
    television.leave_by("Show another table")
    expect(television("#code")).to_be_visible()


def test_every_seat_of_four_games_is_on_a_small_television(phones, table):
    for group in "ABCD":
        players = [f"{group} {seat}" for seat in range(8)]
        table.start(*[END] * (group == "D"), players=players)
    television = phones(width=960, height=540).open(f"{table.watch_page}/tv")
    assert television(".seat").count() == 32
    assert television.overflow() == [[0, 0]] * 5


@pytest.mark.parametrize(("width", "height"), [(960, 540), (1920, 1080)])
def test_with_two_games_on_a_result_is_whole_and_side_bets_show(phones, table, width, height):
    names = ["Margaret", "Christopher", "Grandma Jo", "Maximiliana", "Eve", "Bob"]
    bet = entry("bet", "Eve", taker="Bob", on="Eve", amount=100)
    tie = {"type": "round", "knocker": "Eve", "lowest": names[:4]}
    table.start(bet, tie, game="west-lansing", players=names, rules={"lives": 1})
    table.start(players=["Ann", "Cat"])
    television = phones(width=width, height=height).open(f"{table.watch_page}/tv")
    television.sees("Grandma Jo and Maximiliana are out.", ".line >> nth=0")
    television.sees("Eve bets $1.00 on themselves", ".bets")
    for part in television(".said p:not(.unseen), .bets, .seat").all():
        expect(part).to_be_in_viewport(ratio=0.99)


def test_a_result_is_asked_for_again_so_that_the_standings_can_follow_it(phones, table):
    table.start(round_(blitz="Ann"), END)
    television = phones(width=1280, height=720)
    television.page.clock.install()
    television.open(f"{table.watch_page}/tv").sees("Ann wins")
    with television.page.expect_response(
        lambda reply: reply.url.endswith("/tv") and reply.status == 200
    ):
        television.page.clock.run_for(31_000)
    television.open(f"{table.watch_page}/tv?standings").sees("Ann", ".standings-tv")
