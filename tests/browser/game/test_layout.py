"""How the board fits its screen, and how it feels."""

import pytest
from playwright.sync_api import expect

from tests.cases import END, entry, round_
from tests.serving import Table
from tests.tour import SIX

SEVEN = [*SIX, "Christopher"]
LOSS = round_(knocker="Ann", lowest="Bob")
ROUNDS = {
    "scat": LOSS,
    "schwimmen": LOSS,
    "west-lansing": LOSS,
    "thirty-one": round_(highest="Bob"),
    "no-elimination": round_(highest="Ann", lowest="Bob"),
}


@pytest.mark.parametrize("language", ["en", "de", "nl"])
def test_seven_players_fit_at_the_larger_text_size(phones, server, language):
    phone, scrolled = phones(locale=language).open("/rules?text=large"), {}
    for game, played in ROUNDS.items():
        table = Table(server.send)
        game_id = table.start(game=game, players=SEVEN, rules={"token_value": 25})
        for rounds in (0, 1):
            phone.open(f"{table.page}/g/{game_id}")
            expect(phone("html")).to_have_class("large-text scripted")
            if (overflow := phone.overflow()) != [[0, 0], [0, 0]]:
                scrolled[game, rounds] = overflow
            table.write(game_id, played)
    assert scrolled == {}


@pytest.mark.parametrize("height", [560, 690])
def test_a_low_tablet_uses_its_width(phones, table, height):
    game = table.start(players=SEVEN)
    tablet = phones(width=1024, height=height).open(f"{table.page}/g/{game}")
    assert tablet(".seats").bounding_box()["width"] > 950
    assert tablet.overflow() == [[0, 0], [0, 0]]


def test_undo_stays_under_the_finger_while_redo_comes_and_goes(phones, table):
    phone = phones(locale="de").open(f"{table.page}/g/{table.start(LOSS, LOSS)}")
    place = phone.control("Rückgängig").bounding_box()
    for name in ("Rückgängig", "Rückgängig", "Wiederholen", "Wiederholen"):
        phone.save(name)
        assert phone.control("Rückgängig").bounding_box() == place


def test_a_tap_is_felt_and_a_recorded_round_more_so(phone, table):
    phone.open(f"{table.page}/g/{table.start()}")
    phone.page.evaluate("() => { window.felt = []; navigator.vibrate = (how) => felt.push(how) }")
    phone.tap("Ann knocked")
    assert phone.page.evaluate("felt") == [12]
    phone.save("Bob lost")
    assert phone.page.evaluate("felt.at(-1)") == [12, 50, 24]


def test_the_win_is_a_podium_that_anyone_can_share(phones, table):
    game = table.start(LOSS, entry("penalty", "Cat", amount=2), END)
    for page in (table.page, table.watch_page):
        phone = phones().open(f"{page}/g/{game}")
        expect(phone(".podium-steps bdi")).to_have_text(["Ann", "Bob", "Cat"])
        with phone.page.expect_download() as download:
            phone.tap("Share")
        assert download.value.path().read_bytes().startswith(b"\x89PNG")
