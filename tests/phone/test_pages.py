"""What the app does differently on a phone, seen without a browser."""

import re

import pytest

from scorekeeper.config import Config
from scorekeeper.phone.adapter import attachments, warm_up
from scorekeeper.phone.adapter.exchange import Request, exchange
from scorekeeper.phone.site import plain_pages
from scorekeeper.store.database.connection import db
from scorekeeper.web.app import create_app
from scorekeeper.wording.languages import LANGUAGES
from tests.cases import round_

SCOPE = "https://cards.test/a%20b/"


@pytest.fixture
def app(tmp_path):
    app = create_app(Config(tmp_path, on_phone=True))
    attachments.install(app)
    yield app
    with app.app_context():
        db.engine.dispose()


def ask(app, path, cookies=None, **headers):
    reply, body = exchange(app, Request("GET", SCOPE + path, SCOPE, headers, cookies or {}), b"")
    return reply, body.decode()


def test_cookies_go_into_the_jar_and_come_out_of_it(app):
    reply, _ = ask(app, "rules?lang=nl", {"other": "kept"})
    assert (reply.status, dict(reply.headers)["Location"]) == (303, f"{SCOPE}rules")
    assert "Set-Cookie" not in dict(reply.headers)
    assert reply.cookies == {"other": "kept", "language": "nl"}
    assert '<html lang="nl">' in ask(app, "rules", reply.cookies)[1]


def test_a_cookie_that_the_app_deletes_leaves_the_jar(app, table):
    crowded = {f"table-{number}": f"{number}.key{number}" for number in range(40)}
    jar = ask(app, table.page[1:], crowded)[0].cookies
    assert "table-0" not in jar
    assert "table-39" in jar


def test_the_first_screen_lists_a_table_that_no_cookie_names(app, table):
    assert f"/t/{table.key}" in ask(app, "")[1]


def test_a_link_to_a_file_gives_a_page_and_a_scripts_request_the_file(app, table):
    path = f"{table.page[1:]}/table.json"
    reply, page = ask(app, path, **{"sec-fetch-mode": "navigate"})
    assert 'data-name="Fridays.json"' in page
    assert "Content-Disposition" not in dict(reply.headers)
    assert "Content-Security-Policy" in dict(reply.headers)
    assert ask(app, path, **{"sec-fetch-mode": "cors"})[1].startswith("{")


def test_only_a_backup_comes_with_advice_on_keeping_it(app, table):
    def advised(name):
        page = ask(app, f"{table.page[1:]}/{name}", **{"sec-fetch-mode": "navigate"})[1]
        return "safest off this phone" in page

    assert (advised("table.json"), advised("results.csv")) == (True, False)


@pytest.mark.parametrize(("worth", "offered"), [(0, False), (25, True)])
def test_a_backup_is_offered_after_a_game_for_money(client, table, worth, offered):
    table.start(round_(lowest="Ann"), {"type": "end"}, rules={"token_value": worth})
    assert ("Save a backup" in client.get(f"{table.page}/money").text) == offered


def test_links_that_no_other_phone_could_open_are_not_offered(client, table):
    page = client.get(f"{table.page}/share").text
    assert "lives only on this phone" in page
    assert table.watch_key not in page


def test_warming_up_stops_at_a_page_that_fails(app):
    app.add_url_rule("/broken", view_func=lambda: 1 / 0)
    with pytest.raises(RuntimeError, match="GET /broken answered 500"):
        warm_up.visit_every_page(app)


@pytest.mark.parametrize("name", ["index.html", "rescue.html"])
def test_the_plain_pages_have_every_sentence_in_every_language(name):
    page = plain_pages.pages("code")[name].decode()
    versions = dict(re.findall(r'<main lang="(\w+)".*?>(.*?)</main>', page, re.S))
    assert list(versions) == list(LANGUAGES)
    english, *others = (set(re.findall(r">\s*([^<>\s][^<>]*)<", one)) for one in versions.values())
    for texts in others:
        assert texts & english <= {"Scorekeeper", "31", "scorekeeper serve --data-dir ."}
