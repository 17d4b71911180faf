"""Phones on their sides, tablets, large text and long names."""

import pytest
from playwright.sync_api import expect

from tests import tour
from tests.cases import END, entry, round_
from tests.serving import Table

ALIKE = ["Christopher Adams", "Christopher Baker", "Cat", "Dan"]
# The letters of each name that can be seen, whatever is cut off or hidden behind an ellipsis.
SEEN = """(names) => names.map((name) => {
    const range = document.createRange();
    const walker = document.createTreeWalker(name, NodeFilter.SHOW_TEXT);
    let seen = "";
    while (walker.nextNode()) {
        const node = walker.currentNode;
        const box = node.parentElement.getBoundingClientRect();
        const cut = node.parentElement.scrollWidth > node.parentElement.clientWidth ? 16 : -1;
        [...node.data].forEach((letter, place) => {
            range.setStart(node, place);
            range.setEnd(node, place + 1);
            if (range.getBoundingClientRect().right <= box.right - cut) seen += letter;
        });
    }
    return seen;
})"""


def with_text_at(phone, pixels):
    devtools = phone.context.new_cdp_session(phone.page)
    devtools.send("Page.setFontSizes", {"fontSizes": {"standard": pixels}})
    return phone


@pytest.mark.parametrize("height", [390, 340])
def test_on_its_side_a_phone_shows_every_seat_and_every_key(phones, table, height):
    phone = phones(width=844, height=height)
    for players in (tour.SIX[:4], tour.AWKWARD):
        table = Table(table.send)
        phone.open(
            f"{table.page}/g/{table.start(players=players, game='schwimmen', rules={'deck': 52})}"
        )
        assert phone.overflow() == [[0, 0], [0, 0]]
        expect(phone.control("More")).to_be_in_viewport(ratio=1)
    phone.leave_by("Showdown")
    phone.tap("Cards")
    expect(phone.control("Save")).to_be_in_viewport(ratio=1)
    phone.leave_by("Hand")
    for key in phone("#cardpad button").all():
        expect(key).to_be_in_viewport(ratio=1)


def test_on_a_tablet_the_seats_face_their_players_until_turned_back(phones, table):
    tablet = phones(width=820, height=1100, has_touch=True, is_mobile=True)
    turns = "(seats) => seats.map((seat) => parseInt(getComputedStyle(seat).rotate) || 0)"
    tablet.open(f"{table.page}/g/{table.start(players=tour.SIX[:4])}").save(
        "Cat knocked", "Bob lost"
    )
    assert tablet(".seat").evaluate_all(turns) == [0, 90, 180, 270]
    tablet.tap("Face the players")
    tablet.page.reload()
    assert tablet(".seat").evaluate_all(turns) == [0] * 4


def test_on_its_side_a_phone_shows_the_advice_and_everyone_who_might_go_home(phones, table):
    phone = phones(width=844, height=340).open("/hand?cards=9C+8C+7C")
    for part in ("#value", "#knock summary"):
        expect(phone(part)).to_be_in_viewport(ratio=1)
    phone.open(f"{table.page}/g/{table.start(END, players=tour.SIX)}").tap("Going home")
    expect(phone("#going .card")).to_be_in_viewport(ratio=1)
    expect(phone("#going button").last).to_be_in_viewport(ratio=1)


def test_on_its_side_a_small_phone_keeps_room_for_the_names(phones, table):
    game = table.start(players=tour.SIX, game="no-elimination")
    phone = phones(width=667, height=331).open(f"{table.page}/g/{game}")
    assert phone(".name bdi").evaluate_all(SEEN) == tour.SIX


def test_on_a_tablet_bets_and_other_games_leave_every_button_free(phones, table):
    covered = """(buttons) => buttons.filter((button) => {
        const { x, y, width, height } = button.getBoundingClientRect();
        return document.elementFromPoint(x + width / 2, y + height / 2) !== button;
    }).map((button) => button.ariaLabel)"""
    for pair in ("AB", "CD", "EF"):
        table.start(players=list(pair))
    bets = [entry("bet", "Ann", taker="Bob", on="Cat", amount=100)] * 4
    game = table.start(*bets, game="west-lansing", players=tour.SIX)
    tablet = phones(width=1024, height=768, has_touch=True, is_mobile=True)
    tablet.open(f"{table.page}/g/{game}")
    expect(tablet("#facing")).to_have_attribute("aria-pressed", "true")
    assert tablet(".seat button:visible, #undo").evaluate_all(covered) == []


@pytest.mark.parametrize(("width", "text"), [(320, 16), (390, 32)])
def test_names_that_begin_alike_stay_apart(phones, table, width, text):
    table.start(round_(blitz="Cat"), END, players=ALIKE, rules={"token_value": 2500})
    game = table.start(round_(lowest="Cat"), players=ALIKE, game="schwimmen")
    phone = with_text_at(phones(width=width), text)
    for page in (f"/g/{game}", f"/g/{game}/sheet", f"/g/{game}/hands", "/money", ""):
        phone.open(table.page + page)
        seen = phone("bdi:visible").filter(has_text="Christopher").evaluate_all(SEEN)
        assert len(seen) > 1, page
        assert [name for name in seen if "Ad" not in name and "Ba" not in name] == [], page


@pytest.mark.parametrize(("width", "text"), [(320, 16), (360, 16), (390, 32)])
def test_names_that_begin_alike_stay_apart_in_set_up(phones, table, width, text):
    # A field's letters have no boxes to measure, so the cut name is tried in it.
    spare = """(field) => {
        field.value = "Christopher Ad…";
        return field.clientWidth - field.scrollWidth;
    }"""
    game = table.start(END, players=ALIKE)
    phone = with_text_at(phones(width=width), text)
    for page in ("/new/scat", f"/g/{game}/setup"):
        assert phone.open(table.page + page)("#player-0").evaluate(spare) == 0, page


def test_at_twice_the_text_size_nothing_spills_or_scrolls_sideways(phone, server):
    spilt = """() => [...document.querySelectorAll('button, .button, .toggle > span, .tabs a')]
        .filter((one) => one.offsetParent && one.scrollWidth > one.clientWidth + 1)
        .map((one) => one.textContent.trim())"""
    faults = {}
    with_text_at(phone, 32)
    screens = tour.played_screens(server.send, "", tour.SIX) | tour.open_screens(server.host_path)
    for name, path in screens.items():
        phone.open(path).unfold()
        faults[name] = phone.page.evaluate(spilt) + [x for x, _ in phone.overflow() if x]
    assert {name: found for name, found in faults.items() if found} == {}


def test_larger_text_is_remembered_on_that_phone_alone(phones):
    size = "getComputedStyle(document.body).fontSize"
    phone = phones().open("/rules")
    phone.leave_by("Larger text")
    assert phone.open("/hand").page.evaluate(size) == "19px"
    assert phones().open("/hand").page.evaluate(size) == "16px"
    phone.open("/rules").leave_by("Smaller text")
    assert phone.page.evaluate(size) == "16px"
