"""A whole small tournament: an organiser's phone, a card table's phone and a television."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.tournaments import SEVEN, Cup


def seated_at(phone, number):
    return phone(f"#table-{number} li bdi").all_inner_texts()


def type_result(phone, number, order):
    phone.leave_by(f"Result of Table {number}")
    for name in order:
        phone.tap(name)
    phone.leave_by(phone(".dock .main"))


def test_from_a_pasted_list_to_the_podium(phones):
    organiser, group, tv = phones().open("/"), phones(), phones(width=1920, height=1080)
    organiser.leave_by("Tournament")
    organiser.fill("Entrants", "\n".join(SEVEN))
    organiser.fill("Sittings", "2")
    organiser.leave_by("Draw sitting 1")
    organiser.sees("2 tables are playing.")
    assert organiser.taps <= 4
    tv.open(urlsplit(organiser.page.url).path.split("/tournaments")[0] + "/tv").sees("Table 2")

    three = seated_at(organiser, 2)
    organiser.leave_by("QR code for Table 2")
    group.open(urlsplit(organiser(".address").inner_text()).path)
    organiser.leave_by("Back")
    for loser in three[1:] * 3 + three[1:]:
        group.save(f"{loser} lost")
    organiser.sees("Table 1 is still playing.")
    tv.sees("Table 1 is still playing.")
    type_result(organiser, 1, seated_at(organiser, 1))

    organiser.leave_by("Entrants")
    organiser.fill("A new entrant", "Hal")
    organiser.tap("Add")
    organiser.sees("Hal entered")
    organiser.leave_by("Draw sitting 2")
    group.leave_by("Next game at Table 2")
    group.sees("Sitting 2 · Table 2", "header")

    for number in (1, 2):
        type_result(organiser, number, seated_at(organiser, number))
    # The lots decide whether there is a winner to see, or a play-off to offer.
    organiser.leave_by("Standings")
    expect(organiser(".podium")).to_be_visible()
    expect(tv(".podium")).to_be_visible()


def test_sixty_entrants_fit_a_television(phones, table):
    cup = Cup(table, entrants=[f"Entrant {number}" for number in range(60)], sittings=2)
    tv = phones(width=1920, height=1080)
    smallest = """() => Math.min(...[...document.querySelectorAll('.hall-list bdi')].map(
        (name) => parseFloat(getComputedStyle(name).fontSize)))"""
    for step in (cup.draw, lambda: (cup.write("undo"), cup.play()), cup.play):
        step()
        tv.open(f"{table.watch_page}/tv")
        assert tv(".hall bdi").count() >= 60
        assert tv.page.evaluate(smallest) >= 24
        assert tv(".hall").evaluate("(hall) => hall.scrollHeight - hall.clientHeight") == 0


@pytest.mark.parametrize("entrants", [24, 28, 40])
def test_up_to_forty_entrants_fit_one_printed_page(phone, table, entrants):
    cup = Cup(table, entrants=[f"Entrant {number}" for number in range(entrants)], prizes=[5000])
    cup.play()
    cup.draw()
    for sheet in ("seating", "cards", "slips", "standings"):
        phone.open(f"{cup.page}/print/{sheet}")
        for paper in ("A4", "Letter"):
            assert phone.page.pdf(format=paper).count(b"/Type /Page\n") == 1, (sheet, paper)
