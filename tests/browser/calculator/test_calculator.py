from collections import Counter

import pytest
from playwright.sync_api import expect


def pick_game(phone, game):
    phone.tap("Game and rules")
    phone("#game").select_option(game)
    phone.tap("Done")


def test_one_tap_a_card_and_any_card_can_be_changed(phone):
    phone.open("/").leave_by("Check a hand")
    phone.cards("AH QH")
    expect(phone.control("queen of hearts")).to_be_disabled()
    phone.cards("10S")
    assert phone.taps == 1 + 3
    expect(phone("#value")).to_have_text("21")
    phone.sees("Hearts: ace 11 + queen 10")
    phone.tap("Odds, and other games")
    phone.sees("One unseen card makes 31: 6% (3 of 49)")
    phone.sees("High card in Stop the Bus")
    phone.tap("Change ten of spades, not counted")
    before = phone.taps
    phone.cards("KH")
    assert phone.taps - before == 1
    expect(phone("#value")).to_have_text("31")
    phone.page.reload()
    expect(phone("#value")).to_have_text("31")


def test_a_widow_gives_the_best_swap_and_hands_can_be_compared(phone):
    phone.open("/hand?game=thirty-one&cards=AH+QH+10S").tap("Add a widow")
    phone.cards("8D KC 6H")
    phone.sees("Swap 10♠ for 6♥ to make 27.")
    phone.tap("Compare")
    phone.sees("Hand 2")
    phone.cards("9C 8C 7C")
    phone.sees("Hand 2 wins with 24, over 21.")
    pick_game(phone, "stop-the-bus")
    phone.sees("Any running flush beats any high card.")


def test_cards_can_be_typed_and_a_fault_is_named(phone):
    phone.open("/hand").tap("Type the cards")
    phone("#typed-0").fill("ace of hearts, AH, 2c")
    phone.tap("Score it")
    phone.sees("A♥ (AH) is there twice")
    phone("#typed-0").fill("♥A ♥K ♥10")
    phone("#typed-0").press("Enter")
    expect(phone("#value")).to_have_text("31")


def test_from_a_board_it_has_the_house_rules_and_its_address_has_no_key(phones, table):
    game = table.start(rules={"three_of_a_kind": 30.5})
    phone = phones().open(f"{table.page}/g/{game}")
    phone.leave_by("Hand")
    phone.cards("7H 7S 7D")
    expect(phone("#value")).to_have_text("30½")
    assert table.key not in phone.page.url

    friend = phones().open(phone.page.url)
    expect(friend("#value")).to_have_text("30½")
    assert table.key not in friend.page.content()
    phone.leave_by("Game")
    assert phone.page.url.endswith(f"{table.page}/g/{game}")


def test_an_old_value_is_never_left_under_new_cards(phone):
    phone.open("/hand?cards=AH+QH+10S").context.set_offline(True)
    phone.tap("Change ace of hearts")
    phone.cards("2C")
    expect(phone("#value")).to_be_hidden()
    phone.context.set_offline(False)
    expect(phone("#value")).to_have_text("10")
    expect(phone("#value")).to_be_visible()


def test_another_game_keeps_the_cards_even_if_one_is_refused_or_missing(phone):
    pick_game(phone.open("/hand?cards=AH+KH"), "switch")
    phone.page.wait_for_url("**game=switch*")
    phone.cards("2C")
    expect(phone("#value")).to_have_text("21")
    pick_game(phone, "schwimmen")
    phone.sees("2♣ (2C) is not in a 32-card deck")
    phone.tap("Change 2♣")
    phone.cards("7H")
    expect(phone("#value")).to_have_text("28")


def test_a_change_of_game_made_out_of_reach_is_answered_later(phone):
    phone.open("/hand?cards=AH+KH+10S").context.set_offline(True)
    pick_game(phone, "stop-the-bus")
    expect(phone("#value")).to_be_hidden()
    phone.context.set_offline(False)
    expect(phone("#value")).to_have_text("High card")


@pytest.mark.parametrize("scripted", [True, False])
def test_a_guest_switches_a_rule_and_it_holds_for_the_next_hand(phones, scripted):
    phone = phones(java_script_enabled=scripted).open("/hand?cards=7H+7S+7D")
    expect(phone("#value")).to_have_text("7")
    phone.tap("Game and rules")
    phone.page.get_by_label("Three of a kind counts").select_option("30½")
    phone.tap("Done")
    expect(phone("#value")).to_have_text("30½")
    phone.tap("Next hand")
    phone.page.wait_for_url("**/hand?game=scat&rule=three_of_a_kind%3D30.5&players=4")
    phone.sees("Tap your three cards.")


@pytest.mark.parametrize("size", [(390, 664), (664, 390), (320, 568)])
def test_a_swaps_answer_is_never_behind_the_pad(phones, table, size):
    phone = phones(width=size[0], height=size[1]).open(f"{table.page}/g/{table.start()}")
    phone.leave_by("Hand")
    phone.cards("AH QH 10S")
    expect(phone("#value")).to_have_text("21")
    phone.tap("Add a widow")
    for card, total in (("6H", 27), ("7H", 28), ("KH", 31)):
        phone.cards(card)
        phone.sees(f"to make {total}", "#advice")
        expect(phone("#advice")).to_be_in_viewport(ratio=0.95)


def test_the_pad_can_be_put_away_after_a_widow_of_one_card(phone):
    phone.open("/hand?cards=AH+QH+10S").tap("Add a widow")
    phone.cards("6H")
    phone.tap("No more cards")
    expect(phone("#pads")).to_be_hidden()
    expect(phone.control("Next hand")).to_be_in_viewport(ratio=1)
    phone.sees("Swap 10♠ for 6♥ to make 27.")


@pytest.mark.parametrize("game", ["scat", "hose-abe", "schwimmen"])
def test_no_row_of_the_pad_has_one_stranded_card(phone, game):
    tops = "(keys) => keys.map((key) => key.offsetTop)"
    phone.open(f"/hand?game={game}")
    for size in [*((width, 664) for width in range(320, 700, 20)), (568, 320), (664, 390)]:
        phone.resize(*size)
        rows = Counter(phone("[data-card]").evaluate_all(tops))
        assert min(rows.values()) >= 4, size
