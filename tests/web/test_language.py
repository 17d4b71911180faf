"""Each phone reads in its own language, with its own numbers."""

import html
import json
import re
from gettext import NullTranslations
from html.parser import HTMLParser

import pytest
from werkzeug.datastructures import MultiDict

from scorekeeper.engine.rules.presets import PRESETS
from scorekeeper.formats.currencies import CURRENCIES
from scorekeeper.wording import languages
from tests import tour
from tests.cases import END, game_file, round_
from tests.pages import submit, words

GERMAN = {"Accept-Language": "de-DE,de;q=0.9,en;q=0.8"}


def language_of(reply):
    return re.search(r'<html lang="(\w+)"', reply.text)[1]


@pytest.mark.parametrize(
    ("header", "language"),
    [
        ("", "en"),
        ("nl-BE", "nl"),
        ("fr-CH,fr;q=0.9,de;q=0.8,en;q=0.7", "de"),
        ("en;q=0.5,DE-at", "de"),
        ("de;q=0,nl;q=0.1", "nl"),
        ("ja,*", "en"),
        ("de-Latn-ZZ", "de"),
        ("../de," + "x" * 9000, "en"),
    ],
    ids=lambda value: value[:20],
)
def test_the_language_is_the_first_on_offer_that_the_phone_asks_for(client, header, language):
    assert language_of(client.get("/", headers={"Accept-Language": header})) == language


def test_the_switch_is_remembered_on_that_phone_alone_and_leaves_the_address(app, client, table):
    switched = client.get(f"{table.watch_page}/history?page=2&lang=nl", headers=GERMAN)
    assert switched.location == f"{table.watch_page}/history?page=2"
    client.get("/?lang=klingon")
    assert language_of(client.get(table.page, headers=GERMAN)) == "nl"
    assert language_of(app.test_client().get(table.page, headers=GERMAN)) == "de"


@pytest.mark.parametrize(
    ("header", "amount", "day"),
    [
        ("de-DE", "1.234,50 €", "Fr., 7. Nov. 2025"),
        ("nl", "€ 1.234,50", "vr 7 nov 2025"),
        ("en-US", "€1,234.50", "Fri, Nov 7, 2025"),
        ("en-GB", "€1,234.50", "Fri, 7 Nov 2025"),
    ],
)
def test_money_and_dates_follow_the_reader(client, table, header, amount, day):
    submit(client, f"{table.page}/settings", name="Fridays", currency="EUR")
    stakes = {"token_value": 123_450}
    table.start(round_(lowest="Ann"), END, rules=stakes, started="2025-11-07T20:00:00")
    page = words(client.get(table.page, headers={"Accept-Language": header}))
    assert f"+{amount}" in page
    assert day in page


@pytest.mark.parametrize(
    ("header", "currency"),
    [
        ("de-CH,de", "CHF"),
        ("de,en-US;q=0.5", "EUR"),
        ("en,en-GB;q=0.9", "GBP"),
        ("sv-SE", "SEK"),
        ("en", "USD"),
        ("xx", "USD"),
        ("", "USD"),
    ],
)
def test_a_new_table_is_offered_the_currency_of_the_phones_region(client, header, currency):
    client.get("/?lang=nl")
    page = client.get("/new/scat", headers={"Accept-Language": header}).text
    assert re.findall(r'<option value="(\w+)" selected', page) == [currency]


def test_the_api_is_english_unless_asked_and_its_files_always_are(client, table):
    client.get("/?lang=de")
    game = table.start(round_(hands={"Ann": "QH JH AH", "Bob": 20, "Cat": 21}), END)
    missing = f"{table.api}/games/none"
    assert client.get(missing).json == {"error": "This table has no such game."}
    asked = client.get(missing, headers=GERMAN).json
    assert asked == client.get(f"{missing}?lang=de").json != client.get(missing).json
    assert '"Ann":"QH JH AH"' in client.get(f"{table.page}/g/{game}/file").text
    assert client.get(f"{table.page}/results.csv").text.count('"Scat"') == 3
    german_cards = game_file(round_(hands={"Ann": "DH BH AH", "Bob": 20, "Cat": 21}))
    assert client.post(f"{table.api}/games", json=german_cards, headers=GERMAN).status_code == 422


def test_hands_are_read_in_the_language_that_they_were_typed_in(client, table):
    game = table.start(players=["Ann", "Bob"])
    client.get("/?lang=nl")
    hands = {"hand:Ann": "D♥ B♥ 9♥", "hand:Bob": "20"}
    submit(client, f"{table.page}/g/{game}", version=0, typed_in="de", **hands)
    assert table.file(game)["log"][0]["hands"]["Ann"] == "QH JH 9H"
    assert "V♥ B♥ 9♥" in words(client.get(f"{table.page}/g/{game}/sheet"))


def test_a_hands_address_keeps_the_english_spelling(client):
    typed = client.get(
        "/hand?cards=Herz+Ass+Ober+Unter&typed_in=de&typed=1", headers=GERMAN | {"HX-Request": "1"}
    )
    assert typed.headers["HX-Replace-Url"] == "/hand?game=scat&cards=AH+QH+JH"
    assert "A♥ D♥ B♥" in words(typed)
    client.get("/?suits=german")
    assert "A♥ O♥ U♥" in words(client.get("/hand?cards=AH+QH+JH", headers=GERMAN))
    assert "A♥ Q♥ J♥" in words(client.get("/hand?cards=AH+QH+JH"))


class Cyrillic(NullTranslations):
    """Every message with no Latin letter left in it, outside its braces."""

    def gettext(self, message):
        return re.sub(r"(\{\w+\})|[A-Za-z]", lambda found: found[1] or "ж", message)

    def ngettext(self, one, many, count):
        return self.gettext(one if count == 1 else many)

    def pgettext(self, context, message):
        return self.gettext(message)

    def npgettext(self, context, one, many, count):
        return self.ngettext(one, many, count)


class Readable(HTMLParser):
    """All that a reader sees or hears of a page."""

    SPOKEN = ("aria-label", "placeholder", "title", "alt", "data-said", "data-name", "data-copy")
    SPOKEN += ("data-logged", "data-changed", "data-too-large", "data-fine")

    def __init__(self, page):
        super().__init__()
        self.texts, self.untranslated = [], False
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        self.untranslated = attributes.get("translate") == "no"
        self.texts += [attributes[name] for name in self.SPOKEN if attributes.get(name)]
        self.texts += json.loads(attributes.get("data-words", "{}")).values()

    def handle_data(self, text):
        if not self.untranslated:
            self.texts.append(text)


@pytest.fixture
def pseudo_language(monkeypatch):
    """Under Russian's name, so that Babel's lists and dates have no Latin letter either."""
    monkeypatch.setitem(languages.LANGUAGES, "ru", "ru_RU")
    monkeypatch.setitem(languages._catalogues, "ru", Cyrillic())
    return {"Accept-Language": "ru"}


def latin_in(reply):
    text = " ".join(Readable(reply.text).texts)
    ours = r"Scorekeeper|https?://\S+|\{\w+\}|Fridays|New table|A note|joker|AH|BEAC"
    # What the tour's tables are given, and the example of a spreadsheet.
    ours += r"|Player|Yan|Zoe|Jürgen|Kim|Marijke|Anna?|Bob|Willem|Late|Guest|\b[A-F]\b"
    ours += r"|Autumn cup|W{40,}|Notes|Winner|Date"
    ours += r"|PayPal|Venmo|Cash App|IBAN( \w{3,4})*|" + "|".join(CURRENCIES)
    return set(re.findall("[A-Za-z]+", re.sub(ours, "", text)))


def test_no_text_of_any_screen_bypasses_gettext(client, send, pseudo_language):
    screens = tour.played_screens(send, "", ["Аня", "Боб", "Вера", "Глеб", "Даша", "Егор"])
    screens |= tour.open_screens("/host/x") | tour.empty_screens(send)
    screens |= {game: f"/rules/{game}" for game in PRESETS}
    found = {}
    for name, path in screens.items():
        page = client.get(path, headers=pseudo_language)
        assert "жж" in page.text, name
        found[name] = latin_in(page)
        # Each form as it stands and with a stale version: refusals, reviews and held rounds.
        for action, form in re.findall(
            r'method="post" action="(.*?)"(.*?)</form>', page.text, re.S
        ):
            fields = re.findall(r'<input(?![^>]*"checkbox")[^>]* name="(.*?)" value="(.*?)"', form)
            if not re.search("/(share/|discard|rematch|payments/|spreadsheet/undo)", action):
                for extra in ([], [("version", "-1"), ("drawn", "on")]):
                    data = extra + [(field, html.unescape(value)) for field, value in fields]
                    reply = client.post(action, data=MultiDict(data), headers=pseudo_language)
                    found[name] |= latin_in(reply) if reply.status_code != 303 else set()
    assert {name: latin for name, latin in found.items() if latin} == {}
