"""Two taps on one spot. Each is a first click to the browser, as every tap is on an iPhone."""

import pytest
from playwright.sync_api import expect

from tests.cases import END, round_

# The page's own clock, stopped, so that a slow machine cannot stretch the gap between two taps.
STOPPED_CLOCK = """{
    const gap = () => Number(sessionStorage.getItem("gap"));
    Date.now = () => 1_800_000_000_000 + gap();
}"""
# Only a click that the guard lets through gets as far as the body.
WATCH_CLICKS = """() => {
    sessionStorage.setItem("gap", 450);
    window.clicked = [];
    document.body.addEventListener("click", ({ target }) => {
        const control = target.closest("a, button, summary, input, label");
        if (control) clicked.push(control.outerHTML);
    }, true);
}"""


@pytest.fixture
def phone(phones):
    phone = phones()
    phone.context.add_init_script(STOPPED_CLOCK)
    return phone


def double_tap(phone, name, until):
    """The second tap comes 450 ms after the first, and once `until` shows."""
    box = phone.control(name).bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    phone.page.mouse.click(*spot)
    phone.sees(until, "body")
    phone.page.wait_for_load_state()
    phone.page.evaluate(WATCH_CLICKS)
    phone.page.mouse.click(spot[0] + 6, spot[1] - 4)
    assert phone.page.evaluate("clicked") == []


@pytest.mark.parametrize(("name", "until"), [("Bob lost", "Bob was lowest"), ("Undo", "Undone")])
def test_on_the_board_it_writes_once(phone, table, name, until):
    game = table.start(round_(lowest="Ann"), round_(lowest="Cat"))
    double_tap(phone.open(f"{table.page}/g/{game}"), name, until)
    assert table.state(game)["version"] == 3


def test_a_knock_is_not_taken_back(phone, table):
    double_tap(phone.open(f"{table.page}/g/{table.start()}"), "Ann knocked", "Ann")
    expect(phone.control("Ann knocked")).to_have_attribute("aria-pressed", "true")


def test_paid_is_not_undone(phone, table):
    table.start(round_(lowest="Ann"), END, players=["Ann", "Bob"], rules={"token_value": 500})
    double_tap(phone.open(f"{table.page}/money"), "Paid: Ann to Bob", "Ann paid Bob")
    assert table.books()["payments"] == []


def test_remove_this_does_not_skip_its_review(phone, table):
    game = table.start({"type": "join", "player": "Dan"}, round_(lowest="Dan"))
    double_tap(
        phone.open(f"{table.page}/g/{game}/entries/1"), "Remove this", "Nothing is saved yet"
    )
    assert table.state(game)["version"] == 2


def test_start_the_game_lands_on_the_board(phone):
    phone.open("/new/scat").type_names("Ann", "Bob")
    double_tap(phone, "Start the game", "Ann deals first")
