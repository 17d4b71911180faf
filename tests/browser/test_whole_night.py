"""One night, from the first screen to nobody owing anything.

Scat, 1 life at 50c, five players. Fay joins after round 1 with 1 life. Everyone but Ann loses
twice, so Ann takes the five lives in the pot:  Ann +2.50, the other five -0.50.

Banking, 10 chips at 10c. Bob wins two pots of 6 and Cat one; each anted 3:
Bob +0.90, Cat +0.30, the other four -0.30.

Dan now pays Ann 0.80. Then it turns out that Dan, not Cat, won that third pot:
Banking becomes Bob +0.90, Dan +0.30, the other four -0.30.

West Lansing, 1 life at 1.00. Ann goes out first and bets 2.00 on Eve against Bob. Eve wins:
Eve +5.00, Ann -1.00 + 2.00, Bob -1.00 - 2.00, the other three -1.00.

        Scat   Banking  West Lansing  tonight   paid   balance
Ann    +2.50    -0.30      +1.00       +3.20   -0.80    +2.40
Bob    -0.50    +0.90      -3.00       -2.60            -2.60
Cat    -0.50    -0.30      -1.00       -1.80            -1.80
Dan    -0.50    +0.30      -1.00       -1.20   +0.80    -0.40
Eve    -0.50    -0.30      +5.00       +4.20            +4.20
Fay    -0.50    -0.30      -1.00       -1.80            -1.80

No smaller group of those balances adds up to zero, so it takes five payments.
"""

from playwright.sync_api import expect

TONIGHT_AND_BALANCE = {
    "Ann": ("+$3.20", "+$2.40"),
    "Bob": ("−$2.60", "−$2.60"),
    "Cat": ("−$1.80", "−$1.80"),
    "Dan": ("−$1.20", "−$0.40"),
    "Eve": ("+$4.20", "+$4.20"),
    "Fay": ("−$1.80", "−$1.80"),
}


def next_game(phone, name):
    phone.leave_by("Another game")
    phone.pick_game(name)


def test_a_whole_night_is_settled_to_zero(phone):
    phone.open("/").pick_game("Scat")
    phone.type_names("Ann", "Bob", "Cat", "Dan", "Eve")
    phone.fill("Lives each", "1")
    phone.fill("A token is worth", "50c")
    phone.leave_by("Start the game")
    phone.save("Bob lost")
    phone.leave_by("More")
    phone.leave_by("Someone joins")
    phone.fill("Name", "Fay")
    phone.sees("Fay joins after Eve with 1 life, for $0.50.")
    phone.leave_by("Save")
    phone.save("31", "Ann had 31")
    phone.save("31", "Ann had 31")
    phone.sees("Ann wins")

    next_game(phone, "Banking")
    phone.fill("A token is worth", "0,10")
    phone.leave_by("Start the game")
    for winner in ("Bob", "Bob", "Cat"):
        phone.save(f"{winner} won")
    phone.save("Finish and count chips")

    phone.leave_by("Money")
    phone.leave_by("Record another payment")
    phone.page.get_by_label("Who paid?").select_option("Dan")
    phone.page.get_by_label("To whom?").select_option("Ann")
    phone.fill("How much?", ".80")
    phone.leave_by("Record it")

    phone.leave_by("Sheet")
    phone.leave_by("Change round 3")
    phone.tap("Cat won", "Dan won", "See what would change")
    phone.sees("Dan won and takes 6 chips.", ".was-now")
    phone.sees("Payments already made stay.")
    phone.leave_by("Save the correction")
    expect(phone(".entries .badge")).to_have_text("corrected")

    phone.leave_by("Game")
    next_game(phone, "West Lansing Cut Throat")
    phone.fill("Lives each", "1")
    phone.leave_by("Start the game")
    phone.save("Ann knocked", "Ann lost")
    phone.leave_by("Side bet for Ann")
    phone.choose("On whom to win?", "Eve")
    phone.choose("Who takes the bet?", "Bob")
    phone.fill("Stake", "$2")
    phone.leave_by("Save")
    phone.sees("Ann bets $2.00 on Eve, against Bob.", ".bets")
    phone.save("31", "Eve had 31")
    phone.sees("Ann wins $2.00 from Bob.", ".bets")

    phone.leave_by("Money")
    for name, (tonight, balance) in TONIGHT_AND_BALANCE.items():
        row = phone(".balances li").filter(has_text=name)
        expect(row.locator("small")).to_contain_text(tonight)
        expect(row.locator(".amount")).to_have_text(balance)
    lines = phone(".plan li")
    expect(lines).to_have_count(5)
    planned = lines.all_inner_texts()

    phone.tap("Copy for chat")
    phone.control("Copied").wait_for()
    phone.leave_by("Record another payment")
    phone.page.get_by_label("How much?").evaluate(
        "field => { field.onpaste = (e) => { window.pasted = e.clipboardData.getData('text') } }"
    )
    phone.page.get_by_label("How much?").press("ControlOrMeta+v")
    assert "Eve +$4.20\n" in phone.page.evaluate("window.pasted")
    assert "Bob pays Eve $2.60\n" in phone.page.evaluate("window.pasted")
    phone.leave_by("Back")

    for place in (3, 0, 4, 1, 2):
        phone.tap(lines.nth(place).get_by_role("button"))
        expect(lines.nth(place)).to_contain_text(" paid ")
        planned[place] = lines.nth(place).inner_text()
        assert lines.all_inner_texts() == planned
    phone.sees("Everyone is square.")
    expect(phone(".balances .amount")).to_have_text(["$0.00"] * 6)
