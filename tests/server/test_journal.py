"""The journal that a server keeps between writes holds nothing that is needed, or was deleted."""

import re
import shutil
import signal
import sys
from urllib.parse import urlencode

import pytest
from sqlalchemy import create_engine

from scorekeeper.store.database import FILE_NAME
from scorekeeper.store.journal import MOST_BYTES, keeping_journal
from tests.cases import round_
from tests.serving import Server, Table, command

FORM = {"Content-Type": "application/x-www-form-urlencoded"}


def journal_of(server):
    return server.data_dir / f"{FILE_NAME}-journal"


def test_after_a_kill_between_writes_the_database_is_whole_without_it(server, tmp_path):
    table = Table(server.send)
    game = table.start()
    table.write(game, round_(drawn=True))
    server.kill()
    assert journal_of(server).stat().st_size
    (moved := tmp_path / "moved").mkdir()
    shutil.copy(server.data_dir / FILE_NAME, moved)
    assert command("check", data_dir=moved).code == 0
    with Server(moved) as second:
        assert table.through(second.send).state(game)["version"] == 1


def test_left_beside_a_restored_backup_it_changes_nothing(server, tmp_path):
    table = Table(server.send)
    game = table.start()
    assert command("backup", tmp_path / "backup", data_dir=server.data_dir).code == 0
    for _ in range(3):
        table.write(game, round_(drawn=True))
    server.kill()
    shutil.copy(tmp_path / "backup", server.data_dir / FILE_NAME)
    assert journal_of(server).stat().st_size
    assert command("check", data_dir=server.data_dir).code == 0
    server.start()
    assert table.state(game)["version"] == 0


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no signal for Ctrl+C")
@pytest.mark.parametrize("asking", [signal.SIGINT, signal.SIGTERM])
def test_a_server_that_is_stopped_leaves_none(server, asking):
    Table(server.send)
    assert journal_of(server).exists()
    server.process.send_signal(asking)
    server.process.wait(30)
    assert not journal_of(server).exists()


@pytest.mark.parametrize("rounds", [1, 3500], ids=["at once", "in turns"])
def test_it_holds_nothing_of_a_deleted_table(tmp_path, rounds):
    with Server(tmp_path / "data", automatic_backups="false") as server:
        table, other = Table(server.send, "Unmentionable"), Table(server.send)
        table.start(*[round_(drawn=True, note="Unmentionable")] * rounds)
        assert b"Unmentionable" in journal_of(server).read_bytes()
        deleting = urlencode({"token": "x" * 22, "name": "Unmentionable"})
        assert server.send("POST", f"{table.page}/delete", deleting, FORM).status_code == 303
        assert [one for one in server.data_dir.iterdir() if b"Unment" in one.read_bytes()] == []
        other.start()
        assert journal_of(server).stat().st_size


def test_it_holds_nothing_of_a_cleared_pay_handle(server):
    table = Table(server.send)
    table.start()
    player = re.search(rb'/players/(\d+)"', server.send("GET", f"{table.page}/players").data)
    for handle in ("Unmentionable", ""):
        form = urlencode({"token": "x" * 22, "paypal": handle})
        reply = server.send("POST", f"{table.page}/money/{int(player[1])}/links", form, FORM)
        assert reply.status_code == 303
    assert b"Unmentionable" not in journal_of(server).read_bytes()


def test_a_large_write_leaves_it_small(tmp_path):
    engine = create_engine(f"sqlite:///{tmp_path / FILE_NAME}")
    with keeping_journal(engine), engine.connect() as held:
        for statement in (
            f"CREATE TABLE large AS SELECT zeroblob({4 * MOST_BYTES}) AS body",
            f"UPDATE large SET body = randomblob({4 * MOST_BYTES})",
        ):
            held.exec_driver_sql(statement)
            held.commit()
        assert (tmp_path / f"{FILE_NAME}-journal").stat().st_size == MOST_BYTES
