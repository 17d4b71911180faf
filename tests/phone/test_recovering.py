"""When the app's own files on the phone are damaged or gone."""

import pytest

from tests.phone.handset import Game, until
from tests.serving import Server, Table

_SPOIL = """const cache = await caches.open((await caches.keys())[0]);
for (const key of await cache.keys()) {
  if (!key.url.includes(given[0])) continue;
  const stored = await cache.match(key), bytes = new Uint8Array(await stored.arrayBuffer());
  bytes[Math.floor(bytes.length * given[1])] ^= 1;
  await cache.put(key, new Response(bytes, { headers: stored.headers }));
}"""


@pytest.mark.parametrize(
    ("engine", "part", "where"),
    [("chromium", "snapshot-heap", 0.5), ("webkit", "snapshot-header", 0)],
)
def test_a_snapshot_that_will_not_restore_is_rebuilt_while_play_goes_on(phone, part, where):
    game = Game(phone)
    phone.run(_SPOIL, part, where)
    phone.restart(game.url)
    assert phone.worker()["startedFrom"] == "bytecode"
    phone.save("Ann was highest", "Bob was lowest")

    phone.await_snapshot()
    phone.restart()
    assert phone.worker()["startedFrom"] == "snapshot"
    assert game.state()["rounds"] == 1


_SABOTAGE = """from scorekeeper.phone.adapter import calls
def fail(*_):
    raise TypeError("Extra keyword arguments provided")
"""


@pytest.mark.parametrize(
    ("engine", "harm"),
    [
        ("webkit", "calls.start = fail"),
        ("chromium", "import scorekeeper.web.home.routes as home; home.render_template = fail"),
        ("chromium", "calls.playing_until = fail"),
        ("chromium", "import scorekeeper.actions.games as games; games.record = fail"),
    ],
    ids=["in starting", "in drawing a page", "in the first write", "inside a route"],
)
def test_a_snapshot_that_restores_and_then_fails_gives_way_to_bytecode(phone, harm):
    game = Game(phone)
    phone.python(_SABOTAGE + harm, snapshot=True)
    phone.restart("rescue.html")
    assert game.play()["rounds"] == 1
    assert phone.worker()["startedFrom"] == "bytecode"
    assert not [path for path in phone.cached() if "/snapshot-he" in path]


def test_snapshots_that_start_and_then_fail_are_not_made_for_ever(phone):
    game = Game(phone)
    for _ in range(3):
        phone.python(_SABOTAGE + "calls.playing_until = fail", snapshot=True)
        phone.restart("rescue.html")
        assert phone.worker()["startedFrom"] == "snapshot"
        game.play()
    assert not [path for path in phone.cached() if "/snapshot-he" in path]
    assert phone.worker()["snapshotWorker"] is None


def test_a_snapshot_whose_start_never_ends_is_given_up(phone):
    phone.python(_SABOTAGE + "calls.start = lambda: all(iter(lambda: 1, 0))", snapshot=True)
    for tries in (1, 2, 3):
        phone.restart("rescue.html")
        phone.run("navigator.serviceWorker.controller.postMessage('wake')")
        until(lambda n=tries: phone.note("snapshot faults")["unfinished"] == n, "the start")
    phone.restart("rescue.html")
    assert phone.worker()["startedFrom"] == "bytecode"


def test_a_snapshot_that_cannot_be_made_is_not_tried_for_ever(phone):
    phone.open("rescue.html").run(
        """const cache = await caches.open((await caches.keys())[0]);
        for (const key of await cache.keys()) {
          if (key.url.includes("/made/")) await cache.delete(key);
        }"""
    )
    failing = """window.Worker = class {
      constructor() {
        sessionStorage.tries = +(sessionStorage.tries ?? 0) + 1;
        setTimeout(() => this.onerror());
      }
      terminate() {}
    }"""
    phone.browser.devtools("Page.addScriptToEvaluateOnNewDocument", source=failing)
    script = phone.open().worker()["snapshotWorker"]
    phone.run(
        """const { makeSnapshot } = await import("./static/phone/page/snapshot.js");
        for (let n = 0; n < 9; n++) {
          await makeSnapshot(given[0]);
          await navigator.locks.request(given[0], () => {});
        }""",
        script,
    )
    assert phone.run("return sessionStorage.tries") == "3"


def test_an_app_that_cannot_start_still_gives_up_its_database(phone, host, tmp_path):
    game = Game(phone)
    state = game.play()
    phone.run("for (const name of await caches.keys()) await caches.delete(name)")
    phone.restart(game.url)
    phone.sees("Scorekeeper cannot start on this phone.")

    file = phone.rescue(tmp_path / "rescued")
    with Server(file.parent) as server:
        served = Table(server.send, keys=game.table).state(state["id"])
    assert served | {"url": ""} == state | {"url": ""}

    phone.tap("Download the app again")
    phone.sees("That needs a connection")
    host.start()
    phone.leave_by("Download the app again")
    phone.installed()
    phone.sees("Fridays")
    assert game.state() == state


def test_a_cached_page_gives_way_to_the_rescue_page(phone):
    Game(phone)
    phone.open()
    until(lambda: [path for path in phone.cached() if path.endswith("first-screen")])
    phone.run(_SPOIL, "/packs/", 0)
    phone.restart()
    phone.sees("Scorekeeper cannot start on this phone.")
    assert phone.control("Save the database").is_displayed()


def test_a_cached_page_is_never_rewritten_while_it_is_read(phone):
    """That can crash WebKit's network process, which holds the storage too."""
    release = phone.open("rescue.html").worker()["release"]
    steps = phone.run(
        """const cache = await import(given[0]), steps = [];
        for (const name of ["match", "put"]) {
          const real = Cache.prototype[name];
          Cache.prototype[name] = function (...given) {
            steps.push(name);
            return real.apply(this, given).finally(() => steps.push("done"));
          };
        }
        await Promise.all([cache.get("a"), cache.put("a", new Response("new")), cache.get("a")]);
        return steps;""",
        f"{phone.address}code/{release}/worker/cache.js",
    )
    assert steps == ["match", "done", "put", "done", "match", "done"]
