"""Sharing links, replacing them, and who may make a table."""

import json
from dataclasses import replace
from types import SimpleNamespace

import pytest

from scorekeeper.store.tables import host_key
from scorekeeper.web import addresses
from scorekeeper.web.screens import share
from tests import tour
from tests.pages import submit, words
from tests.serving import Table


def configure(app, **settings):
    app.config["SCOREKEEPER"] = replace(app.config["SCOREKEEPER"], **settings)


def test_share_gives_the_wifi_address_when_opened_as_localhost(app, client, table, monkeypatch):
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)])
        for name, ip in (("lo", "127.0.0.1"), ("docker0", "172.17.0.1"), ("wlan0", "10.0.0.7"))
    ]
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: adapters)
    share._listening_url.cache_clear()
    assert "Other phones cannot reach" in words(client.get(f"{table.page}/share"))
    configure(app, host="0.0.0.0")
    page = client.get(f"{table.page}/share", base_url="http://localhost:8031")
    assert f"http://10.0.0.7:8031{table.watch_page}" in words(page)
    assert page.text.count("<svg") == 2
    configure(app, public_url="https://cards.example.org")
    assert f"https://cards.example.org{table.page}" in words(client.get(f"{table.page}/share"))


@pytest.mark.parametrize("role", ["watch", "keeper"])
def test_replacing_one_link_leaves_the_other(client, table, role):
    landing = submit(client, f"{table.page}/share/{role}").location
    assert f"The {role} link is new" in words(client.get(landing))
    found = [client.get(page).status_code for page in (table.watch_page, table.page)]
    assert found == ([404, 200] if role == "watch" else [200, 404])


def test_a_browser_lists_only_the_tables_that_it_has_opened(app, client, send, table):
    other = Table(send, "Sundays")
    assert "Fridays" not in client.get("/").text
    client.get(table.watch_page)
    home = client.get("/").text
    assert table.watch_key in home
    assert table.key not in home
    assert other.key not in home
    assert app.test_client().get("/host/guess").status_code == 404


def test_only_the_host_makes_tables_when_so_set(app, client, table):
    configure(app, host_only=True)
    with app.app_context():
        key = host_key()
    export = json.dumps(table.export())
    for path, body in (("/api/v1/tables", '{"name": "T"}'), ("/api/v1/imports", export)):
        assert client.post(path, data=body).status_code == 403
        assert (
            client.post(path, data=body, headers={"Authorization": f"Bearer {key}"}).status_code
            == 201
        )
    assert [client.post(path).status_code for path in ("/new/scat", "/import")] == [403, 403]
    assert table.start()
    assert table.key in client.get(f"/host/{key}").text
    assert client.get("/new/scat").status_code == 200


def test_names_stay_text_and_no_page_has_inline_script(client, send):
    for name, path in tour.played_screens(send, "", tour.AWKWARD).items():
        reply = client.get(path)
        assert reply.status_code == 200, name
        assert reply.text.count("<script") == 1, name
        assert "script-src 'self';" in reply.headers["Content-Security-Policy"]
        assert reply.headers["Referrer-Policy"] == "same-origin"


def test_a_poll_gets_204_until_something_changes(client, table):
    board = f"{table.watch_page}/g/{table.start()}"
    seen = {"Seen-Revision": client.get(board).text.split('data-revision="')[1].split('"')[0]}
    assert client.get(board, headers=seen).status_code == 204
    table.start()
    assert client.get(board, headers=seen).status_code == 200


def test_the_manifest_starts_at_the_link_in_use_and_its_icons_exist(client, table):
    manifest = json.loads(client.get(f"{table.watch_page}/manifest.webmanifest").data)
    assert manifest["start_url"] == table.watch_page
    assert [client.get(icon["src"]).mimetype for icon in manifest["icons"]] == ["image/png"] * 2


def test_a_keeper_whose_reply_was_lost_gets_the_new_link_on_trying_again(client, table):
    replace_it = f"{table.page}/share/keeper"
    landing = submit(client, replace_it, token="t" * 22).location
    assert submit(client, replace_it, token="t" * 22).location == landing
    submit(client, replace_it, 404, token="u" * 22)
