"""Safari's engine over plain http. Unlike Playwright's Chromium, it keeps pages for Back."""

import pytest
from selenium.webdriver import Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select

from tests.browser.engines.evening import play_an_evening
from tests.cases import END, columns, entry, round_
from tests.phone.browsers import WebKit, screen


@pytest.fixture(scope="module")
def driver(wifi, tmp_path_factory):
    with screen() as display:
        proxy = {"http_proxy": f"http://127.0.0.1:{wifi.port}", "no_proxy": "127.0.0.1"}
        browser = WebKit(tmp_path_factory.mktemp("webkit"), DISPLAY=display, **proxy)
        browser.start()
        yield browser.driver
        browser.kill()


def ann_owes_bob_five(table):
    return table.start(
        round_(lowest="Ann"), END, players=["Ann", "Bob"], rules={"token_value": 500}
    )


def owed(table):
    return [line["amount"] for line in table.books()["payments"]]


def test_an_evening_is_played_and_settled(phone):
    play_an_evening(phone)


@pytest.mark.parametrize(("name", "until"), [("Bob lost", "Bob was lowest"), ("Undo", "Undone")])
def test_a_double_tap_on_the_board_writes_once(phone, table, name, until):
    game = table.start(round_(lowest="Ann"), round_(lowest="Cat"))
    phone.open(f"{table.page}/g/{game}").tap(name)
    phone.sees(until)
    phone.tap_again()
    assert table.state(game)["version"] == 3


def test_a_double_tap_on_paid_is_not_an_undo(phone, table):
    ann_owes_bob_five(table)
    phone.open(f"{table.page}/money").tap("Paid: Ann to Bob")
    phone.sees("Ann paid Bob")
    phone.tap_again()
    assert owed(table) == []


def test_a_double_tap_does_not_land_on_the_next_screen(phone, table):
    game = table.start(entry("join", "Dan"), round_(lowest="Dan"))
    phone.open(f"{table.page}/g/{game}/entries/1").tap("Remove this")
    phone.sees("Nothing is saved yet")
    phone.tap_again()
    assert table.state(game)["version"] == 2
    phone.open(f"{table.page}/new/scat").fill("Player 1", "Eve, Fay")
    phone.leave_by("Start the game")
    phone.tap_again()
    phone.sees("Round 1")


def test_the_same_payment_after_back_is_a_second_payment(phone, table):
    ann_owes_bob_five(table)
    phone.open(f"{table.page}/money/pay?from=Ann&to=Bob").fill("How much?", "2")
    phone.leave_by("Record it")
    phone.back()
    phone.fill("How much?", "2")
    phone.leave_by("Record it")
    assert owed(table) == [100]


def test_a_board_still_follows_after_rematch_and_back(phone, table):
    game = ann_owes_bob_five(table)
    phone.open(f"{table.page}/g/{game}").leave_by("Rematch")
    phone.back()
    phone.control("Go to the game in play")
    table.write(game, entry("undo"))
    phone.control("Bob lost")


def test_marks_and_hands_come_back_with_their_verdict(phone, table):
    game = table.start()
    phone.open(f"{table.page}/g/{game}").tap("Cat knocked")
    phone.leave_by("Showdown")
    phone.tap("25", "9", "20")
    phone.sees("Bob was lowest", "#verdict")
    phone.leave_by("Rules")
    phone.back()
    assert [phone.value(name) for name in ("Ann", "Bob", "Cat")] == ["25", "9", "20"]
    phone.sees("Bob was lowest", "#verdict")
    phone.back()
    phone.save("Ann lost")
    assert table.file(game)["log"] == [round_(knocker="Cat", lowest="Ann")]


def test_a_payment_whose_reply_was_lost_is_found_and_not_doubled(phone, wifi, table):
    ann_owes_bob_five(table)
    phone.open(f"{table.page}/money/pay?from=Ann&to=Bob").fill("How much?", "2")
    wifi.loses_replies = True
    phone.tap("Record it")
    phone.sees("Waiting to be saved", "#queue")
    phone.tap("Record it")
    wifi.loses_replies = False
    phone.sees("$2.00 paid so far")
    assert owed(table) == [300]


def test_a_keeper_gets_the_link_whose_reply_was_lost(phone, wifi, table):
    phone.open(f"{table.page}/share").tap("Replace a link")
    wifi.loses_replies = True
    phone.tap("Replace the keeper link")
    phone.sees("Waiting to be saved", "#queue")
    wifi.loses_replies = False
    phone.sees("The keeper link is new")


def test_a_late_reply_keeps_what_was_typed_meanwhile(phone, wifi):
    wifi.passes_forms.clear()
    phone.open("/new/scat").tap("Start the game")
    phone.fill("Player 1", "Ann")
    wifi.passes_forms.set()
    phone.sees("needs 2 to 12")
    assert phone.value("Player 1") == "Ann"


def test_taps_outlive_another_phones_write(phone, table):
    game = table.start()
    phone.open(f"{table.page}/g/{game}").tap("Ann knocked")
    table.write(game, entry("dealer", "Cat"))
    phone.sees("Cat deals", ".prompt")
    phone.save("Bob lost")
    assert table.file(game)["log"][1] == round_(knocker="Ann", lowest="Bob")


def test_two_who_sit_out_in_turn_both_stay_out(phone, table):
    game = table.start(game="thirty-one", players=["Ann", "Bob", "Cy", "Di"])
    for name in ("Bob", "Cy"):
        phone.open(f"{table.page}/g/{game}/away").tap(name)
        phone.leave_by("Save")
    phone.save("Ann won")
    assert columns(table.state(game))["score"] == [22, 20, 20, 18]


def test_the_wake_lock_is_asked_for_during_a_tap(phone, table):
    phone.open(f"{table.page}/g/{table.start()}").run(
        """const request = async () => (window.granted = navigator.userActivation.isActive);
        Object.defineProperty(navigator, "wakeLock", { value: { request } })"""
    )
    phone.tap("Ann knocked")
    assert phone.run("return window.granted") is True


def test_the_calculator_draws_its_suits_and_switches_a_rule(phone):
    loaded = "return [...document.fonts].some((font) => font.status === 'loaded')"
    phone.open("/hand").tap("seven of hearts", "seven of spades", "seven of diamonds")
    phone.sees("7", "#value")
    phone.until(lambda: phone.run(loaded), "the suits' font")
    phone.tap("Game and rules")
    Select(phone.driver.find_element(By.ID, "switch-three_of_a_kind")).select_by_visible_text("30½")
    phone.sees("30½", "#value")
    phone.tap("Done", "Next hand")
    phone.sees("Tap your three cards.")


def test_a_typed_list_is_split_and_a_night_is_drawn(phone, table):
    ann_owes_bob_five(table)
    phone.open(f"{table.page}/new/scat").fill("Player 3", f"Cat, Dan and Eve{Keys.ENTER}")
    phone.until(lambda: phone.value("Player 5") == "Eve", "a row for Eve")
    # As on an iPhone's home screen, where the picture is shown and not downloaded.
    phone.open(f"{table.page}/money").run("navigator.standalone = true")
    phone.tap("Share tonight as a picture")
    drawn = "return document.querySelector('dialog img')?.naturalWidth"
    assert phone.until(lambda: phone.run(drawn), "the picture") == 1080
