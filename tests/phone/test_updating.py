"""A new release takes over between games, on a migrated copy, or not at all."""

import json
import sqlite3
from contextlib import closing
from functools import cache

import pytest
from alembic.script import ScriptDirectory

from scorekeeper.cli.main import run
from scorekeeper.phone.site import build, contents
from scorekeeper.store.database.migrate import MIGRATIONS
from tests.phone.handset import Game, until
from tests.phone.sites import ROOT

HEAD = ScriptDirectory(str(MIGRATIONS)).get_current_head()
MIGRATION = f"""
from alembic import op
revision, down_revision = "next", "{HEAD}"
def upgrade():
    op.execute("CREATE TABLE added (number INTEGER)")
    op.execute("UPDATE tables SET name = name || ', migrated'")
"""
FAILING = MIGRATION + """    raise RuntimeError("This migration is wrong.")"""
ENDLESS = MIGRATION + """    while True: pass"""
_UPDATE = """const registration = await navigator.serviceWorker.ready;
await registration.update();
const worker = registration.installing ?? registration.waiting;
while (worker && !["activated", "redundant"].includes(worker.state)) {
  await new Promise((resolve) => (worker.onstatechange = resolve));
}"""


@pytest.fixture(scope="session")
def release_with(foundation, compiled_app):
    """Builds the site with one more migration."""
    path = f"{contents.PACKAGES}/scorekeeper/store/database/migrations/versions/next.py"
    return cache(
        lambda source: build.site_files(foundation, compiled_app | {path: source.encode()})
    )


def try_update(phone, host):
    """Has the phone look for an update, and waits until that is in use or has been dropped."""
    # The browser may answer with a check of its own, which began before this release was there.
    start = len(host.asked)
    until(lambda: phone.run(_UPDATE) or "worker.js" in host.asked[start:], "a check")


def pieces(paths):
    return {path for path in paths if path.startswith("pieces/")}


def schema_and_names(file):
    with closing(sqlite3.connect(file)) as database:
        [(schema,)] = database.execute("SELECT version_num FROM alembic_version")
        return schema, [name for (name,) in database.execute("SELECT name FROM tables")]


@pytest.mark.parametrize("engine", ["chromium", "webkit"])
def test_an_update_arrives_during_a_game_and_takes_over_after_it(
    phone, host, foundation, release_with, tmp_path
):
    game, old = Game(phone), phone.worker()["release"]
    game.play()
    newer = release_with(MIGRATION)
    host.publish(newer)
    try_update(phone, host)
    assert phone.worker()["release"] == old
    unchanged = {path for pack in foundation.packs.values() for path in pack.pieces}
    assert pieces(host.asked) == pieces(newer) - unchanged

    # Closing the app is when a browser would otherwise let a waiting worker in.
    phone.restart(game.url)
    assert phone.worker()["release"] == old
    phone.save("Ann was highest", "Bob was lowest")
    try_update(phone, host)
    assert phone.worker()["release"] == old

    # An open stream must not keep the old worker at its post.
    events = f"{phone.address}api/v1/tables/{game.table['key']}/events"
    phone.run(
        "await new Promise((on) => ((window.live = new EventSource(given[0])).onopen = on))", events
    )
    phone.run("navigator.serviceWorker.oncontrollerchange = () => (window.replaced = true)")
    host.asked = []
    # The look for an update as the game ends comes to nothing, so a later one must be made.
    host.tamper = lambda path: False
    final = game.play({"type": "end"})
    until(lambda: "worker.js" in host.asked, "a look for the update")
    host.tamper = lambda path: None
    phone.worker()
    # Not by asking the worker again and again, which can keep it at its post.
    until(lambda: phone.run("return window.replaced"), "the new release")
    assert phone.worker()["release"] != old
    assert not pieces(host.asked)
    until(lambda: not [path for path in phone.cached() if old in path], "the old release to go")
    host.stop()
    phone.open().sees("Fridays, migrated")
    phone.await_snapshot()
    phone.restart()
    assert phone.worker()["startedFrom"] == "snapshot"
    assert game.state() == final

    now = phone.rescue(tmp_path / "now")
    before = phone.rescue(tmp_path / "before", "Save the copy from before the last update")
    assert schema_and_names(now) == ("next", ["Fridays, migrated"])
    assert schema_and_names(before) == (HEAD, ["Fridays"])


def test_a_failed_update_leaves_the_old_release_working(phone, host, release_with, tmp_path):
    game, old = Game(phone), phone.worker()["release"]
    game.play()
    game.play({"type": "end"})

    host.publish(release_with(FAILING))
    host.tamper = lambda path: False if path.startswith("pieces/") else None
    try_update(phone, host)
    assert phone.worker()["release"] == old
    host.tamper = lambda path: None
    failure = "This migration is wrong."
    until(lambda: try_update(phone, host) or failure in str(phone.note("failed update")), failure)

    phone.restart()
    assert phone.worker()["release"] == old
    assert game.play({"type": "undo"})["rounds"] == 1
    assert schema_and_names(phone.rescue(tmp_path / "rescued")) == (HEAD, ["Fridays"])


def test_an_update_that_the_browser_kills_rests_before_its_next_try(phone, host, release_with):
    old = phone.open("rescue.html").worker()["release"]
    host.publish(release_with(ENDLESS))
    phone.run("(await navigator.serviceWorker.ready).update()")
    begun = until(lambda: phone.note("failed update"), "the migration")
    phone.restart("rescue.html")
    try_update(phone, host)
    assert (phone.note("failed update"), phone.worker()["release"]) == (begun, old)


@pytest.mark.parametrize("engine", ["chromium", "webkit"])
def test_the_released_app_updates_with_its_tables_whole(
    new_phone, host, released_site, site, tmp_path
):
    host.publish(released_site)
    phone = new_phone().install()
    old = phone.worker()["release"]
    sample = json.loads((ROOT / "tests/data/schema-7/table.json").read_bytes())
    table = f"tables/{phone.send('POST', 'imports', sample)[1]['key']}"
    games = [f"{table}/games/{game['file']['id']}" for game in sample["games"]]
    for path in games:
        state = phone.send("GET", path)[1]
        if not state["finished"]:
            end = {"id": "end", "version": state["version"], "entry": {"type": "end"}}
            assert phone.send("POST", f"{path}/entries", end)[0] == 200
    game = Game(phone)
    game.play()
    game.play({"type": "end"})
    paths = [f"{table}/balances", game.path, *games, *(f"{path}/file" for path in games)]
    before = [phone.send("GET", path) for path in paths]
    assert {status for status, _ in before} == {200}
    phone.open("?lang=nl")

    host.publish(site)
    try_update(phone, host)
    assert phone.worker()["release"] != old
    host.stop()
    phone.restart()
    assert phone.run("return document.documentElement.lang") == "nl"
    assert [
        narrowed(phone.send("GET", path), one) for path, one in zip(paths, before, strict=True)
    ] == before
    assert not [path for path in phone.cached() if old in path]
    assert game.play({"type": "undo"})["rounds"] == 1
    assert run(["check", "--data-dir", str(phone.rescue(tmp_path / "rescued").parent)]) == 0


def narrowed(new, old):
    """Returns a reply without the fields that the released one did not have."""
    if isinstance(new, dict) and isinstance(old, dict):
        return {key: narrowed(new[key], old[key]) for key in new.keys() & old.keys()}
    if isinstance(new, list) and isinstance(old, list):
        return [narrowed(*pair) for pair in zip(new, old, strict=True)]
    return new
