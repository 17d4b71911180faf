"""What a browser fetches to show a board, the first time and the next."""

import os
import shutil
from collections.abc import Iterator
from typing import Any

from playwright.sync_api import Page, sync_playwright

from benchmarks.harness import Figure, Server
from benchmarks.tables import game_in_play, new_table

_BROWSERS = ("chromium", "chromium-browser", "google-chrome")
# A headless browser may skip these, so the page is made to ask for them.
_EXTRAS = """() => Promise.all([...document.querySelectorAll('[rel=icon], [rel=manifest]')].map(
    (link) => fetch(link.href).then((reply) => reply.text())))"""


def weight(server: Server, _: Server) -> Iterator[Figure]:
    key = new_table(server)["key"]
    url = f"http://table.test:{server.port}/t/{key}/g/{game_in_play(server, key, 30)}"
    path = os.environ.get("SCOREKEEPER_TEST_CHROMIUM") or next(
        filter(None, map(shutil.which, _BROWSERS)), None
    )
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=path,
            args=[
                "--host-resolver-rules=MAP table.test 127.0.0.1, MAP * ~NOTFOUND",
                "--no-proxy-server",
            ],
        )
        page = browser.new_page()
        first, again = _fetched(page, url), _fetched(page, url)
    yield Figure("first load of a board: size", sum(first) / 1000, 50, " KB")
    yield Figure("first load of a board: requests", len(first), 6, "")
    yield Figure("repeat visit: requests", len(again), 1, "")


def _fetched(page: Page, url: str) -> list[float]:
    """Load the page, and return the bytes on the wire of each request but polls and streams."""
    polls: set[str] = set()
    sizes: dict[str, float] = {}

    def sent(event: dict[str, Any]) -> None:
        asks = "seen-revision" in map(str.lower, event["request"]["headers"])
        if asks or "/events" in event["request"]["url"]:
            polls.add(event["requestId"])

    devtools = page.context.new_cdp_session(page)
    devtools.on("Network.requestWillBeSent", sent)
    devtools.on(
        "Network.loadingFinished", lambda e: sizes.update({e["requestId"]: e["encodedDataLength"]})
    )
    devtools.send("Network.enable")
    page.goto(url, wait_until="networkidle")
    page.evaluate(_EXTRAS)
    page.wait_for_timeout(200)
    devtools.detach()
    page.goto("about:blank")
    return [size for request, size in sizes.items() if size and request not in polls]
