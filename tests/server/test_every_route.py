"""Walks the app's whole URL map with keys that must not get in."""

import re

import pytest
from werkzeug.routing import AnyConverter

from scorekeeper.config import Config
from scorekeeper.web.app import create_app
from tests.cases import round_
from tests.serving import Table
from tests.tournaments import Cup

FORM = {"Content-Type": "application/x-www-form-urlencoded"}
BODY = "token=" + "t" * 22 + "&version=1&lowest=Ann&name=Fridays&retired=yes"
WRITE = '{"id": "w", "version": 1, "entry": {"type": "undo"}}'
CORRECTION = BODY + '&change={"type": "correct", "index": 1, "entry": null}'


@pytest.fixture
def table(server):
    table = Table(server.send)
    table.start(round_(lowest="Ann"), id="ours", players=["Ann", "Secret Sam"])
    table.pay("Ann", "Secret Sam", 5, id="paid")
    Cup(table, entrants=["Ann", "Secret Sam"], fee=5).draw()
    return table


@pytest.fixture(scope="module")
def url_map(tmp_path_factory):
    return create_app(Config(tmp_path_factory.mktemp("map"))).url_map


def requests(url_map, key):
    """Method, path and arguments of every route. A new argument fails here until it is given."""
    known = {
        "key": key,
        "game_id": "ours",
        "player_id": 2,
        "other_id": "ours",
        "choice": "both",
        "payment_id": "paid",
        "index": 1,
        "stamp": 1,
        "number": 1,
        "tournament_id": "cup",
    }
    known |= {"host_key": "guess", "digest": "0", "filename": "icons/icon.svg"}
    known |= {"upload": "guess"}
    for rule in url_map.iter_rules():
        choices = {
            n: min(c.items) for n, c in rule._converters.items() if isinstance(c, AnyConverter)
        }
        path = rule.build({name: (known | choices)[name] for name in rule.arguments})[1]
        for method in sorted(rule.methods - {"HEAD", "OPTIONS"}):
            yield method, path, rule.arguments


def ask(server, method, path, **headers):
    body = WRITE if path.endswith("/entries") else CORRECTION if path.endswith("/amend") else BODY
    reply = server.send(method, path, body if method != "GET" else None, FORM | headers)
    reply.all = f"{reply.headers}{reply.data.decode(errors='replace')}"
    return reply


def test_with_no_key_nothing_of_a_table_is_seen_or_changed(server, url_map, table):
    before = table.export()
    walked = list(requests(url_map, "no-such-key"))
    assert len(walked) > 60
    for method, path, arguments in walked:
        reply = ask(server, method, path)
        assert reply.status_code == 404 if "key" in arguments else reply.status_code < 500, path
        assert not re.search(f"{table.key}|{table.watch_key}|Secret Sam|Fridays<", reply.all), path
    assert table.export() == before


def test_a_watch_key_changes_nothing_and_never_meets_the_keeper_key(server, url_map, table):
    before = table.export()
    # Even in a browser that has also been a keeper's.
    cookie = server.send("GET", table.page).headers["Set-Cookie"].split(";")[0]
    seen = 0
    for method, path, arguments in requests(url_map, table.watch_key):
        if "key" in arguments:
            reply = ask(server, method, path, Cookie=cookie)
            assert reply.status_code in ((200, 302, 403) if method == "GET" else (403,)), path
            assert table.key not in reply.all, path
            assert 'method="post"' not in reply.all, path
            seen += "Secret Sam" in reply.all
    assert seen > 10
    assert table.export() == before


def test_a_groups_key_changes_only_its_own_game_and_never_meets_the_keeper_key(
    server, url_map, table
):
    cup = Cup(table, exists=True)
    key, own = cup.group_key(1), cup.state()["sittings"][0][0]["games"][0]
    table.write(own, round_(lowest="Ann"))
    before = table.export()
    for method, path, arguments in requests(url_map, key):
        for tried in {path, path.replace("/ours", f"/{own}")} if "key" in arguments else ():
            reply = ask(server, method, tried)
            assert reply.status_code < 500, tried
            assert table.key not in reply.all, tried
            assert own in tried or 'method="post"' not in reply.all, tried
    after = table.export()
    for export in (before, after):
        export["games"] = [
            (one["discarded"], one["played_from"]) if one["file"]["id"] == own else one
            for one in export["games"]
        ]
    assert after == before


def test_ids_are_useless_at_another_table(server, url_map, table):
    before = table.export()
    other = Table(server.send, "Others")
    for method, path, arguments in requests(url_map, "THEIRS"):
        # Some routes replace the key that they are given.
        if server.send("GET", other.page).status_code == 404:
            other = Table(server.send, "Others")
        reply = ask(server, method, path.replace("THEIRS", other.key))
        if arguments & {"game_id", "player_id", "payment_id"}:
            assert reply.status_code == 404, f"{method} {path}"
        assert "Secret Sam" not in reply.all
    assert table.export() == before


@pytest.mark.parametrize("origin", ["http://elsewhere.test", "null", "http://127.0.0.1:1"])
def test_every_post_from_another_site_is_refused(server, url_map, table, origin):
    posts = [path for method, path, _ in requests(url_map, table.key) if method == "POST"]
    let_in = {path for path in posts if ask(server, "POST", path, Origin=origin).status_code != 403}
    assert let_in == {"/api/sync/tables", f"/api/sync/tables/{table.key}"}
    ours = f"http://127.0.0.1:{server.port}"
    assert ask(server, "POST", f"{table.page}/g/ours", Origin=ours).status_code == 303
