"""Kills, full disks, locks and backups, against a real server on SQLite."""

import http.client
import json
import random
import sqlite3
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from urllib.parse import urlencode

import psutil
import pytest

from tests.cases import round_
from tests.serving import Server, Table, command


class Writer:
    """Writes numbered rounds, and retries under the same id whatever was not acknowledged."""

    def __init__(self, server):
        self.table = Table(server.send)
        self.game = self.table.start()
        self.acknowledged, self.stop, self.wrote = 0, threading.Event(), threading.Event()

    def write_one(self, status=200):
        number = self.acknowledged
        entry = round_(drawn=True, note=f"{number:<200}")
        reply = self.table.write(self.game, entry, status, id=f"w{number}", version=number)
        self.acknowledged += status == 200
        self.wrote.set()
        return reply

    def write_until_stopped(self):
        try:
            while not self.stop.is_set() and self.acknowledged < 4000:
                self.write_one()
        except (OSError, http.client.HTTPException):
            return

    def stored(self, table=None):
        return [int(entry["note"]) for entry in (table or self.table).file(self.game)["log"]]


class Tapper(Writer):
    """The same through the board's form, whose reply is drawn during the commit."""

    def write_one(self):
        number = self.acknowledged
        form = urlencode({"token": f"{number:022}", "version": number, "drawn": "on"})
        headers = {"HX-Request": "true", "Content-Type": "application/x-www-form-urlencoded"}
        reply = self.table.send("POST", f"{self.table.page}/g/{self.game}", form, headers)
        assert reply.status_code == 200
        self.acknowledged += 1
        self.wrote.set()

    def stored(self):
        return list(range(self.table.state(self.game)["version"]))


def database(server):
    return closing(sqlite3.connect(server.data_dir / "scorekeeper.sqlite3", isolation_level=None))


@pytest.mark.parametrize("kind", [Writer, Tapper])
def test_every_acknowledged_entry_survives_being_killed_again_and_again(server, kind):
    writer, rng = kind(server), random.Random(31)
    with ThreadPoolExecutor(1) as pool:
        for _ in range(8):
            writer.wrote.clear()
            writing = pool.submit(writer.write_until_stopped)
            assert writer.wrote.wait(30)
            time.sleep(rng.uniform(0, 0.2))
            server.kill()
            writing.result()
            server.start()
            assert writer.stored()[: writer.acknowledged] == list(range(writer.acknowledged))
    writer.write_one()
    assert writer.stored() == list(range(writer.acknowledged))
    assert command("check", data_dir=server.data_dir).code == 0


def test_check_fails_on_a_tampered_summary(server):
    game = Writer(server).game
    with database(server) as raw:
        raw.execute("""UPDATE games SET summary = replace(summary, '"score":3', '"score":2')""")
    for _ in range(2):
        checked = command("check", data_dir=server.data_dir)
        assert checked.code == 1
        assert f"Game {game} has a summary that differs" in checked.out


def test_a_backup_taken_under_load_restores(server, tmp_path):
    writer, restored = Writer(server), tmp_path / "restored"
    restored.mkdir()
    with ThreadPoolExecutor(1) as pool:
        writing = pool.submit(writer.write_until_stopped)
        assert writer.wrote.wait(30)
        before = writer.acknowledged
        backed_up = command("backup", restored / "scorekeeper.sqlite3", data_dir=server.data_dir)
        checked = command("check", data_dir=server.data_dir)
        writer.stop.set()
        writing.result()
    assert (backed_up.code, checked.code) == (0, 0), backed_up.err + checked.out
    assert command("check", data_dir=restored).code == 0
    with Server(restored) as second:
        stored = writer.stored(writer.table.through(second.send))
    assert stored == list(range(len(stored)))
    assert before <= len(stored) < writer.acknowledged


def test_a_locked_database_says_not_saved_and_logs_no_key(server):
    writer = Writer(server)
    with database(server) as raw:
        raw.execute("BEGIN IMMEDIATE")
        assert writer.write_one(503)["error"] == "Not saved, try again: the database is busy."
    writer.write_one()
    assert writer.stored() == [0]
    assert "locked" in server.log.read_text()
    assert writer.table.key not in server.log.read_text()


@pytest.mark.skipif(not psutil.LINUX, reason="only Linux can limit a running process's files")
def test_a_full_disk_says_not_saved_and_leaves_the_data_whole(server):
    writer, process = Writer(server), psutil.Process(server.process.pid)
    size = (server.data_dir / "scorekeeper.sqlite3").stat().st_size
    process.rlimit(psutil.RLIMIT_FSIZE, (size, psutil.RLIM_INFINITY))
    path = f"{writer.table.api}/games/{writer.game}/entries"
    for number in range(200):
        body = {
            "id": f"w{number}",
            "version": number,
            "entry": round_(drawn=True, note=f"{number:<200}"),
        }
        reply = server.send("POST", path, json.dumps(body))
        if reply.status_code != 200:
            break
    assert (reply.status_code, b"Not saved, try again" in reply.data) == (503, True)
    assert writer.stored() == list(range(number))
    process.rlimit(psutil.RLIMIT_FSIZE, (psutil.RLIM_INFINITY,) * 2)
    writer.acknowledged = number
    writer.write_one()
    assert command("check", data_dir=server.data_dir).code == 0


def test_an_unexpected_error_gets_our_page_and_logs_no_key(server):
    writer = Writer(server)
    with database(server) as raw:
        raw.execute("UPDATE games SET setup = 'damaged', fingerprint = ''")
    reply = server.send("GET", f"{writer.table.page}/g/{writer.game}")
    assert (reply.status_code, b"Back to the table" in reply.data) == (500, True)
    assert "board.show" in server.log.read_text()
    assert writer.table.key not in server.log.read_text()
