from playwright.sync_api import expect

from scorekeeper.engine.rules.settings import as_data
from tests.cases import END, rules_of


def started_file(phone, table):
    phone.leave_by("Start the game")
    return table.file(phone.page.url.split("/")[-1])


def test_seats_dealer_and_stakes_can_be_changed(phone, table):
    phone.open(f"{table.page}/new/scat").type_names("Ann", "Bob", "Cat", "Dan", "Eve")
    phone.tap("Deals first: player 3", "Move player 3 up")
    expect(phone("#player-1")).to_have_value("Cat")
    phone.tap("Remove player 1")
    expect(phone("#player-0")).to_have_value("Cat")
    phone.fill("A token is worth", "25c")
    phone.choose("A losing knocker pays", "2 lives")
    phone.page.reload()
    file = started_file(phone, table)
    assert (file["players"], file["dealer"]) == (["Cat", "Bob", "Dan", "Eve"], "Cat")
    assert (file["rules"]["token_value"], file["rules"]["knocker_loses"]) == (25, 2)


def test_house_rules_show_only_what_applies(phone, table):
    phone.open(f"{table.page}/new/schwimmen").type_names("Ann", "Bob")
    phone.tap("House rules")
    phone.sees("Three of a kind counts: 30½", "#about-hands > summary")
    phone.tap("How is it won?", "What is a hand worth?")
    expect(phone("[name=fire]")).to_be_visible()
    expect(phone.page.get_by_label("A 31 scores")).to_be_hidden()
    phone.choose("Play for", "Points")
    phone.choose("Hands rank", "As in Brag")
    expect(phone.page.get_by_label("Lives each")).to_be_hidden()
    expect(phone("#about-ties")).to_be_hidden()
    phone.tap("Who scores what?")
    phone.tap(
        "Knock bonus: a winning knocker scores 4", "Traditional Brag: 3-3-3 and A-2-3 are best"
    )
    expect(phone.page.get_by_label("Highest knocker")).to_have_value("4")
    phone.tap("What is a hand worth?")
    expect(phone("#about-hands .answers > :visible").first).to_have_text("Hands rank: As in Brag")
    expect(phone("#about-hands .answers > :visible")).to_have_count(3)
    rules = started_file(phone, table)["rules"]
    assert (rules["deck"], rules["fire"], rules["knocker_points"]["highest"]) == (52, False, 4)
    assert (rules["best_three"], rules["ace_two_three"]) == ("threes", "highest")


def test_a_refused_form_keeps_what_was_typed(phone):
    phone.open("/new/scat").type_names("Ann", "Bob")
    phone.fill("A token is worth", "1,000")
    phone.tap("Start the game")
    phone.sees("could mean 1000 or 1.000", "#fault")
    expect(phone.page.get_by_label("A token is worth")).to_be_focused()
    expect(phone("#player-1")).to_have_value("Bob")


def test_another_kind_of_game_takes_three_taps_and_remembers_its_house_rules(phone, table):
    table.start(END, game="banking", rules={"chips": 50})
    last = table.start(END, players=["Cat", "Ann", "Dan"])
    phone.open(f"{table.page}/g/{last}").leave_by("Another game")
    phone.pick_game("Banking")
    file = started_file(phone, table)
    assert phone.taps == 3
    assert (file["players"], file["dealer"], file["rules"]["chips"]) == (
        ["Cat", "Ann", "Dan"],
        "Ann",
        50,
    )


def test_four_players_typed_with_commas_reach_the_board_in_two_taps(phone):
    phone.open("/").pick_game("Scat")
    expect(phone("#player-0")).to_be_focused()
    phone.page.keyboard.type("Ann, Bob,Mary Jo, Dan")
    phone.leave_by("Start the game")
    expect(phone(".name")).to_have_text(["Ann", "Bob", "Mary Jo", "Dan"])
    assert phone.taps == 2


def test_names_outlive_a_change_of_game_and_another_phones_write(phone, table):
    phone.open(f"{table.page}/new/scat").fill("Player 1", "Ann, Bob, Zed")
    phone.fill("Lives each", "5")
    table.start(END, players=["Kit", "Lou"])
    phone.page.reload()
    expect(phone.page.get_by_label("Lives each")).to_have_value("5")
    phone.leave_by("Back")
    phone.pick_game("Banking")
    assert started_file(phone, table)["players"] == ["Ann", "Bob", "Zed"]


def test_rules_that_differ_are_listed_and_reset_and_the_seat_limit_follows_the_deck(phone, table):
    table.start(END, game="schwimmen", rules={"scoring": "pot", "fire": False, "chips": 7})
    phone.open(f"{table.page}/new/schwimmen").sees("2 to 9 players")
    expect(phone("#differences li:visible")).to_have_text(["Chips each", "Play for"])
    phone.unfold()
    phone.choose("Play for", "Lives")
    expect(phone("[name=fire]")).to_be_checked()
    expect(phone("#differences")).to_be_hidden()
    phone.choose("Cards", "One pack")
    phone.sees("2 to 12 players")
    phone.tap("Reset")
    phone.fill("A token is worth", "0.25")
    expect(phone("#differences")).to_be_hidden()
    phone.fill("Lives each", "5")
    phone.tap("Reset")
    # A setting that is not on show plays no part, and is left as it was.
    expected = as_data(rules_of("schwimmen", token_value=25)) | {"chips": 7}
    assert started_file(phone, table)["rules"] == expected


def test_only_what_was_changed_comes_back_and_not_for_ever(phone, table):
    phone.open(f"{table.page}/new/scat").open(table.page)
    table.start(END, players=["Kit", "Lou"], rules={"token_value": 200})
    phone.open(f"{table.page}/new/scat").fill("Lives each", "5")
    expect(phone("#player-0")).to_have_value("Kit")
    table.start(END, players=["Ann", "Bob", "Cat"], rules={"token_value": 300})
    phone.page.reload()
    expect(phone("[name=lives]")).to_have_value("5")
    expect(phone("[name=token_value]")).to_have_value("3.00")
    expect(phone("#player-2")).to_have_value("Cat")
    expect(phone.control("Deals first: player 2")).to_be_checked()
    phone.context.add_init_script("const at = Date.now(); Date.now = () => at + 3_600_000")
    phone.page.reload()
    expect(phone("[name=lives]")).to_have_value("3")


def test_stakes_follow_the_currency(phones):
    phone = phones(locale="en-US").open("/new/west-lansing")
    phone.type_names("Ann", "Bob")
    phone.unfold()
    phone("[name=currency]").select_option("JPY")
    phone.page.reload()
    expect(phone("[name=token_value]")).to_have_value("100")
    expect(phone("[name=buy_in]")).to_have_attribute("placeholder", "Nothing, or 500")
    expect(phone("#differences")).to_be_hidden()
    phone.leave_by("Start the game")
    phone.save("Ann lost")
    phone.sees("¥100", "#page")
