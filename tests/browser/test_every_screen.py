"""Every screen, usual, crowded and empty: no axe violation, no text cut off, no small target."""

from collections import defaultdict
from functools import cache
from itertools import product
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests import tour
from tests.cases import round_

LAYOUT_FAULTS = Path(__file__).with_name("layout.js").read_text(encoding="utf-8")
SETS = {
    "open and empty": lambda server: (
        tour.open_screens(server.host_path) | tour.empty_screens(server.send)
    ),
    "two players": lambda server: tour.played_screens(server.send, "two", tour.SIX[:2]),
    "twelve awkward names": lambda server: tour.played_screens(server.send, "odd", tour.AWKWARD),
}
# Width, height, and whether the text is the larger one.
SIZES = [
    (320, 568, False),
    (390, 664, False),
    (390, 664, True),
    (664, 390, False),
    (768, 1024, False),
    (1280, 720, False),
]
CONTRAST_ONLY = {"runOnly": ["color-contrast"], "resultTypes": ["violations"]}


@pytest.fixture(scope="session")
def screens_of(shared_server):
    """Make each set's tables once, since these tests only look at them."""
    return cache(lambda name: SETS[name](shared_server))


def violations(phone, **options):
    found = Axe().run(phone.page, **options).response["violations"]
    return [f"{one['id']} at {one['nodes'][0]['target']}" for one in found]


def layout_faults(phone):
    return phone.page.evaluate(LAYOUT_FAULTS, tour.AWKWARD)


@pytest.mark.parametrize("screens", ["open and empty", "twelve awkward names"])
def test_axe_finds_nothing_in_the_light_or_the_dark(phone, screens_of, screens):
    found = {}
    for name, path in screens_of(screens).items():
        phone.page.emulate_media(color_scheme="light")
        phone.open(path).unfold()
        found[name] = violations(phone)
        phone.page.emulate_media(color_scheme="dark")
        found[f"{name}, dark"] = violations(phone, options=CONTRAST_ONLY)
    assert {name: faults for name, faults in found.items() if faults} == {}


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_on_screens_that_only_taps_reach(phones, table, scheme):
    game = table.start(
        round_(lowest="Ann"),
        round_(lowest="Bob"),
        rules={"lives": 1, "county": "none"},
        players=tour.SIX,
    )
    phone = phones(color_scheme=scheme).open(f"{table.page}/g/{game}/entries/1")
    phone.tap("Bob lost", "See what would change")
    phone.sees("would become impossible")
    assert violations(phone) == []
    phone.open(f"{table.page}/g/{game}").context.set_offline(True)
    phone.tap("Cat lost")
    phone.sees("Waiting", "#queue")
    phone.sees("The next round must wait for it.", "#queue")
    assert violations(phone) + layout_faults(phone) == []
    table.write(game, round_(drawn=True))
    phone.context.set_offline(False)
    phone.sees("Not recorded")
    assert violations(phone) + layout_faults(phone) == []


@pytest.mark.parametrize(
    ("screens", "locale"),
    [
        *product(["open and empty", "two players"], ["en-US", "de-DE", "nl-NL"]),
        # Names are the same in every language, and German leaves them the least room.
        ("twelve awkward names", "de-DE"),
    ],
)
def test_every_screen_fits_every_size(phones, screens_of, screens, locale):
    phone, places = phones(locale=locale, reduced_motion="reduce"), defaultdict(list)
    for name, path in screens_of(screens).items():
        phone.open(path).unfold()
        for width, height, large in SIZES:
            phone.resize(width, height, large)
            for fault in layout_faults(phone):
                places[fault].append(f"{name} at {width}{', large' * large}")
    report = [f"{fault} ({len(at)}: {'; '.join(at[:3])})" for fault, at in places.items()]
    assert not report, "\n".join(report)


@pytest.mark.parametrize(
    ("selector", "style", "fault"),
    [
        ("h1", "width: 20px; white-space: nowrap; overflow: hidden", "cut off: Scat"),
        ("h1", "width: 20px; overflow: hidden; text-overflow: ellipsis; text-wrap: nowrap", "cut"),
        ("h1", "height: 8px; overflow-y: auto", "cut off: Scat"),
        ("h1", "width: 20px; white-space: nowrap; background: red", "spills out: Scat"),
        ("h1", "translate: -200px", "off the screen: Scat"),
        ("h1", "font-size: 13px", "under 14 px: Scat"),
        (".seat bdi", "max-width: 9px", "no room for a name: Ann"),
        (".line", "display: grid", "sentence in pieces"),
        (".tabs a", "height: 43px", "under 44 px: Game"),
        (".tabs", "width: 500px", "scrolls sideways"),
    ],
)
def test_a_spoilt_layout_is_noticed(phone, table, selector, style, fault):
    phone.open(f"{table.page}/g/{table.start()}")
    assert layout_faults(phone) == []
    phone(selector).first.evaluate("(one, style) => (one.style.cssText = style)", style)
    assert [one for one in layout_faults(phone) if one.startswith(fault)]


def test_a_watchers_board_fills_a_television(phones, table):
    game = table.start(players=tour.AWKWARD)
    television = phones(width=1920, height=1080).open(f"{table.watch_page}/g/{game}")
    seats = television(".seats").bounding_box()
    assert seats["width"] > 1800
    assert seats["height"] > 700
    assert television.overflow() == [[0, 0], [0, 0]]
