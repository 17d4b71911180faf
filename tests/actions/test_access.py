"""What each key lets its holder do, and that a replaced one lets them do nothing."""

import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from scorekeeper.actions.tables import replace_host_link, replace_watch_link
from scorekeeper.engine.rules.settings import Rules
from scorekeeper.refusal import Forbidden, Missing
from scorekeeper.store.access import access_for, host_key
from scorekeeper.store.database.announcements import table_changed
from scorekeeper.store.database.transactions import read_steadily
from scorekeeper.store.rate_limits import count_attempt
from scorekeeper.web.shared.house_rules import form_values
from tests.cases import refused, round_
from tests.pages import submit, words
from tests.serving import Table

FORM = form_values(Rules()) | {"currency": "USD", "player": ["Ann", "Bob"], "token": "t" * 22}


def configure(app, **settings):
    app.config["SCOREKEEPER"] = replace(app.config["SCOREKEEPER"], **settings)


def key_in(address):
    return address.split("/")[2]


def replace_keeper_key(client, key):
    return key_in(submit(client, f"/t/{key}/share/keeper").location)


def test_an_old_setup_form_does_not_lead_to_the_key_that_replaced_its_own(client):
    old = key_in(submit(client, "/new/scat", **FORM).location)
    new = replace_keeper_key(client, old)
    assert key_in(submit(client, "/new/scat", **FORM).location) not in (old, new)


def test_a_write_in_flight_does_not_outlive_its_key(app, client, send, table):
    game, new_keys = table.start(), []
    view = app.view_functions["api.record"]

    def let_in_just_before_the_key_is_replaced():
        with ThreadPoolExecutor() as other_phone:
            new_keys.append(other_phone.submit(replace_keeper_key, client, table.key).result())
        return view()

    app.view_functions["api.record"] = let_in_just_before_the_key_is_replaced
    assert "No table" in table.write(game, round_(lowest="Ann"), 404)["error"]
    kept = Table(send, keys={"key": new_keys[0], "watch_key": table.watch_key})
    assert kept.file(game)["log"] == []


def test_a_setup_form_sent_twice_leads_to_its_own_table(client, table):
    first = submit(client, "/new/scat", **FORM).location
    assert submit(client, "/new/scat", **FORM).location == first
    assert key_in(first) != table.key


def test_keys_are_128_bits_in_hex_and_a_wrong_one_opens_nothing(table):
    assert re.fullmatch("[0-9a-f]{32} [0-9a-f]{32}", f"{table.key} {table.watch_key}")
    assert "No table" in table.call("GET", f"{table.api}0/balances", status=404)["error"]


def test_a_watcher_reads_but_neither_writes_nor_sees_controls(app, client, table):
    api = f"/api/v1/tables/{table.watch_key}"
    assert table.call("GET", f"{api}/balances") == table.books()
    # Before the body is even read.
    assert "watch link" in table.call("POST", f"{api}/payments", {}, 403)["error"]
    for page in ("new", "new/scat"):
        assert client.get(f"{table.watch_page}/{page}").status_code == 403
        assert client.get(f"{table.page}/{page}").status_code == 200
    with app.app_context(), refused("watch link", Forbidden):
        replace_watch_link(access_for(table.watch_key))


def test_the_first_screen_lists_tables_newest_first_under_the_better_key(app, client, send, table):
    newer = Table(send, "Sundays")
    for page in (table.watch_page, table.page, newer.watch_page):
        client.get(page)
    assert re.findall(r'"/t/(\w+)"', client.get("/").text) == [newer.watch_key, table.key]
    with app.app_context():
        host = f"/host/{host_key()}"
    assert re.findall(r'"/t/(\w+)"', client.get(host).text) == [newer.key, table.key]


def test_only_a_page_that_a_person_opened_is_remembered(client, table):
    client.get(f"{table.api}/balances")
    client.get(table.page, headers={"HX-Request": "true"})
    client.get(f"{table.page}/g/no-such-game")
    assert table.key not in client.get("/").text


def test_a_replaced_host_link_makes_no_more_tables(app, client):
    configure(app, host_only=True)
    with app.app_context():
        old = host_key()
    client.get(f"/host/{old}")
    with app.app_context():
        replace_host_link()
        new = host_key()
    assert "Only the host" in words(submit(client, "/new/scat", 403, **FORM))
    assert [client.get(f"/host/{key}").status_code for key in (old, new)] == [404, 200]
    submit(client, "/new/scat", **FORM)


def test_a_write_is_taken_only_from_our_own_pages(app, client):
    configure(app, public_url="https://Cards.example.org")

    def post(headers):
        return client.post("/api/v1/tables", json={"name": "T"}, headers=headers)

    for ours in ("http://localhost", "https://LOCALHOST", "https://cards.example.org"):
        assert post({"Origin": ours}).status_code == 201
    assert post({"Sec-Fetch-Site": "same-origin"}).status_code == 201
    for theirs in ("http://localhost:1", "null", ""):
        assert post({"Origin": theirs}).status_code == 403
    assert "another site" in post({"Sec-Fetch-Site": "cross-site"}).json["error"]
    assert client.get("/", headers={"Sec-Fetch-Site": "cross-site"}).status_code == 200


def test_a_page_is_never_stored_but_a_manifest_may_be(client, table):
    assert client.get(table.page).headers["Cache-Control"] == "no-store"
    assert "max-age" in client.get("/manifest.webmanifest").headers["Cache-Control"]


def test_a_host_name_has_at_most_260_characters(client):
    def status(length):
        return client.get(
            "/healthz", headers={"Host": ("a." * 200)[: length - 2] + "zz"}
        ).status_code

    assert (status(260), status(261)) == (200, 400)


def test_an_address_gets_its_sixty_tables_back_after_a_minute(client, monkeypatch):
    def make(second, address="127.0.0.1"):
        monkeypatch.setattr("scorekeeper.store.rate_limits.now", lambda: 1_800_000_000 + second)
        return client.post(
            "/api/v1/tables", json={"name": "T"}, environ_base={"REMOTE_ADDR": address}
        )

    assert {make(0).status_code for _ in range(60)} == {201}
    assert "60" in make(59).json["error"]
    assert (make(59, "127.0.0.2").status_code, make(60).status_code) == (201, 201)


def test_a_write_counts_once_and_is_announced_for_its_own_table(app, table):
    heard = []
    with app.app_context(), table_changed.connected_to(lambda table_id: heard.append(table_id)):
        held = access_for(table.key)
        before = held.revision
        replace_watch_link(held)
        assert held.revision == access_for(table.key).revision == before + 1
    assert heard == [held.table_id]


@pytest.mark.parametrize("torn_read_fails", [False, True])
@pytest.mark.parametrize("writes", [0, 1, 2])
def test_a_read_that_a_write_overtook_is_made_again(app, send, table, writes, torn_read_fails):
    busy, reads = Table(send, "Sundays"), []

    def read():
        reads.append(len(reads) + 1)
        if len(reads) <= writes:
            with ThreadPoolExecutor() as other_phone:
                other_phone.submit(busy.start).result()
            if torn_read_fails:
                raise LookupError
        return reads[-1]

    with app.app_context():
        assert read_steadily(access_for(busy.key).table_id, read) == writes + 1


def test_a_read_that_fails_with_no_write_to_blame_is_not_made_again(app, table):
    answers = iter(["no-such-key", table.key])
    with app.app_context(), pytest.raises(Missing):
        read_steadily(access_for(table.key).table_id, lambda: access_for(next(answers)))


def test_each_address_gets_its_own_attempts_back_after_a_minute(app, monkeypatch):
    def attempts(seconds, who):
        monkeypatch.setattr("scorekeeper.store.rate_limits.now", lambda: seconds)
        return [count_attempt(who, 2) for _ in range(3)].count(True)

    with app.app_context():
        assert [attempts(0, "a"), attempts(0, "b"), attempts(59, "a"), attempts(60, "a")] == [
            2,
            2,
            0,
            2,
        ]


def test_a_servers_pages_may_call_only_the_server(client):
    headers = client.get("/").headers
    assert headers["Content-Security-Policy"].endswith("connect-src 'self'")
    assert (headers["Scorekeeper"], headers["X-Content-Type-Options"]) == ("1", "nosniff")
