"""Live streams, from real server processes."""

import json
import signal
import sys
from contextlib import ExitStack

import psutil
import psycopg
import pytest

from tests.cases import round_
from tests.serving import Server, Stream, Table, altered

FORM = {"Content-Type": "application/x-www-form-urlencoded"}
TOKEN = "token=" + "t" * 22
# So that only an announcement can bring a change to a stream.
NEVER_LOOKING = altered("from scorekeeper.server import followers", "followers.LOOK_SECONDS = 999")


@pytest.fixture
def server(config):
    with Server(config.data_dir, NEVER_LOOKING, database_url=config.database_url or "") as server:
        yield server


def test_a_stream_tells_of_each_committed_change_to_its_own_table_and_no_other(server):
    table, other = Table(server.send), Table(server.send)
    game = table.start()
    with Stream(server, table.watch_key) as stream:
        assert stream.reply.headers["Content-Type"] == "text/event-stream"
        assert stream.event() == 'data: {"revision": 1}\n'
        table.write(game, round_(lowest="Ann"), id="once")
        assert stream.revision() == 2
        table.write(game, round_(lowest="Ann"), id="once")
        table.write(game, round_(lowest="Nobody"), 422)
        other.start()
        table.pay("Ann", "Bob", 5)
        assert stream.revision() == 3


def test_a_stream_ends_with_its_key_or_its_table(server):
    table = Table(server.send)
    with Stream(server, table.watch_key) as watcher, Stream(server, table.key) as keeper:
        assert (watcher.revision(), keeper.revision()) == (0, 0)
        server.send("POST", f"{table.page}/share/watch", TOKEN, FORM)
        assert (watcher.revision(), keeper.revision()) == (None, 1)
        server.send("POST", f"{table.page}/delete", f"{TOKEN}&name=Fridays", FORM)
        assert keeper.revision() is None
    refused = server.send("GET", f"{table.api}/events")
    assert refused.status_code == 404
    assert "No table has this link" in json.loads(refused.data)["error"]


def test_streams_take_no_threads(server):
    table, process = Table(server.send), psutil.Process(server.process.pid)
    with ExitStack() as stack:
        streams = [stack.enter_context(Stream(server, table.key)) for _ in range(100)]
        table.start()
        assert {(one.revision(), one.revision()) for one in streams} == {(0, 1)}
        assert process.num_threads() < 15


def test_a_change_by_another_process_is_heard_even_after_the_connections_broke(
    tmp_path, postgres_url
):
    with (
        Server(tmp_path / "data", NEVER_LOOKING, database_url=postgres_url) as ours,
        Server(tmp_path / "data", database_url=postgres_url) as theirs,
        psycopg.connect(postgres_url, autocommit=True) as admin,
    ):
        others = (
            "FROM pg_stat_activity WHERE datname = current_database() AND pid != pg_backend_pid()"
        )
        listening = f"SELECT count(*), pg_sleep(0.1) {others} AND query LIKE 'LISTEN%'"
        table = Table(theirs.send)
        with Stream(ours, table.key) as stream:
            assert stream.revision() == 0
            for revision in (1, 2):
                assert any(admin.execute(listening).fetchone()[0] == 2 for _ in range(300))
                table.start()
                assert stream.revision() == revision
                admin.execute(f"SELECT pg_terminate_backend(pid, 5000) {others}")


def test_a_change_that_nobody_announced_is_found_and_a_quiet_stream_has_a_heartbeat(tmp_path):
    with Server(tmp_path / "data") as ours, Server(tmp_path / "data") as theirs:
        table = Table(theirs.send)
        with Stream(ours, table.key) as plain, Stream(ours, table.key, "?alive") as page:
            table.start()
            assert [one.revision() for one in (plain, page) * 2] == [0, 0, 1, 1]
            assert (plain.event(), page.event()) == (":\n", "event: alive\ndata:\n")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no signal for Ctrl+C")
def test_ctrl_c_ends_the_streams_and_stops_quietly(tmp_path):
    with Server(tmp_path / "data") as server, Stream(server, Table(server.send).key) as stream:
        assert stream.revision() == 0
        server.process.send_signal(signal.SIGINT)
        assert stream.revision() is None
        assert server.process.wait(30) == 0
    assert server.log.read_text() == ""
