"""The scripts are real ES modules, and work under a prefix."""

import threading

from rcssmin import cssmin
from werkzeug.exceptions import NotFound
from werkzeug.middleware.dispatcher import DispatcherMiddleware
from werkzeug.serving import make_server

from scorekeeper.config import ASSETS, Config
from scorekeeper.web.app import create_app
from tests.browser.phone import Phone
from tests.pages import sender
from tests.serving import Table


def test_a_browser_runs_the_modules_unjoined_and_they_add_no_globals(phone, table):
    phone.page.route(
        "**/bundle/board/*.js",
        lambda route: route.fulfill(
            body='import "/static/board.js";', content_type="text/javascript"
        ),
    )
    phone.open(f"{table.page}/g/{table.start()}").save("Bob lost")
    phone.sees("Bob was lowest")
    added = phone.page.evaluate(
        """() => {
            const blank = document.body.appendChild(document.createElement("iframe")).contentWindow;
            return Object.keys(window).filter((name) => isNaN(name) && !(name in blank));
        }"""
    )
    assert [name for name in added if not name.startswith("__")] == ["htmx"]


def test_a_game_is_played_under_a_prefix(browser, tmp_path):
    app = create_app(Config(tmp_path))
    table = Table(sender(app.test_client()))
    server = make_server("127.0.0.1", 0, DispatcherMiddleware(NotFound(), {"/g/x": app}), True)
    threading.Thread(target=server.serve_forever).start()
    phone = Phone(browser, server.port)
    try:
        phone.open(f"/g/x{table.page}/g/{table.start()}").context.set_offline(True)
        phone.tap("Bob lost")
        phone.sees("Waiting to be saved: Bob lost.", "#queue")
        phone.context.set_offline(False)
        phone.sees("Bob was lowest")
        phone.leave_by("Hand")
        phone.cards("AH KH 10H")
        phone.sees("a blitz")
        phone.leave_by("Game")
        phone.sees("Round 2", "header")
    finally:
        phone.context.close()
        server.shutdown()
    assert phone.errors == []


def test_minified_styles_are_read_as_their_sources_are(phone):
    rules = """(text) => {
        const sheet = new CSSStyleSheet();
        sheet.replaceSync(text);
        const named = (rule) => [rule.selectorText, ...[...(rule.cssRules ?? [])].flatMap(named)];
        return [...sheet.cssRules].flatMap(named);
    }"""
    for file in (ASSETS / "static").rglob("*.css"):
        source = file.read_text(encoding="utf-8")
        found = phone.page.evaluate(rules, source)
        assert phone.page.evaluate(rules, cssmin(source)) == found != [], file.name
