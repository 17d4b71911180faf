"""Sharing a table's links, and replacing them."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from scorekeeper.config import Config
from scorekeeper.server import addresses
from scorekeeper.server.application import served_app
from tests.pages import sender, submit, words
from tests.serving import Table


def configure(app, **settings):
    app.config["SCOREKEEPER"] = replace(app.config["SCOREKEEPER"], **settings)


def test_share_gives_the_wifi_address_when_opened_as_localhost(tmp_path, monkeypatch):
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)])
        for name, ip in (("lo", "127.0.0.1"), ("docker0", "172.17.0.1"), ("wlan0", "10.0.0.7"))
    ]
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: adapters)
    client = served_app(Config(tmp_path)).test_client()
    table = Table(sender(client))
    assert "Other phones cannot reach" in words(client.get(f"{table.page}/share"))
    app = served_app(Config(tmp_path, host="0.0.0.0"))
    client = app.test_client()
    page = client.get(f"{table.page}/share", base_url="http://localhost:8031")
    assert f"http://10.0.0.7:8031{table.watch_page}" in words(page)
    assert page.text.count('class="segno"') == 2
    configure(app, public_url="https://cards.example.org")
    assert f"https://cards.example.org{table.page}" in words(client.get(f"{table.page}/share"))


@pytest.mark.parametrize("role", ["watch", "keeper"])
def test_replacing_one_link_leaves_the_other(client, table, role):
    landing = submit(client, f"{table.page}/share/{role}").location
    assert f"The {role} link is new" in words(client.get(landing))
    found = [client.get(page).status_code for page in (table.watch_page, table.page)]
    assert found == ([404, 200] if role == "watch" else [200, 404])


def test_a_keeper_whose_reply_was_lost_gets_the_new_link_on_trying_again(client, table):
    replace_it = f"{table.page}/share/keeper"
    landing = submit(client, replace_it, token="t" * 22).location
    assert submit(client, replace_it, token="t" * 22).location == landing
    submit(client, replace_it, 404, token="u" * 22)


def test_replacing_the_watch_link_acts_once_however_often_it_is_sent(client, table):
    def replace_it():
        landing = submit(client, f"{table.page}/share/watch", old=table.watch_key).location
        return words(client.get(landing))

    assert f'name="old" value="{table.watch_key}"' in client.get(f"{table.page}/share").text
    assert replace_it() == replace_it()
    assert client.get(table.watch_page).status_code == 404
