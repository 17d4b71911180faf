"""Wherever in a request the database fails, the answer is a sentence, and a true one."""

import itertools
import json
import sqlite3
from contextlib import contextmanager

import psycopg
import pytest
from sqlalchemy import event
from sqlalchemy.exc import DBAPIError

from scorekeeper.store.database.connection import db
from scorekeeper.store.database.failures import cause_of
from tests.cases import round_

OTHERS = "FROM pg_stat_activity WHERE datname = current_database() AND pid != pg_backend_pid()"


def sqlite_error(name, message="no telling words"):
    error = sqlite3.OperationalError(message)
    error.sqlite_errorcode = getattr(sqlite3, name)
    return DBAPIError.instance("", None, error, sqlite3.Error)


def postgres_error(state):
    return DBAPIError.instance("", None, psycopg.errors.lookup(state)("voll"), psycopg.Error)


@pytest.mark.parametrize(
    ("error", "cause"),
    [
        (sqlite_error("SQLITE_FULL"), "full"),
        (sqlite_error("SQLITE_BUSY_TIMEOUT"), "busy"),
        (sqlite_error("SQLITE_CORRUPT_INDEX"), "damaged"),
        (sqlite_error("SQLITE_CANTOPEN", "/home/sherlock/full-house"), "unreachable"),
        (postgres_error("53100"), "full"),
        (postgres_error("55P03"), "busy"),
        (postgres_error("57P01"), "unreachable"),
        (postgres_error("25006"), "unreachable"),
        (postgres_error("XX001"), "damaged"),
        (postgres_error("23505"), None),
    ],
)
def test_a_failure_goes_by_its_code(error, cause):
    assert cause_of(error) == cause


@pytest.fixture
def failing_at(app, config):
    """Fails at the given statement, commit or rollback. PostgreSQL does so as in a restart."""
    with app.app_context():
        engine = db.engine

    @contextmanager
    def failing_at(step):
        steps, failed = itertools.count(), []
        moments = ["before_cursor_execute", "commit", *["rollback"] * bool(config.database_url)]

        def fail(*_):
            if next(steps) != step:
                return
            failed.append(step)
            if not config.database_url:
                raise sqlite_error("SQLITE_IOERR_READ")
            with psycopg.connect(config.database_url, autocommit=True) as admin:
                admin.execute(f"SELECT pg_terminate_backend(pid, 5000) {OTHERS}")

        for moment in moments:
            event.listen(engine, moment, fail)
        yield failed
        for moment in moments:
            event.remove(engine, moment, fail)

    return failing_at


@pytest.mark.parametrize("through", ["board", "api"])
def test_the_answer_to_a_round_is_true_wherever_it_fails(client, table, failing_at, through):
    said = set()
    for step in itertools.count():
        game, token = table.start(), f"{step:022}"
        with failing_at(step) as failed:
            if through == "api":
                write = {"id": token, "version": 0, "entry": round_(lowest="Bob")}
                reply = client.post(f"{table.api}/games/{game}/entries", data=json.dumps(write))
            else:
                form = {"token": token, "version": 0, "knocker": "Ann", "lowest": "Bob"}
                reply = client.post(
                    f"{table.page}/g/{game}", data=form, headers={"HX-Request": "1"}
                )
        if not failed:
            break
        saved = table.state(game)["version"] == 1
        true = ["Saved, but" if saved else "Not saved", "may or may not"]
        found = {one for one in true if one in reply.text}
        assert (reply.status_code, bool(found)) in [(503, True), *[(200, False)] * saved], step
        said |= found
    assert "Not saved" in said
    assert "Saved, but" in said or through == "api"


def test_a_page_gets_a_sentence_wherever_it_fails(client, table, failing_at):
    board = f"{table.page}/g/{table.start()}"
    for step in itertools.count():
        with failing_at(step) as failed:
            reply = client.get(board)
        if not failed:
            break
        assert (reply.status_code, "Not loaded" in reply.text) in [(503, True), (200, False)]
    assert step > 1


def test_a_commit_whose_outcome_is_unknown_is_not_called_unsaved(app, table):
    def fail(_):
        raise sqlite_error("SQLITE_IOERR_DIR_FSYNC")

    game = table.start()
    with app.app_context():
        event.listen(db.engine, "commit", fail)
    assert "may or may not" in table.write(game, round_(lowest="Ann"), 503)["error"]
