"""A change is on the disk before the screen says so, whatever happens to the worker or the disk."""

import json
import sqlite3
from contextlib import closing

import pytest

from scorekeeper.cli.main import run
from tests.phone.handset import Game, until

_SEND_INTO_TRAP = """
const channel = new BroadcastChannel("trap");
const heard = () => new Promise((resolve) => (channel.onmessage = ({ data }) => resolve(data)));
channel.postMessage(given[0]);
await heard();
const stop = new AbortController();
const options = { method: "POST", body: given[2], signal: stop.signal };
fetch(given[1], options).catch(() => {});
const told = await heard();
// Or Chromium would send it again to the next worker, and hide what the first one left.
if (told === "sprung") stop.abort();
channel.close();
return told;
"""


def send_into_trap(game, write, step):
    address = f"{game.phone.address}api/v1/{game.path}/entries"
    return game.phone.run(_SEND_INTO_TRAP, step, address, json.dumps(write))


def quiet_game(phone):
    """Starts a game from a page that asks the worker nothing by itself."""
    game = Game(phone.open("rescue.html"))
    game.play()
    return game


def assert_sound(phone, tmp_path):
    file = phone.open().rescue(tmp_path / "rescued")
    with closing(sqlite3.connect(file)) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    assert run(["check", "--data-dir", str(file.parent)]) == 0


@pytest.mark.parametrize(
    ("engine", "victim"), [("chromium", "worker"), ("chromium", "browser"), ("webkit", "browser")]
)
def test_a_write_killed_at_any_step_is_whole_or_absent(phone, victim, tmp_path):
    game = quiet_game(phone)
    steps = send_into_trap(game, game.next_write(), [])
    begun, puts = steps.index("begun, strict"), steps.count("put")
    assert begun < steps.index("put") < steps.index("stored") < steps.index("answered")
    points = [("in Python", begun // 2), ("put", 1), ("put", puts), ("stored", 1), ("answered", 1)]
    if victim == "worker":
        points += [("in Python", 1), ("in Python", begun), ("begun, strict", 1), ("put", puts - 1)]

    outcomes = set()
    for point in points:
        rounds, write = game.state()["rounds"], game.next_write()
        # A write with fewer steps than the first gets through, and must then be there.
        told = send_into_trap(game, write, point)
        certain = told != "sprung" or point[0] in ("stored", "answered")
        if victim == "worker":
            phone.browser.kill_worker()
        else:
            phone.restart("rescue.html")
        added = game.state()["rounds"] - rounds
        assert added in ((1,) if certain else (0, 1)), point
        outcomes.add(added)
        assert game.send(write)[1]["rounds"] == rounds + 1, point
    assert outcomes == {0, 1}
    assert_sound(phone, tmp_path)


def test_two_tabs_writing_at_once_lose_nothing(phone, tmp_path):
    game = Game(phone)
    racing = """window.race = (async () => {
        for (let n = 0; n < 15; ) {
          const { version } = await (await fetch(given[0])).json();
          const entry = { type: "penalty", player: "Ann", amount: 1, note: `${given[1]}${n}` };
          const body = JSON.stringify({ id: entry.note, version, entry });
          const { status } = await fetch(`${given[0]}/entries`, { method: "POST", body });
          if (status === 200) n++;
          else if (status !== 409) throw new Error(status);
        }
    })"""
    start = "const go = new BroadcastChannel('go'); go.onmessage = () => (window.done = race());"
    tabs = []
    for name in "ab":
        phone.driver.switch_to.new_window("tab")
        tabs.append(phone.open(game.url).driver.current_window_handle)
        phone.run(f"{racing}; {start} window.go = go;", f"{phone.address}api/v1/{game.path}", name)
    phone.run("new BroadcastChannel('go').postMessage(0)")
    for tab in tabs:
        phone.driver.switch_to.window(tab)
        until(lambda: phone.run("return Boolean(window.done)"))
        phone.run("await window.done")
    # The tab that did not write last follows the other.
    phone.driver.switch_to.window(tabs[0])
    until(lambda: phone.version() == game.state()["version"])

    phone.restart()
    notes = [entry["note"] for entry in phone.send("GET", f"{game.path}/file")[1]["log"]]
    assert sorted(notes) == sorted(f"{name}{number}" for name in "ab" for number in range(15))
    assert_sound(phone, tmp_path)


def test_a_full_phone_says_not_saved_and_keeps_what_it_had(phone, tmp_path):
    game = Game(phone)
    before = game.play()
    origin = phone.run("return location.origin")
    # Chromium remembers for a while how much room there was.
    phone.restart("rescue.html")
    phone.browser.devtools("Storage.overrideQuotaForOrigin", origin=origin, quotaSize=1)

    status, refusal = game.send(game.next_write())
    assert status == 503
    assert refusal["error"] == "Not saved, try again: this phone's storage is full."
    assert game.state() == before

    phone.open(game.url)
    phone.tap("Cat was highest", "Ann was lowest")
    phone.sees("Not saved", "#queue")
    assert game.state() == before

    phone.browser.devtools("Storage.overrideQuotaForOrigin", origin=origin)
    until(lambda: phone.version() == before["version"] + 1, "the waiting round")
    phone.restart()
    assert game.state()["rounds"] == 2
    assert_sound(phone, tmp_path)


def test_a_round_stores_its_own_pages_and_not_the_whole_file(phone, tmp_path):
    game = quiet_game(phone)
    long = {"format": 1, "game": "no-elimination", "players": ["Ann", "Bob"]}
    long |= {"log": [{"type": "dealer", "player": "Ann", "note": "x" * 200}] * 2000}
    assert phone.send("POST", f"tables/{game.table['key']}/games", long)[0] == 201
    steps = send_into_trap(game, game.next_write(), [])
    assert phone.open().rescue(tmp_path / "rescued").stat().st_size > 100 * 4096
    assert steps.count("put") < 15


def test_the_last_page_shows_while_the_engine_sleeps_and_a_tap_on_it_is_kept(phone):
    game = Game(phone)
    phone.open(game.url)
    phone.save("Ann was highest", "Bob was lowest")
    version = phone.version()
    cached = """for (const name of await caches.keys()) {
        const cache = await caches.open(name);
        const page = (await cache.keys()).find(({ url }) => url.endsWith("/last-page"));
        return (await cache.match(page)).text();
    }"""
    until(lambda: f'name="version" value="{version}"' in phone.run(cached), "the cached page")

    # The engine cannot open the database during a transaction, but cached pages can be read.
    phone.restart("rescue.html")
    phone.run(
        """const [{ name }] = await indexedDB.databases(), opening = indexedDB.open(name);
        await new Promise((resolve) => (opening.onsuccess = resolve));
        const pages = opening.result.transaction("pages", "readwrite").objectStore("pages");
        (function hold() { if (!window.released) pages.get(0).onsuccess = hold; })();"""
    )
    blocker = phone.driver.current_window_handle
    phone.driver.switch_to.new_window("tab")
    board = phone.open(game.url).driver.current_window_handle
    assert phone.version() == version
    phone.tap("Cat was highest", "Ann was lowest")
    assert phone.version() == version

    phone.driver.switch_to.window(blocker)
    phone.run("window.released = true")
    phone.driver.switch_to.window(board)
    until(lambda: phone.version() == version + 1, "the round")
    assert game.state()["rounds"] == 2


def test_a_cached_page_is_not_shown_once_something_has_changed(phone):
    game = Game(phone)
    phone.open(game.url).open("rescue.html")
    # The browser dies before the cached page can be drawn again, which waits on a timer.
    phone.run("new BroadcastChannel('timers').postMessage('stop')")
    state = game.play()
    phone.restart("rescue.html")
    phone.browser.devtools("Emulation.setScriptExecutionDisabled", value=True)
    assert f'name="version" value="{state["version"]}"' in phone.open(game.url).driver.page_source
