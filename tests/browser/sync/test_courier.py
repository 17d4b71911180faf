"""The script that carries a phone's changes, and what the pages say meanwhile."""

from playwright.sync_api import expect

from tests.cases import round_
from tests.pages import sender
from tests.serving import Table
from tests.syncing import ADDRESS, tables_of


def test_a_sync_is_started_and_catches_up_after_an_outage(phone, phone_app, sync_server):
    here = Table(phone_app.send)
    game = here.start()
    phone.open(here.page).leave_by(phone("a[href$='/sync']"))
    phone.fill("The server's address, or the table's keeper link", "cards.test")
    phone.leave_by("Start syncing")
    phone.sees("cards.test is out of reach")
    phone.in_reach = True
    phone.sees("Up to date with cards.test")
    [there] = tables_of(sync_server.application)

    phone.open(f"{here.page}/g/{game}")
    seats = phone(".seats").bounding_box()
    phone.in_reach = False
    phone.save("Ann lost")
    expect(phone("#sync .behind")).to_have_text("1 change waiting for cards.test")
    assert phone(".seats").bounding_box() == seats
    phone.in_reach = True
    phone.sees("Up to date with cards.test", "#sync")
    assert there.export() == here.export()


def test_an_open_board_follows_the_server_and_asks_about_two_versions(phone, sync_server):
    there = Table(sender(sync_server))
    game = there.start()
    phone.in_reach = True
    phone.open("/fetch").fill("The table's keeper link", ADDRESS + there.page)
    phone.tap("Fetch the table")
    phone.sees("Up to date with cards.test", "#sync")
    phone.leave_by("Game")
    there.write(game, round_(lowest="Ann"))
    phone.sees("Round 2", "header")
    phone.in_reach = False
    there.write(game, round_(lowest="Bob"))
    # Or the board would ask whether this is the round that has just come in.
    phone.page.evaluate("() => { const now = Date.now; Date.now = () => now() + 6000 }")
    phone.save("Cat lost")
    phone.in_reach = True
    phone.sees("was scored in two ways")
    phone.tap("That one")
    expect(phone(".question")).to_have_count(0)
    expect(phone("#sync")).to_have_text("Up to date with cards.test")
    assert there.file(game)["log"][1] == round_(lowest="Bob")


def test_a_server_of_another_version_is_told_from_one_out_of_reach(phone, phone_app):
    here = Table(phone_app.send)
    phone_app.start(here)
    # As the release answers: a 404 that another origin may not read.
    phone.context.route(f"{ADDRESS}/api/**", lambda route: route.abort())
    phone.in_reach = True
    phone.open(f"{here.page}/sync").sees("not as this version of Scorekeeper does")
