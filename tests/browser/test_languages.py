"""Phones that read German and Dutch, at the same table as an English one."""

import pytest
from playwright.sync_api import expect

from tests.cases import round_


def test_two_phones_at_one_table_each_keep_their_language(phones, table):
    game = table.start(game="schwimmen", rules={"lives": 1})
    keeper = phones(locale="de-DE").open(f"{table.page}/g/{game}")
    watcher = phones(locale="de-DE").open(table.watch_page)
    watcher.leave_by("English")
    watcher.open(f"{table.watch_page}/g/{game}")
    keeper.save(keeper("[value='knocker:Ann']"), keeper("[value='lowest:Bob']"))
    keeper.sees("Bob schwimmt")
    watcher.sees("Bob is swimming.")


def test_a_round_that_waits_is_shown_in_the_readers_language(phones, table):
    game = table.start(round_(lowest="Ann"))
    phone = phones(locale="nl-NL").open(f"{table.page}/g/{game}")
    said = phone("#round [value='lowest:Bob']").get_attribute("aria-label")
    phone.context.set_offline(True)
    phone.tap(said)
    phone.sees(said, "#queue")
    expect(phone("#queue")).not_to_contain_text("Waiting")
    expect(phone("#status")).not_to_contain_text("reach")


@pytest.mark.parametrize(
    ("locale", "switch", "shown"),
    [("de-DE", "", "A♣ D♣ B♣"), ("de-DE", "?suits=german", "A♣ O♣ U♣"), ("nl", "", "A♣ V♣ B♣")],
)
def test_the_pad_types_the_readers_cards(phones, table, locale, switch, shown):
    game = table.start(game="stop-the-bus", players=["Ann", "Bob"])
    phone = phones(locale=locale).open(f"/hand{switch}")
    phone.cards("AC QC JC")
    expect(phone("#value")).to_have_text("31")
    expect(phone("#hand-0 .face")).to_have_text(shown.split())
    assert phone.page.url.endswith("cards=AC+QC+JC")
    phone.open(f"{table.page}/g/{game}/hands").cards("AC QC JC 2H 3S KD")
    expect(phone("#hand-1")).to_have_value(shown)
    phone.leave_by(phone("#save"))
    assert table.file(game)["log"][0]["hands"] == {"Ann": "AC QC JC", "Bob": "2H 3S KD"}


@pytest.mark.parametrize(
    ("locale", "page", "font"),
    [
        ("en", "/hand?game=hose-abe", "french"),
        ("de", "/hand?suits=german", "german"),
        ("de", "/hand?game=hose-abe", "swiss"),
    ],
)
def test_suits_are_drawn_with_the_font_of_the_readers_pack(phones, locale, page, font):
    loaded = """async () => [...await document.fonts.ready]
        .filter((font) => font.status === "loaded").map((font) => font.family)"""
    phone = phones(locale=locale).open(f"{page}&cards=AC+KD+QS")
    expect(phone("#value")).to_be_visible()
    assert phone.page.evaluate(loaded) == [font]
