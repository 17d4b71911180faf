"""The answer to a round says truly whether it was saved."""

import sqlite3

import pytest
from sqlalchemy import event
from sqlalchemy.exc import OperationalError

from scorekeeper.store.database.announcements import table_changed
from scorekeeper.store.database.connection import db
from scorekeeper.web.game import board
from tests.pages import words

ROUND = {"token": "x" * 22, "version": 0, "knocker": "Ann", "lowest": "Bob"}


def fail(_):
    full = sqlite3.OperationalError()
    full.sqlite_errorcode = sqlite3.SQLITE_FULL
    raise OperationalError("COMMIT", None, full)


@pytest.fixture
def game(table):
    return table.start()


@pytest.fixture
def tap(client, table, game):
    def tap(**fields):
        path, script = f"{table.page}/g/{game}", {"HX-Request": "true"}
        return client.post(path, data=ROUND | fields, headers=script)

    return tap


@pytest.fixture
def engine(app):
    with app.app_context():
        return db.engine


@pytest.fixture
def heard():
    heard = []
    with table_changed.connected_to(lambda table_id: heard.append(table_id)):
        yield heard


def test_it_is_the_board_that_a_reload_gives(tap, client, table, game):
    drawn = tap()
    reloaded = client.get(f"{table.page}/g/{game}", headers={"HX-Request": "true"})
    assert [line for line in drawn.text.splitlines() if 'name="token"' not in line] == [
        line for line in reloaded.text.splitlines() if 'name="token"' not in line
    ]


@pytest.mark.parametrize("fields", [{}, {"do": "end", "lowest": []}], ids=["a round", "the end"])
def test_a_commit_that_fails_says_not_saved_and_can_be_tried_again(
    tap, table, game, engine, heard, fields
):
    event.listen(engine, "commit", fail)
    refused = tap(**fields)
    event.remove(engine, "commit", fail)
    assert (refused.status_code, heard, table.state(game)["version"]) == (503, [], 0)
    assert "Not saved, try again: the disk is full." in words(refused)
    assert refused.headers["Scorekeeper"] == "1"
    assert tap(**fields).status_code == 200
    assert (len(heard), table.state(game)["version"]) == (1, 1)


def test_a_form_without_a_script_is_not_sent_on_after_a_failed_commit(client, table, game, engine):
    event.listen(engine, "commit", fail)
    refused = client.post(f"{table.page}/g/{game}", data=ROUND)
    event.remove(engine, "commit", fail)
    assert (refused.status_code, table.state(game)["version"]) == (503, 0)


def test_a_round_whose_board_cannot_be_drawn_is_still_saved(tap, table, game, heard, monkeypatch):
    monkeypatch.setattr(board, "render_board", lambda *_, **__: 1 / 0)
    assert tap().status_code == 500
    assert (len(heard), table.state(game)["version"]) == (1, 1)


def test_a_repeat_is_answered_with_the_board_and_changes_nothing(tap, table, game, heard):
    assert words(tap()) == words(tap())
    assert (len(heard), table.state(game)["version"]) == (1, 1)


def test_a_fault_after_the_commit_is_our_mistake_and_logs_no_key(tap, table, caplog):
    with table_changed.connected_to(lambda _: 1 / 0):
        assert "Reload to see where things stand." in words(tap())
    assert "ZeroDivisionError" in caplog.text
    assert table.key not in caplog.text
