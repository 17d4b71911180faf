import pytest
from playwright.sync_api import expect

from tests.cases import END, columns, round_
from tests.tour import AWKWARD, SIX


def board(phone, table, *log, **fields):
    game = table.start(*log, **fields)
    phone.open(f"{table.page}/g/{game}")
    return game


@pytest.mark.parametrize("game", ["scat", "thirty-one", "no-elimination", "schwimmen"])
def test_six_players_fit_without_scrolling(phone, table, game):
    board(phone, table, game=game, players=AWKWARD[:6])
    assert phone.overflow() == [[0, 0], [0, 0]]


def test_twelve_players_scroll_with_the_dealer_and_the_bar_in_view(phone, table):
    game = board(phone, table, players=AWKWARD, dealer="Kit")
    expect(phone(".prompt")).to_be_in_viewport(ratio=1)
    phone.sees("Kit deals", ".prompt")
    phone.save("Lou lost")
    expect(phone(".bar")).to_be_in_viewport(ratio=1)
    expect(phone.control("Lou lost")).to_be_in_viewport()
    assert table.state(game)["players"][-1]["score"] == 2


@pytest.mark.parametrize("scripts", [True, False], ids=["scripts", "plain"])
@pytest.mark.parametrize(
    ("game", "taps", "told"),
    [
        ("scat", ["Ann knocked", "Bob lost"], {"knocker": "Ann", "lowest": "Bob"}),
        ("scat", ["Bob knocked", "Bob lost"], {"knocker": "Bob", "lowest": "Bob"}),
        ("scat", ["Bob lost"], {"lowest": "Bob"}),
        ("banking", ["Cat won"], {"highest": "Cat"}),
        ("scat", ["31", "Cat had 31"], {"blitz": "Cat"}),
        ("scat", ["Tie", "Ann lost", "Cat lost"], {"lowest": "Ann Cat"}),
        ("scat", ["31", "Tie", "Ann had 31", "Bob had 31"], {"blitz": "Ann Bob"}),
        ("schwimmen", ["Fire", "Ann had fire"], {"fire": "Ann"}),
        ("schwimmen", ["31", "Ann had 31", "Bob lost"], {"blitz": "Ann", "lowest": "Bob"}),
        (
            "no-elimination",
            ["Cat was lowest", "Ann was highest"],
            {"highest": "Ann", "lowest": "Cat"},
        ),
        (
            "scat",
            ["Ann knocked", "Bob knocked", "31", "Tie", "31", "Tie", "Cat lost"],
            {"knocker": "Bob", "lowest": "Cat"},
        ),
    ],
)
def test_the_tap_that_completes_a_round_records_it(phones, table, scripts, game, taps, told):
    phone = phones(java_script_enabled=scripts)
    game_id = board(phone, table, game=game)
    phone.tap(*taps[:-1])
    assert table.state(game_id)["version"] == 0
    phone.save(taps[-1])
    assert table.file(game_id)["log"] == [round_(**told)]


def test_someone_who_was_tied_is_added_afterwards_and_undo_takes_back_only_that(phone, table):
    game = board(phone, table, players=SIX[:4])
    seats = phone(".seats").bounding_box()
    phone.save("Ann knocked", "Ann lost")
    assert phone.save("Add someone who was tied", "Also tied: Bob") == 2
    phone.sees("A knocker tied for lowest is safe")
    phone.sees("Ann knocked and tied for lowest with Bob", "#announcer")
    assert phone(".seats").bounding_box() == seats
    expect(phone("#round [aria-pressed=true]")).to_have_count(0)
    phone.save("Undo")
    assert table.file(game)["log"] == [round_(knocker="Ann", lowest="Ann")]


def test_a_tap_beside_an_open_menu_only_closes_it(phone, table):
    game = board(phone, table, round_(lowest="Ann"), players=SIX)
    phone.tap("Add someone who was tied", "Gran lost")
    expect(phone.control("Also tied: Bob")).to_be_hidden()
    phone.save("Eve lost")
    assert table.file(game)["log"][1:] == [round_(lowest="Eve")]


def test_reload_back_and_a_restart_lose_nothing(phone, table, server):
    game = board(phone, table, round_(lowest="Ann"))
    phone.tap("Cat knocked", "Tie", "Bob lost")
    phone.page.reload()
    phone.leave_by("Sheet")
    phone.page.go_back()
    server.kill()
    server.start()
    phone.page.reload()
    phone.save("Ann lost")
    assert table.file(game)["log"][1:] == [round_(knocker="Cat", lowest="Bob Ann")]


def test_sitting_out_is_stored_shared_undoable_and_lasts(phone, phones, table):
    game = board(phone, table, game="thirty-one", players=["Ann", "Bob", "Cy", "Di"])
    second = phones().open(phone.page.url)
    for name in ("Bob", "Cy"):
        phone.leave_by("More")
        phone.leave_by("Sit out")
        phone.tap(name)
        phone.leave_by("Save")
    second.sees("Bob and Cy sit out until dealt in.")
    second.save("Ann won")
    assert columns(table.state(game))["score"] == [22, 20, 20, 18]
    second.save("Undo")
    expect(second(".seat.away")).to_have_count(2)
    second.save("Undo")
    second.sees("Undone. Bob sits out until dealt in.")
    second.leave_by("More")
    second.leave_by("Drawn round")
    second.save("Deal Bob in")
    second.save("Bob won")
    assert table.file(game)["log"] == [round_(drawn=True, away="Bob"), round_(highest="Bob")]


def test_tokens_fly_to_the_pot_unless_less_motion_is_asked_for(phones, table):
    counting = """new MutationObserver((changes) => {
        for (const { addedNodes } of changes) flown += addedNodes[0]?.className === "coin flying";
    }).observe(document.body, { childList: true }), (window.flown = 0)"""
    for motion, tokens in (("no-preference", 2), ("reduce", 0)):
        phone = phones(reduced_motion=motion)
        board(phone, table, round_(lowest="Ann"))
        phone.page.evaluate(counting)
        phone.save("31", "Ann had 31")
        assert phone.page.evaluate("flown") == tokens


def test_those_going_home_get_no_seat_in_the_next_game(phone, table):
    board(
        phone,
        table,
        round_(lowest="Dan"),
        END,
        game="west-lansing",
        players=SIX[:4],
        rules={"lives": 1},
    )
    phone.sees("4 Dan −$1.00")
    over = phone.page.url
    phone.tap("Going home", "Dan is going home")
    phone.sees("Dan is going home.")
    phone.leave_by("Another game")
    phone.pick_game("Switch")
    expect(phone("#player-3")).to_have_value("")
    phone.open(over).leave_by("Rematch")
    expect(phone(".name")).to_have_text(SIX[:3])


def test_a_pot_game_is_finished_by_counting_chips(phone, table):
    board(phone, table, round_(highest="Bob"), game="banking", rules={"token_value": 25})
    phone.save("Finish and count chips")
    phone.sees("Bob wins")
    phone.sees("+$0.50")
    phone.save("Undo")
    phone.sees("its money is no longer counted")


def test_a_round_can_be_logged_by_keyboard_alone(phone, table):
    game = board(phone, table, players=SIX[:2])
    keys = phone.page.keyboard
    for wanted, press in (
        (phone.control("Ann knocked"), "Space"),
        (phone.control("Bob lost"), "Enter"),
    ):
        for _ in range(20):
            if not wanted.evaluate("element => element === document.activeElement"):
                keys.press("Tab")
        keys.press(press)
    phone.sees("Bob was lowest", "#announcer")
    expect(phone.control("Bob lost")).to_be_focused()
    assert table.state(game)["rounds"] == 1


def test_a_game_can_be_played_without_scripts(phones):
    phone = phones(java_script_enabled=False).open("/")
    phone.pick_game("Scat")
    phone.fill("Player 1", "Ann")
    phone.fill("Player 2", "Bob")
    phone.leave_by("Move player 2 up")
    phone.leave_by("Start the game")
    phone.save("Ann knocked", "Bob lost")
    phone.leave_by("Showdown")
    phone.fill("Bob", "ah kh 10h")
    phone.fill("Ann", "22")
    phone.leave_by("Save")
    phone.sees("Bob had 31. Ann loses 1 life.")
    expect(phone(".name bdi")).to_have_text(["Bob", "Ann"])


def test_the_whole_sentence_and_its_rule_are_a_tap_away(phone, table):
    names = ["Margaret", "Christopher", "Grandma Jo", "Dan", "Eve", "Bob"]
    board(phone, table, {"type": "round", "knocker": "Dan", "lowest": names[1:4]}, players=names)
    expect(phone(".said .rule")).to_be_hidden()
    seats = phone(".seats").bounding_box()
    phone.tap(phone("#told summary"))
    phone.sees("Dan knocked and tied for lowest with 2 others.", "#told")
    expect(phone(".said .rule")).to_be_in_viewport(ratio=1)
    assert phone(".seats").bounding_box() == seats
