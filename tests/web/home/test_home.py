"""The first screen, and the manifest for a phone's home screen."""

import json
import re
from datetime import UTC, datetime, timedelta

import pytest

from scorekeeper.store.access import host_key
from tests.cases import END, round_
from tests.pages import player_ids, submit, words
from tests.serving import Table


def test_a_browser_lists_only_the_tables_that_it_has_opened(app, client, send, table):
    other = Table(send, "Sundays")
    assert "Fridays" not in client.get("/").text
    client.get(table.watch_page)
    home = client.get("/").text
    assert table.watch_key in home
    assert table.key not in home
    assert other.key not in home
    assert app.test_client().get("/host/guess").status_code == 404


def test_the_manifest_starts_at_the_link_in_use_and_its_icons_exist(client, table):
    manifest = json.loads(client.get(f"{table.watch_page}/manifest.webmanifest").data)
    assert manifest["start_url"] == table.watch_page
    assert [client.get(icon["src"]).mimetype for icon in manifest["icons"]] == ["image/png"] * 2


def test_it_leads_with_continue_then_same_again_then_games_at_the_same_table(client, table):
    last_week = (datetime.now(UTC) - timedelta(weeks=1)).isoformat()
    table.start(round_(lowest="Ann"), game="switch", rules={"lives": 5}, started=last_week)
    client.get(table.page)
    home = client.get("/")
    assert (
        "Continue Switch · Round 2 · Ann, Bob and Cat Same again Switch · Ann, Bob and Cat "
        "A new game at Fridays Play Switch"
    ) in words(home)
    assert 'href="/new/' not in home.text
    assert 'href="/new/scat"' in client.get("/?new").text
    again = submit(client, re.search(r'action="(.*?)"', home.text)[1], seen=1).location
    file = table.file(again.split("/")[-1])
    assert (file["game"], file["rules"]["lives"], file["dealer"]) == ("switch", 5, "Bob")
    assert "Same again" not in words(client.get("/"))


def test_the_hosts_icon_opens_the_hosts_link(app, client):
    with app.app_context():
        link = f"/host/{host_key()}"
    manifest = re.search(r'rel="manifest" href="(.*?)"', client.get(link).text)[1]
    assert json.loads(client.get(manifest).data)["start_url"] == link


@pytest.mark.parametrize(
    ("language", "game"),
    [
        ("en-US", "scat"),
        ("en-GB", "scat"),
        ("fr", "scat"),
        ("de-AT", "schwimmen"),
        ("de-CH", "hose-abe"),
        ("nl-BE", "eenendertigen"),
    ],
)
def test_it_leads_with_the_readers_own_game_and_offers_each_once(client, language, game):
    offered = re.findall(
        r'href="/new/([\w-]+)"', client.get("/", headers={"Accept-Language": language}).text
    )
    assert (offered[0], len(offered), len(set(offered))) == (game, 10, 10)


def test_same_again_names_only_those_whom_it_will_seat(client, table):
    table.start(END)
    ids = player_ids(client, table)
    submit(client, f"{table.page}/players/{ids['Bob']}/edit", gone_home="yes")
    assert "Same again Scat · Ann and Cat" in words(client.get("/"))
    submit(client, f"{table.page}/players/{ids['Cat']}/edit", retired="yes")
    assert "Same again" not in words(client.get("/"))
