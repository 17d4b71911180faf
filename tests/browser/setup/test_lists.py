"""Lists of names, typed or pasted into set-up."""

from playwright.sync_api import expect

PASTE = """(field, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", text);
    field.focus();
    field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""


def expect_seats(phone, *names):
    for seat, name in enumerate([*names, ""]):
        expect(phone(f"#player-{seat}")).to_have_value(name)


def test_a_list_pasted_between_filled_rows_takes_a_row_for_each_name(phone):
    phone.open("/new/scat").type_names("Ann", "Bob", "Zed")
    phone.fill("Player 2", "")
    phone("#player-1").evaluate(PASTE, "1. Mary Jo\r\n2. Cat and Dan\r\n")
    expect_seats(phone, "Ann", "Mary Jo", "Cat", "Dan", "Zed")
    expect(phone("#player-5")).to_be_focused()


def test_a_comma_in_any_row_goes_on_to_a_new_one_and_and_parts_the_last_two(phone):
    phone.open("/new/scat").type_names("Ann", "Zed")
    phone("#player-0").press("End")
    phone.page.keyboard.type(", Bob and Cat\n")
    expect_seats(phone, "Ann", "Bob", "Cat", "Zed")


def test_the_blank_row_after_a_comma_has_nobody_to_remove(phone):
    phone.open("/new/scat").fill("Player 1", "Ann, Bob,")
    phone.page.keyboard.type(" ")
    expect(phone("#remove-2")).to_be_hidden()
    phone("#remove-2").dispatch_event("click")
    expect_seats(phone, "Ann", "Bob")


def test_a_list_too_long_for_a_game_keeps_everyone_and_can_be_a_tournament(phone):
    names = [f"Player {letter}" for letter in "ABCDEFGHIJKLMNOPQRSTUVW"]
    phone.open("/new/schwimmen")("#player-0").evaluate(PASTE, "\n".join(names))
    phone.sees("That is 23 players, and one game seats 9.", "#crowd")
    phone.tap("Remove player 1")
    phone.page.reload()
    expect(phone("#player-11")).to_have_value(names[12])
    expect(phone("[name=unseated]")).to_have_value("\n".join(names[13:]))
    phone.leave_by("Make it a tournament")
    expect(phone("[name=entrants]")).to_have_value("\n".join(names[1:]))
