"""How a page follows its table: by its stream, and by asking where it has none."""

import pytest
from playwright.sync_api import expect

from tests.cases import round_

NO_TIMERS = "window.setInterval = () => 0"
HIDE = """(hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""
KEEP_STREAMS = """window.streams = [];
window.EventSource = class extends EventSource {
    constructor(url) {
        super(url);
        streams.push(this);
        this.addEventListener("message", () => (this.heard = true));
    }
}"""


@pytest.fixture
def game(table):
    return table.start()


def following(phone, path):
    phone.page.add_init_script(f"{NO_TIMERS}; {KEEP_STREAMS}")
    phone.open(path)
    phone.page.wait_for_function("() => streams[0]?.heard", polling=20)
    return phone


def test_a_round_is_pushed_and_a_hidden_page_closes_its_stream(phone, table, game):
    following(phone, f"{table.watch_page}/g/{game}")
    table.write(game, round_(lowest="Ann"))
    phone.sees("Ann was lowest")
    phone.page.evaluate(HIDE, True)
    assert phone.page.evaluate("streams.map((one) => one.readyState === one.CLOSED)") == [True]
    table.write(game, round_(lowest="Bob"))
    phone.page.evaluate(HIDE, False)
    phone.sees("Bob was lowest")
    table.write(game, round_(lowest="Cat"))
    phone.sees("Cat was lowest")


def test_a_page_asks_for_itself_where_a_proxy_holds_the_stream_back(phone, table, game):
    stalled = []
    phone.page.route("**/events?*", lambda route: stalled.append(route))
    phone.open(f"{table.watch_page}/g/{game}")
    for name in ("Ann", "Bob"):
        table.write(game, round_(lowest=name))
        phone.sees(f"{name} was lowest")
    assert stalled
    stalled[0].abort()


def test_a_watcher_catches_up_after_a_restart_and_has_a_stream_again(phone, server, table, game):
    with phone.page.expect_response("**/events?*"):
        phone.open(f"{table.watch_page}/g/{game}")
    table.write(game, round_(lowest="Ann"))
    phone.sees("Ann was lowest")
    server.kill()
    phone.sees("out of reach", "#status")
    with phone.page.expect_response("**/events?*", timeout=120_000):
        server.start()
        table.write(game, round_(lowest="Bob"))
    phone.sees("Bob was lowest")
    expect(phone("#status")).to_have_text("live")


def test_keepers_who_share_a_drawing_do_not_share_its_tokens(phones, table, game):
    keepers = [following(phones(), f"{table.page}/g/{game}") for _ in range(2)]
    table.write(game, round_(lowest="Ann"))
    for keeper in keepers:
        keeper.sees("Ann was lowest")
    assert len({keeper("#round [name=token]").input_value() for keeper in keepers}) == 2
