"""Rules that change what a screen asks for."""

from playwright.sync_api import expect


def test_the_showdown_turns_to_the_cards_of_those_who_tie(phone, table):
    game = table.start(rules={"tie_break": "high_card"})
    phone.open(f"{table.page}/g/{game}").leave_by("Showdown")
    phone.tap("26", "30", "26")
    phone.sees("enter those of Ann and Cat", "#verdict")
    phone.cards("KH QH 6H")
    phone.sees("enter those of Cat", "#verdict")
    phone.cards("QS 9S 7S")
    phone.sees("Cat was lowest and loses 1 life", "#verdict")
    phone.leave_by("Save")
    assert [player["score"] for player in table.state(game)["players"]] == [3, 3, 2]


def test_set_up_asks_for_prizes_once_there_is_a_buy_in_and_the_game_pays_them(phone, table):
    phone.open(f"{table.page}/new/scat").type_names("Ann", "Bob", "Cat")
    expect(phone("[name=prizes]")).to_be_hidden()
    phone.fill("Buy-in, each", "$5")
    phone.fill("Prizes by place, in percent", "70/30")
    phone.tap("House rules", "How is it won?")
    phone.fill("Rounds to play", "1")
    phone.leave_by("Start the game")
    phone.sees("Round 1 of 1", "header")
    phone.save("Tie", "Bob lost", "Cat lost")
    expect(phone(".podium small")).to_have_text(["+$5.50", "−$2.75", "−$2.75"])


def test_set_up_shows_only_what_the_game_can_use(phone, table):
    phone.open(f"{table.page}/new/banking").unfold()
    phone.choose("Play for", "Lives")
    expect(phone(".field[data-field=lives]")).to_be_visible()
    expect(phone(".field[data-field=knocker_loses]")).to_be_hidden()
    phone.choose("Play for", "Points")
    expect(phone("[name=target]")).to_be_visible()
    phone.fill("Rounds to play", "10")
    expect(phone("[name=target]")).to_be_hidden()
