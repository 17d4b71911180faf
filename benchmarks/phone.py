"""The phone app in Chromium: a first visit, an update, waking, a round, and its memory."""

import os
import re
import shutil
import tempfile
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median
from typing import Any

import psutil
from playwright.sync_api import BrowserContext, Page, Playwright, sync_playwright

from benchmarks.harness import BROWSER, Figure, Server, medians, ratio
from benchmarks.tables import Rounds, game_in_play, new_table, table_with_history
from benchmarks.tournaments import Draws
from scorekeeper.phone.site import build, contents
from scorekeeper.phone.site.foundation import foundation

ROUNDS = 40
STARTS = 5
VISITS = 3

_TAP = """async () => {
  const version = () => document.querySelector("#undoing [name=version]").value;
  const pause = () => new Promise((resolve) => setTimeout(resolve, 150));
  const tap = (mark) => document.querySelector(`[name=tap][value="${mark}"]`).click();
  ["knocker:Ann", "highest:Bob"].forEach(tap);
  await pause();
  const before = version(), start = performance.now();
  tap("lowest:Cat");
  await new Promise((resolve) => new MutationObserver((_, observer) => {
    if (version() !== before) resolve(observer.disconnect());
  }).observe(document.body, { subtree: true, childList: true, attributes: true }));
  return performance.now() - start;
}"""
_WAKE = """async () => {
  const { port1, port2 } = new MessageChannel();
  (await navigator.serviceWorker.ready).active.postMessage("wake", [port2]);
  return new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
}"""
_UPDATE = """async () => {
  const replaced = new Promise((resolve) => (navigator.serviceWorker.oncontrollerchange = resolve));
  await (await navigator.serviceWorker.ready).update();
  await replaced;
}"""


class _Files(SimpleHTTPRequestHandler):
    """Compresses nothing itself, as the plainest of hosts."""

    sent = 0

    def copyfile(self, source: Any, outputfile: Any) -> None:
        content = source.read()
        _Files.sent += len(content)
        outputfile.write(content)

    def log_message(self, *_: Any) -> None:
        pass


class _Phone(Server):
    """Takes a server's requests, through a page."""

    def __init__(self, page: Page, address: str) -> None:
        self.page, self.address = page, address

    def send(
        self, method: str, path: str, body: str | None = None, headers: Mapping[str, str] = BROWSER
    ) -> bytes:
        script = "async ([url, method, body]) => (await fetch(url, { method, body })).text()"
        return str(self.page.evaluate(script, [self.address + path, method, body])).encode()


def phone(server: Server, _baseline: Server) -> Iterator[Figure]:
    with tempfile.TemporaryDirectory(dir="instance") as name, sync_playwright() as playwright:
        folder = Path(name).resolve()
        build.build(folder / "site/app")
        with _hosted(folder / "site") as origin:
            address, visits, wakes = f"{origin}/app", [], []
            for _ in range(VISITS):
                shutil.rmtree(folder / "empty", ignore_errors=True)
                _Files.sent = 0
                with _browser(playwright, folder / "empty") as browser:
                    visits.append(_first_visit(browser.pages[0], address))
                    wakes += _wakes(browser, address)
            yield ratio(
                "phone app: a first visit, against waking", median(visits), median(wakes), 10
            )
            yield Figure("phone app: download", _Files.sent / 1e6, 9, " MB")
            yield Figure("phone app: waking", median(wakes) / 1000, 0.8, " s")
            shutil.copytree(folder / "empty", folder / "old", symlinks=True)
            with _browser(playwright, folder / "old") as browser:
                yield _update(_quiet_page(browser, address), folder / "site/app")
        shutil.copytree(folder / "empty", folder / "full", symlinks=True)
        with _browser(playwright, folder / "full") as browser:
            table_with_history(_Phone(_quiet_page(browser, address), address), 1000)
        shutil.copytree(folder / "empty", folder / "syncing", symlinks=True)
        yield from _rounds(playwright, folder, address, server)
        yield _syncing_round(playwright, folder, address, server)


def _first_visit(page: Page, address: str) -> float:
    """Time the way to the first screen, in milliseconds, and then wait for the snapshot."""
    start = time.perf_counter()
    page.goto(f"{address}/")
    page.locator("#page").wait_for()
    taken = (time.perf_counter() - start) * 1000
    while page.evaluate(_WAKE)["snapshotWorker"]:
        page.wait_for_timeout(500)
    return taken


def _update(page: Page, site: Path) -> Figure:
    source, base = contents.app(), foundation()
    source[f"{contents.PACKAGES}/scorekeeper/templates/home/home.html"] += b"{# Changed. #}"
    build.write(build.site_files(base, build.compiled_app(base, source)), site)
    _Files.sent = 0
    page.evaluate(_UPDATE)
    return Figure("phone app: an update to one template", _Files.sent / 1e6, 1.5, " MB")


def _rounds(playwright: Playwright, folder: Path, address: str, server: Server) -> Iterator[Figure]:
    with (
        _browser(playwright, folder / "empty") as empty,
        _browser(playwright, folder / "full") as full,
        _browser(playwright, folder / "served") as served,
    ):
        boards = [
            _board(empty.pages[0], _Phone(empty.pages[0], address), address),
            _board(full.pages[0], _Phone(full.pages[0], address), address),
            _board(served.pages[0], server, f"http://127.0.0.1:{server.port}"),
        ]
        taps: list[list[float]] = [[] for _ in boards]
        memory = []
        for _ in range(ROUNDS):
            for board, taken in zip(boards, taps, strict=True):
                taken.append(board.evaluate(_TAP))
            memory.append(_renderer_memory(folder / "full"))
        draw = medians([Draws(_Phone(empty.pages[0], address), 60)], 5, warm_up=1)[0]
    on_phone, with_history, on_server = map(median, taps)
    yield ratio("phone app: a round, against a server", on_phone, on_server, 1.63)
    yield ratio("phone app: a round at 1,000 games, against none", with_history, on_phone, 1.5)
    lone = medians([Rounds(server, 10)], 60)[0]
    yield ratio("phone app: a draw for 60, against a server's round", draw, lone, 300)
    own, resident = map(max, zip(*memory, strict=True))
    detail = f"{resident:.0f} MB resident, with what it shares"
    yield Figure("phone app: renderer memory at 1,000 games", own, 225, " MB", detail)


def _syncing_round(playwright: Playwright, folder: Path, address: str, server: Server) -> Figure:
    with (
        _browser(playwright, folder / "syncing") as syncing,
        _browser(playwright, folder / "empty") as alone,
    ):
        page, link = (
            syncing.pages[0],
            f"http://127.0.0.1:{server.port}/t/{new_table(server)['key']}",
        )
        page.goto(f"{address}/fetch")
        page.locator("[name=address]").fill(link)
        page.keyboard.press("Enter")
        page.wait_for_url("**/t/*")
        boards = [_board(one, _Phone(one, address), address) for one in (page, alone.pages[0])]
        taps = [[board.evaluate(_TAP) for board in boards] for _ in range(ROUNDS)]
        page.get_by_text("Up to date with").wait_for()
    with_sync, without = map(median, zip(*taps, strict=True))
    return ratio("phone app: a round while syncing, against not", with_sync, without, 1.3)


def _board(page: Page, app: Server, address: str) -> Page:
    """Open a new game's board, at the table with the long history if there is one."""
    page.goto(f"{address}/")
    known = re.search(r"/t/(\w+)", page.content())
    key = known[1] if known else new_table(app)["key"]
    game = game_in_play(app, key, 10)
    page.goto(f"{address}/t/{key}/g/{game}")
    return page


def _wakes(browser: BrowserContext, address: str) -> list[float]:
    """Time the first page after the worker was stopped, in milliseconds."""
    page = _quiet_page(browser, address)
    devtools = browser.new_cdp_session(page)
    devtools.send("ServiceWorker.enable")

    def first_page() -> float:
        devtools.send("ServiceWorker.stopAllWorkers")
        page.wait_for_timeout(1000)
        start = time.perf_counter()
        # Fetched, since a page from the cache would be shown without waiting for the engine.
        _Phone(page, address).send("GET", "/")
        return (time.perf_counter() - start) * 1000

    return [first_page() for _ in range(STARTS)]


def _quiet_page(browser: BrowserContext, address: str) -> Page:
    """Open a page of the site that asks the worker nothing by itself."""
    page = browser.pages[0]
    page.goto(f"{address}/rescue.html")
    return page


def _renderer_memory(profile: Path) -> tuple[float, float]:
    """Return the private and resident MB of the renderer that holds the page and the worker."""
    sizes = []
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            command = " ".join(process.cmdline())
            if "--type=renderer" in command and f"--user-data-dir={profile} " in command:
                memory = process.memory_full_info()
                sizes.append((memory.uss / 1e6, memory.rss / 1e6))
    return max(sizes)


@contextmanager
def _hosted(folder: Path) -> Iterator[str]:
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Files, directory=str(folder))) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{host.server_port}"
        host.shutdown()


@contextmanager
def _browser(playwright: Playwright, profile: Path) -> Iterator[BrowserContext]:
    """Start Chromium on a profile, since a passing one keeps its storage in memory."""
    with playwright.chromium.launch_persistent_context(
        profile,
        executable_path=os.environ.get("SCOREKEEPER_TEST_CHROMIUM") or shutil.which("chromium"),
        args=["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"],
        viewport={"width": 390, "height": 664},
    ) as browser:
        browser.set_default_timeout(180_000)
        yield browser
