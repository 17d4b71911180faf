"""Imports are whole or absent, and exports are of one moment."""

import io
import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import func, select

from scorekeeper.store import models, rate_limits, whole_tables
from scorekeeper.store.database.connection import run
from scorekeeper.web.shared.bodies import LARGE_BODY
from tests.cases import END, round_
from tests.pages import player_ids, sender, submit
from tests.serving import Table
from tests.syncing import tables_of


@pytest.fixture
def export(table):
    for _ in range(3):
        table.start(round_(lowest="Ann"), END, rules={"token_value": 25})
    table.pay("Ann", "Bob", 5)
    return table.export()


def rows(app, model):
    with app.app_context():
        return run(select(func.count()).select_from(model)).scalar()


def before_each_call(monkeypatch, owner, name, meanwhile):
    """`meanwhile` runs as another request would: in a thread of its own."""
    original = getattr(owner, name)

    def interrupted(*given):
        with ThreadPoolExecutor() as other_phone:
            other_phone.submit(meanwhile).result()
        return original(*given)

    monkeypatch.setattr(owner, name, interrupted)


def test_an_import_that_fails_late_leaves_nothing(app, table, export):
    export["payments"][0]["to"] = "Nobody"
    assert "Nobody" in table.call("POST", "/api/v1/imports", export, 422)["error"]
    assert (rows(app, models.Table), rows(app, models.Game)) == (1, 3)


def test_an_export_follows_play_and_renames(app, table, export, monkeypatch):
    browser = app.test_client()
    other, ann = table.through(sender(browser)), player_ids(browser, table)["Ann"]
    game = other.start()
    steps = [
        lambda: other.write(game, round_(lowest="Bob")),
        lambda: submit(browser, f"{table.page}/players/{ann}/edit", name="Anna"),
    ]
    before_each_call(monkeypatch, whole_tables, "dump", lambda: steps and steps.pop(0)())
    during = table.export()
    assert (steps, len(during["games"])) == ([], 4)
    assert during == table.export()
    assert '"Ann"' not in json.dumps(during)


def once_before(monkeypatch, owner, name, meanwhile):
    steps = [meanwhile]
    before_each_call(monkeypatch, owner, name, lambda: steps and steps.pop()())


def test_an_export_never_gives_the_table_that_took_a_deleted_ones_id(
    app, table, export, monkeypatch
):
    browser = app.test_client()

    def meanwhile():
        submit(browser, f"{table.page}/delete", name="Fridays")
        Table(sender(browser), "A stranger's").start()

    once_before(monkeypatch, whole_tables, "dump", meanwhile)
    table.call("GET", f"{table.api}/file", status=404)


class Unread(io.BytesIO):
    def readinto(self, _):
        raise AssertionError("The body was read.")


def test_a_sender_who_is_over_a_rate_is_refused_before_the_body(client, table, monkeypatch):
    def post(path):
        body = Unread(b" " * (LARGE_BODY + 1))
        return client.post(path, input_stream=body, content_type="multipart/form-data; boundary=x")

    monkeypatch.setattr(rate_limits, "NEW_TABLES_A_MINUTE", 1)
    assert [post(path).status_code for path in ("/api/v1/imports", "/import")] == [429, 429]
    monkeypatch.setattr(rate_limits, "UPLOADS_A_MINUTE", 1)
    assert client.post(f"{table.api}/games", data=b" " * (LARGE_BODY + 1)).status_code == 400
    assert "over 1 large files" in post(f"{table.api}/games").json["error"]


def test_an_upload_needs_no_temporary_folder(app, client, export, monkeypatch, tmp_path):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "missing"))
    file = json.dumps(export).encode().ljust(2_000_000)
    parts = [b'name="token"\r\n\r\n' + b"t" * 32, b'name="file"; filename="t"\r\n\r\n' + file]
    body = b"".join(b"--x\r\nContent-Disposition: form-data; %s\r\n" % part for part in parts)
    reply = client.post(
        "/import", data=body + b"--x--\r\n", content_type="multipart/form-data; boundary=x"
    )
    assert (reply.status_code, len(tables_of(app))) == (303, 2)
