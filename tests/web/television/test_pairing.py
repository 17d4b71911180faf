"""A television's code: single use, short-lived, limited, and good for watching only."""

import re
import time

from tests.pages import submit, words
from tests.serving import Table


def code_on(television):
    return re.search(r'id="code"[^>]*>(.*?)<', television.get("/tv").text)[1]


def test_a_code_gives_one_television_the_watch_link_once(app, client, send, table):
    television, onlooker = app.test_client(), app.test_client()
    code = code_on(television)
    assert code_on(television) == code != code_on(onlooker)
    submit(client, f"{table.watch_page}/pair", 403, code=code)
    submit(client, f"{table.page}/pair", code=f" {code.lower()} ")
    submit(client, f"{Table(send).page}/pair", 422, code=code)
    assert onlooker.get("/tv").status_code == 200
    assert television.get("/tv").location == f"{table.watch_page}/tv"
    submit(client, f"{table.page}/pair", 422, code=code)


def test_a_television_stays_paired_until_it_asks_anew_or_the_link_is_replaced(app, client, table):
    television = app.test_client()
    for unpair in (
        lambda: television.get("/tv?new"),
        lambda: submit(client, f"{table.page}/share/watch"),
    ):
        code = code_on(television)
        submit(client, f"{table.page}/pair", code=code)
        assert [television.get("/tv").location for _ in range(3)] == [f"{table.watch_page}/tv"] * 3
        unpair()
        assert code_on(television) != code


def test_a_code_lapses_after_ten_minutes(app, client, table, monkeypatch):
    television = app.test_client()
    code = code_on(television)
    monkeypatch.setattr("scorekeeper.store.screens.now", lambda: int(time.time()) + 601)
    assert "No TV is showing" in words(submit(client, f"{table.page}/pair", 422, code=code))
    assert code_on(television) != code


def test_guesses_and_new_codes_are_limited(app, client, table, monkeypatch):
    monkeypatch.setattr("scorekeeper.store.rate_limits.now", lambda: 1_800_000_000)
    code = code_on(app.test_client())
    for guess in ("AAAAAA", "", "\x00", "%", "A" * 999):
        submit(client, f"{table.page}/pair", 422, code=guess)
    assert "too many codes" in words(submit(client, f"{table.page}/pair", 429, code=code))
    assert [app.test_client().get("/tv").status_code for _ in range(10)] == [200] * 9 + [429]
