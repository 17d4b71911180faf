"""Damage to the SQLite file is named, with the way back, by every command that meets it."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress

import pytest

from scorekeeper.cli.main import run
from scorekeeper.config import Config
from scorekeeper.store.database.automatic_backups import automatic_backups, back_up_if_due
from scorekeeper.store.database.backup import copy_in_memory
from scorekeeper.store.database.connection import FILE_NAME, db
from scorekeeper.store.database.file_damage import Damaged
from tests.cases import DATA, END, round_
from tests.serving import SCOREKEEPER, environment

PAGE = 4096


@pytest.fixture
def config(tmp_path):
    return Config(tmp_path / "data")


@pytest.fixture
def file(config, table):
    # Long enough to need pages of their own.
    table.start(*[round_(drawn=True, note="𝄞" * 200)] * 5, END)
    table.start(
        END, other_write_ids=[f"{n:064}" for n in range(200)], writes=[{"at": "2026-01-01"}]
    )
    return config.data_dir / FILE_NAME


def zeroed(data, page):
    return data[: page * PAGE] + bytes(PAGE) + data[(page + 1) * PAGE :]


def rows(database):
    with closing(database):
        return list(database.iterdump())


DAMAGE = {
    "zeroed": (lambda data: zeroed(data, 5), "SQLite reports"),
    "headless": (lambda data: zeroed(data, 0), "not a database"),
    "cut": (lambda data: data[:-2000], "damaged"),
    "halved": (lambda data: data[: PAGE * 8], "malformed"),
    "emptied": (lambda data: b"", "The file is empty"),
    "garbled": (
        lambda data: data.replace(b"CREATE TABLE writes", b"CREATE \xff\xfeBLE writes"),
        "schema",
    ),
}


@pytest.mark.parametrize("kind", DAMAGE)
@pytest.mark.parametrize(
    "command", ["serve --host=127.0.0.1 --port=0", "check", "tables", "backup x"]
)
def test_damage_is_named_with_the_way_back(file, kind, command, capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("time.sleep", lambda _: None)
    monkeypatch.setattr("scorekeeper.server.logs.keep_keys_out_of_logs", lambda: None)
    monkeypatch.setattr("scorekeeper.server.listening.serve", lambda *_: pytest.fail("It served."))
    back_up_if_due(file)
    [backup], (harm, named) = automatic_backups(file), DAMAGE[kind]
    file.write_bytes(damaged := harm(file.read_bytes()))
    assert run([*command.split(), f"--data-dir={file.parent}"]) == 1
    [said] = capsys.readouterr().err.splitlines()
    assert all(part in said for part in (f"{file} is damaged", named, f"copy {backup} into"))
    assert file.read_bytes() == damaged
    assert list(tmp_path.iterdir()) == [file.parent]
    shutil.copyfile(backup, file)
    assert run(["check", f"--data-dir={file.parent}"]) == 0


def test_no_blank_page_and_no_lost_end_goes_unnoticed(file):
    data, whole = file.read_bytes(), rows(sqlite3.connect(file))
    blanked = [zeroed(data, page) for page in range(len(data) // PAGE)]
    harmless = 0
    for damaged in [*blanked, *(data[:-cut] for cut in (1, 100, 2000, PAGE, PAGE + 1))]:
        file.write_bytes(damaged)
        # A page that is not in use may be blanked unnoticed, since nothing is lost.
        with suppress(Damaged):
            assert rows(copy_in_memory(file)) == whole
            assert damaged in blanked
            harmless += 1
    assert harmless < len(blanked) / 4


def test_a_damaged_backup_is_not_offered_as_the_way_back(file, capsys):
    back_up_if_due(file)
    for path in (file, *automatic_backups(file)):
        path.write_bytes(path.read_bytes()[:-2000])
    assert run(["check", f"--data-dir={file.parent}"]) == 1
    assert "There is no automatic backup" in capsys.readouterr().err


def test_damage_met_while_serving_is_named(app, file, table):
    file.write_bytes(file.read_bytes()[:PAGE].ljust(file.stat().st_size, b"\0"))
    with app.app_context():
        db.engine.dispose()
    assert "is damaged" in table.call("GET", f"{table.api}/balances", status=503)["error"]


@pytest.mark.skipif(sys.platform == "win32", reason="folders have no read-only mode")
def test_an_old_database_in_a_read_only_folder_is_checked_and_copied(tmp_path):
    folder = tmp_path / "archive"
    folder.mkdir()
    stored = shutil.copyfile(DATA / "format-1" / FILE_NAME, folder / FILE_NAME)
    before = stored.read_bytes()
    stored.chmod(0o400)
    folder.chmod(0o500)
    # Modes mean nothing to root until it gives up this power.
    humbled = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    assert subprocess.run([*humbled, "touch", folder / "x"], capture_output=True).returncode
    for command in (["check"], ["tables"], ["backup", tmp_path / "copy"]):
        arguments = [*humbled, *SCOREKEEPER, *command]
        subprocess.run(arguments, env=environment(data_dir=folder), check=True)
    assert stored.read_bytes() == before
