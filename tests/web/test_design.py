"""The design system: colours that can be read, the podium, initials, icons and suits."""

import re
from pathlib import Path

import pytest
from flask import render_template_string
from fontTools.ttLib import TTFont

import scorekeeper
from scorekeeper.config import ASSETS
from scorekeeper.copies.facts import COLOURS
from scorekeeper.web.shared.names import initial, naming
from tests.cases import END, entry, round_
from tests.syncing import copy_of, meet
from tools import suit_fonts

SHARED = ASSETS / "static/shared"


def contrast(*colours):
    """Work out WCAG's ratio for two colours written as #rrggbb."""

    def brightness(colour):
        parts = [part / 255 for part in bytes.fromhex(colour[1:])]
        linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in parts]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    return max(map(brightness, colours)) / min(map(brightness, colours))


def colours_for(selector, file):
    """Gather the colours of the unindented rules that name this selector."""
    rules = re.findall(r"^(\S[^{}\n]*)\{([^{}]*)\}", (SHARED / file).read_text("utf-8"), re.M)
    bodies = [body for names, body in rules if selector in re.split(r",? ", names)]
    return dict(re.findall(r"--([\w-]+): (#\w{6});", "".join(bodies)))


# Axe sees neither a letter that a style draws, nor text on a gradient.
@pytest.mark.parametrize("number", range(1, COLOURS + 1))
def test_an_initial_can_be_read_on_every_players_colour(number):
    colours = colours_for('[class*="colour-"]', "players.css")
    colours |= colours_for(f".colour-{number}", "players.css")
    assert contrast(colours["colour"], colours["on-colour"]) >= 4.5


@pytest.mark.parametrize("role", ["ink", "soft", "accent", "up", "down", "warn"])
def test_text_can_be_read_on_the_brightest_felt(role):
    root = colours_for(":root", "base.css")
    on_felt = {"ink": root["on-felt"]} | colours_for(".on-felt", "base.css")
    assert contrast(on_felt[role], root["felt-lit"]) >= 4.5


@pytest.mark.parametrize(
    ("name", "letter"),
    [("ann", "A"), ("e\u0301mile", "É"), ("🃏 Zoë", "Z"), ('"O"', "O"), ("漢字", "漢"), ("🎲", "")],
)
def test_an_initial_is_the_first_letter(name, letter):
    assert f'data-initial="{letter}"' in initial(name, 1)


@pytest.mark.parametrize(
    ("sentence", "names", "marked"),
    [
        ("Will will win.", ["Will", "Bob"], "[Will] will win."),
        ("Ann B and Anna", ["Ann", "Ann B"], "[Ann B] and Anna"),
        ("<i> beat a.b & aXb", ["<i>", "a.b"], "[&lt;i&gt;] beat [a.b] &amp; aXb"),
        ("<i>", [], "&lt;i&gt;"),
    ],
)
def test_names_in_a_sentence_are_marked_and_all_stays_text(sentence, names, marked):
    shown = str(naming(sentence, names))
    assert shown.replace('<bdi translate="no">', "[").replace("</bdi>", "]") == marked


@pytest.mark.parametrize("path", ["/g/one", "/g/one/sheet", "/history", "/players", "/tv"])
def test_a_browser_that_translates_leaves_the_names_alone(client, table, path):
    table.start(round_(lowest="Will"), END, players=["Rose", "Will"], id="one")
    other = copy_of(table)
    other.write("one", entry("correct", index=1, entry=round_(drawn=True)))
    table.write("one", entry("correct", index=1, entry=round_(lowest="Rose")))
    meet(table, other)
    page = client.get(table.page + path).text
    unmarked = re.sub(r'(?s)<(\w+)[^>]* translate="no".*?</\1>', "", page)
    assert "Will" in page
    assert not re.search(r">[^<]*(Rose|Will)", unmarked)


@pytest.mark.parametrize(
    ("places", "on_steps"),
    [
        ([1, 2], 2),
        ([1, 2, 3, 4, 5], 3),
        ([1, 1, 3, 3, 5], 4),
        ([1, 2, 3, 3, 3], 2),
        ([1, *[2] * 11], 1),
        ([1] * 5, 0),
    ],
)
def test_a_podium_keeps_ties_together_and_leaves_nobody_out(client, places, on_steps):
    finishers = [
        {"name": f"P{n}", "colour": 1, "place": place, "note": ""} for n, place in enumerate(places)
    ]
    source = '{% from "shared/podium.html" import podium %}{{ podium(finishers) }}'
    with client.application.test_request_context():
        page = render_template_string(source, finishers=finishers)
    assert page.count('<li class="place-') == on_steps
    assert re.findall(r">(P\d+)<", page) == [one["name"] for one in finishers]


@pytest.mark.parametrize("pack", suit_fonts.PACKS)
def test_the_suits_fonts_are_those_of_the_drawings(pack, tmp_path):
    (tmp_path / "fresh").write_bytes(suit_fonts.font_of(pack))
    # Table by table, since two versions of zlib may pack the same font differently.
    fresh, stored = TTFont(tmp_path / "fresh"), TTFont(suit_fonts.FOLDER / f"{pack}.woff")
    for table in ("glyf", "cmap", "hmtx"):
        assert fresh.getTableData(table) == stored.getTableData(table), "Run `make suits`."


def test_the_sprite_has_the_icons_that_are_used_and_no_others():
    files = [*ASSETS.glob("templates/**/*.html"), *Path(scorekeeper.__file__).parent.rglob("*.py")]
    source = "".join(file.read_text("utf-8") for file in files)
    sprite = set(
        re.findall(r'id="(.+?)"', (ASSETS / "static/vendor/lucide.svg").read_text("utf-8"))
    )
    assert set(re.findall(r"""\bicon\(["']([\w-]+)""", source)) - sprite == set()
    assert sprite - set(re.findall(r"""(?=["']([\w-]+)["'])""", source)) == set()
