import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import PureWindowsPath
from types import SimpleNamespace

import pytest

from scorekeeper.actions.tables import replace_host_link
from scorekeeper.config import Config
from scorekeeper.store.database.automatic_backups import automatic_backups, back_up_if_due
from scorekeeper.store.database.backup import copy_sqlite
from scorekeeper.store.database.connection import FILE_NAME, db
from scorekeeper.store.database.file_damage import sqlite_uri
from scorekeeper.web.app import create_app
from tests.cases import refused
from tests.pages import sender
from tests.serving import Server, Table, altered, environment

HOUR = 60 * 60
NEW_YEAR = 1_767_225_600


@pytest.fixture
def config(tmp_path):
    return Config(tmp_path / "data")


@pytest.fixture
def file(app, config):
    return config.data_dir / FILE_NAME


@pytest.fixture
def back_up_at(file, monkeypatch):
    def back_up(hours):
        monkeypatch.setattr(
            "scorekeeper.store.database.automatic_backups.now", lambda: NEW_YEAR + int(hours * HOUR)
        )
        back_up_if_due(file, HOUR)
        return [one.stem[-9:-4] for one in automatic_backups(file)]

    return back_up


def games_in(backup):
    with closing(sqlite3.connect(backup)) as copy:
        return copy.execute("SELECT count(*) FROM games").fetchone()[0]


def test_the_latest_three_are_kept_and_one_for_each_of_three_earlier_days(file, table, back_up_at):
    for day in range(6):
        for hour in range(19, 23):
            table.start()
            left = back_up_at(24 * day + hour)
    assert left == ["06-22", "06-21", "06-20", "05-22", "04-22", "03-22"]
    assert list(map(games_in, automatic_backups(file))) == [24, 23, 22, 20, 16, 12]


def test_none_is_made_of_nothing_too_soon_or_without_a_change(send, back_up_at):
    assert back_up_at(0) == []
    table = Table(send)
    assert back_up_at(1) == back_up_at(5) == ["01-01"]
    table.start()
    assert back_up_at(1.5) == ["01-01"]
    assert back_up_at(6) == ["01-06", "01-01"]


def test_a_clock_that_was_ahead_stops_no_later_backup(table, back_up_at):
    for hours in (240, 241, 242, 1):
        table.start()
        left = back_up_at(hours)
    assert "01-01" in left


def test_quick_restarts_each_make_a_backup_dated_truly(file, table, monkeypatch):
    seconds = [NEW_YEAR]
    monkeypatch.setattr("scorekeeper.store.database.automatic_backups.now", lambda: sum(seconds))
    monkeypatch.setattr(
        "scorekeeper.store.database.automatic_backups.time", SimpleNamespace(sleep=seconds.append)
    )
    for _ in range(3):
        table.start()
        back_up_if_due(file)
    assert [one.stem[-6:] for one in automatic_backups(file)] == ["000002", "000001", "000000"]
    assert sum(seconds) == NEW_YEAR + 2


def test_damage_pushes_no_backup_out(file, table, back_up_at):
    for hour in range(3):
        table.start()
        back_up_at(hour)
    left = automatic_backups(file)
    file.write_bytes(file.read_bytes()[:-4096] + bytes(4096))
    with refused("is damaged"):
        back_up_at(4)
    assert sorted(left[0].parent.iterdir(), reverse=True) == left


def test_a_new_database_pushes_out_no_backup_of_the_one_that_vanished(
    app, config, file, table, back_up_at
):
    table.start()
    back_up_at(0)
    with app.app_context():
        db.engine.dispose()
    file.unlink()
    afresh = create_app(config)
    table = Table(sender(afresh.test_client()))
    for hours in (1, 2, 3, 4, *range(24, 24 * 9, 24)):
        table.start()
        left = back_up_at(hours)
    assert left == ["09-00", "08-00", "07-00", "06-00", "05-00", "04-00", "01-00"]
    with afresh.app_context():
        db.engine.dispose()


def test_a_new_host_link_does_not_stop_old_backups_going(app, table, back_up_at):
    for hour in range(4):
        with app.app_context():
            replace_host_link()
        left = back_up_at(hour)
    assert left == ["01-03", "01-02", "01-01"]


def test_a_backup_does_not_take_the_last_of_the_disk(file, table, back_up_at, monkeypatch):
    room = SimpleNamespace(free=file.stat().st_size + 2**20)
    monkeypatch.setattr("shutil.disk_usage", lambda _: room)
    with refused("too full for a backup"):
        back_up_at(0)
    assert automatic_backups(file) == []


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (r"\\nas\our cards\a.db", "file:////nas/our%20cards/a.db?mode=rw"),
        (r"C:\cards #1\a.db", "file:///C:/cards%20%231/a.db?mode=rw"),
    ],
)
def test_a_windows_path_has_no_host_in_its_uri(path, uri):
    assert sqlite_uri(PureWindowsPath(path), "rw") == uri


@pytest.mark.skipif(sys.platform == "win32", reason="it needs //tmp to mean /tmp")
def test_sqlite_opens_the_uri_of_a_network_drive(file):
    with closing(
        sqlite3.connect(sqlite_uri(PureWindowsPath(f"/{file}"), "ro"), uri=True)
    ) as opened:
        assert opened.execute("SELECT count(*) FROM server").fetchone() == (1,)


def test_a_killed_backup_is_cleared_up_and_a_running_one_left_alone(file, table, tmp_path):
    (folder := tmp_path / "copies").mkdir()
    (folder / "film.partial").touch()
    pausing = altered(
        "from scorekeeper.store.database import backup",
        "backup.check_pages = lambda _: print(flush=True) or input()",
    )
    with subprocess.Popen(
        [*pausing, "backup", folder / "killed"],
        env=environment(data_dir=file.parent),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
    ) as running:
        running.stdout.readline()
        copy_sqlite(file, folder / "first")
        assert len(list(folder.glob("scorekeeper-*.partial"))) == 1
        running.kill()
    copy_sqlite(file, folder / "second")
    assert sorted(one.name for one in folder.iterdir()) == ["film.partial", "first", "second"]


@pytest.mark.skipif(sys.platform == "win32", reason="it has no polite way to end a process")
@pytest.mark.parametrize("wanted", [True, False])
def test_a_server_backs_up_as_it_stops_and_says_if_its_database_has_gone(tmp_path, wanted):
    file = tmp_path / "served" / FILE_NAME
    with Server(file.parent, automatic_backups=wanted) as server:
        Table(server.send).start()
        server.process.send_signal(signal.SIGTERM)
        assert server.process.wait(30) == 0
    assert list(map(games_in, automatic_backups(file)[:1])) == [1] * wanted
    file.unlink()
    with Server(file.parent) as server:
        assert ("The database was gone" in server.printed) is wanted
