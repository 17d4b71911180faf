"""On a nearly full disk, nothing large or new is taken, and games go on."""

import json
from types import SimpleNamespace

import pytest

from scorekeeper.refusal import NoSpace
from scorekeeper.store.database.connection import FILE_NAME
from scorekeeper.store.database.free_space import RESERVE_BYTES, check_free_space
from tests.cases import round_


@pytest.fixture
def disk(monkeypatch):
    disk = SimpleNamespace(free=2 * RESERVE_BYTES)
    monkeypatch.setattr("shutil.disk_usage", lambda _: disk)
    return disk


def is_refused(bytes_to_add):
    try:
        check_free_space(bytes_to_add)
    except NoSpace:
        return True
    return False


def test_only_a_disk_that_can_be_seen_has_a_reserve(app, config, disk, monkeypatch):
    with app.app_context():
        assert not is_refused(2**20)
        assert is_refused(RESERVE_BYTES) is (config.database_url is None)
        disk.free = RESERVE_BYTES - 1
        assert is_refused(0) is (config.database_url is None)
        with monkeypatch.context() as patch:
            patch.setattr("sys.platform", "emscripten")
            assert not is_refused(0)


@pytest.mark.parametrize("config", ["sqlite"], indirect=True)
def test_a_refused_import_leaves_nothing_and_games_go_on(client, config, table, disk):
    game, file = table.start(), config.data_dir / FILE_NAME
    export, before = json.dumps(table.export()), file.read_bytes()
    disk.free = RESERVE_BYTES - 1
    for path, body in (("imports", export), ("tables", '{"name": "New"}')):
        refused = client.post(f"/api/v1/{path}", data=body)
        assert (refused.status_code, "nearly full" in refused.json["error"]) == (507, True)
    assert file.read_bytes() == before
    assert table.write(game, round_(lowest="Ann"))["rounds"] == 1
    table.pay("Ann", "Bob", 5)
    table.start()
    disk.free = 2 * RESERVE_BYTES
    assert client.post("/api/v1/imports", data=export).status_code == 201
