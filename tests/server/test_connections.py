"""Idle, slow and too many connections must not keep the next phone out."""

import json
import signal
import socket
import sys
from contextlib import ExitStack, closing

import psutil
import pytest

from tests.cases import game_file, round_
from tests.serving import Server, Stream, Table, altered, command

unix_only = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such limit")
HALF_A_HEAD = b"GET /healthz HTTP/1.1\r\nHo"
HALF_A_BODY = b"POST /api/v1/imports HTTP/1.1\r\nHost: a\r\nContent-Length: %d\r\n\r\n{"
EXPECTING = b"POST / HTTP/1.1\r\nHost: a\r\nContent-Length: 9\r\nExpect: 100-continue\r\n\r\n"


def allowed_files(soft, hard):
    return altered("import resource", f"resource.setrlimit(resource.RLIMIT_NOFILE, {soft, hard})")


def large_export(table):
    return json.dumps(table.export()) + " " * 10**6


def leave_open(stack, server, said):
    line = stack.enter_context(socket.create_connection(("127.0.0.1", server.port), 30))
    line.sendall(said)
    return line


@unix_only
def test_idle_and_half_sent_requests_make_way_at_the_limit_on_open_files(tmp_path):
    with Server(tmp_path / "data", allowed_files(256, 256)) as server, ExitStack() as stack:
        table = Table(server.send)
        game = table.start()
        stream = stack.enter_context(Stream(server, table.key))
        for said in (b"", HALF_A_HEAD, HALF_A_BODY % 100) * 60:
            leave_open(stack, server, said)
        table.write(game, round_(lowest="Ann"))
        assert (stream.revision(), stream.revision()) == (1, 2)
        assert psutil.Process(server.process.pid).num_fds() < 150
    assert server.log.read_text() == ""


@unix_only
def test_streams_leave_room_for_requests(tmp_path):
    with Server(tmp_path / "data", allowed_files(256, 256)) as server, ExitStack() as stack:
        table = Table(server.send)
        replies = [stack.enter_context(Stream(server, table.key)).reply for _ in range(100)]
        assert [reply.status for reply in replies] == [200] * 96 + [503] * 4
        assert "try again later" in json.load(replies[-1])["error"]
        assert table.state(table.start())["version"] == 0


@pytest.mark.skipif(not psutil.LINUX, reason="only Linux tells another process's limits")
def test_the_limit_on_open_files_is_raised(tmp_path):
    with Server(tmp_path / "data", allowed_files(256, 1000)) as server:
        Table(server.send)
        assert psutil.Process(server.process.pid).rlimit(psutil.RLIMIT_NOFILE) == (1000, 1000)


@unix_only
def test_stalled_uploads_hold_up_no_round_and_no_stop(tmp_path):
    with Server(tmp_path / "data", allowed_files(256, 256)) as server, ExitStack() as stack:
        for _ in range(140):
            leave_open(stack, server, HALF_A_BODY % 10**6)
            assert server.send("GET", "/healthz").status_code == 200
        table = Table(server.send)
        assert table.write(table.start(), round_(lowest="Ann"))["rounds"] == 1
        assert server.send("POST", "/api/v1/imports", large_export(table)).status_code == 201
        server.process.terminate()
        assert server.process.wait(30) == 0
    assert "Traceback" not in server.log.read_text()


@pytest.mark.parametrize(
    ("padding", "status"), [(0, 201), (2**20, 201), (30 * 2**20, 413), (60 * 2**20, 413)]
)
def test_a_body_of_unknown_length_is_read_whole_or_refused(server, padding, status):
    chunks = iter([b'{"name": "Fridays"', b" " * padding, b"}"])
    assert server.send("POST", "/api/v1/tables", chunks).status_code == status


@pytest.mark.parametrize(("megabytes", "status"), [(10, 400), (60, 413)])
def test_a_refusal_reaches_a_script_that_is_still_sending(server, megabytes, status):
    # As urllib asks.
    reply = server.send(
        "POST", "/api/v1/imports", b" " * megabytes * 2**20, {"Connection": "close"}
    )
    assert reply.status_code == status


def test_a_body_that_was_cut_off_is_not_acted_on(server):
    table = Table(server.send)
    body = json.dumps(game_file()).encode()
    head = f"POST {table.api}/games HTTP/1.1\r\nHost: a\r\nTransfer-Encoding: chunked\r\n\r\n"
    with ExitStack() as stack:
        line = leave_open(stack, server, head.encode() + b"%x\r\n%s\r\n" % (len(body), body))
        line.shutdown(socket.SHUT_WR)
        assert line.recv(1) == b""
    assert table.export()["games"] == []


def test_uploads_share_a_limit_on_memory_and_give_it_back(tmp_path):
    small = altered("from scorekeeper.server import bodies", "bodies.MEMORY_BYTES = 1_500_000")
    with Server(tmp_path / "data", small) as server:
        export = large_export(Table(server.send))
        refused = server.send("POST", "/api/v1/imports", export + " " * 10**6)
        assert (refused.status_code, b"busy with other uploads" in refused.data) == (429, True)
        for _ in range(2):
            assert server.send("POST", "/api/v1/imports", export).status_code == 201


def test_a_silent_client_is_dropped_but_not_one_that_waits_for_us(tmp_path):
    impatient = altered(
        "from scorekeeper.server import connections",
        "connections.IDLE_SECONDS = connections.PAUSE_SECONDS = 0.5",
    )
    with Server(tmp_path / "data", impatient) as server, ExitStack() as stack:
        table = Table(server.send)
        stream = stack.enter_context(Stream(server, table.key))
        lines = [leave_open(stack, server, one) for one in (b"", HALF_A_HEAD, HALF_A_BODY % 100)]
        assert [line.recv(1) for line in lines] == [b""] * 3
        table.start()
        assert (stream.revision(), stream.revision()) == (0, 1)


@unix_only
def test_stalled_downloads_hold_up_no_round_and_no_stop(server):
    (site := server.data_dir / "phone").mkdir()
    (site / "large.wasm").write_bytes(bytes(20 * 2**20))
    with ExitStack() as stack:
        for _ in range(10):
            line = leave_open(stack, server, b"GET /phone/large.wasm HTTP/1.1\r\nHost: a\r\n\r\n")
            assert line.recv(12) == b"HTTP/1.1 200"
        table = Table(server.send)
        assert table.write(table.start(), round_(lowest="Ann"))["rounds"] == 1
        server.process.terminate()
        assert server.process.wait(30) == 0
    assert server.log.read_text() == ""


# The request says that it has begun, and goes on when a file appears.
PAUSING = altered(
    "import os, time, flask",
    "def pause(*_, **__):",
    "    print('begun', flush=True)",
    "    while not os.path.exists('go-on'): time.sleep(0.02)",
    "flask.request_started.connect(pause)",
)


@unix_only
@pytest.mark.parametrize("twice", [False, True], ids=["once", "twice"])
def test_ctrl_c_during_a_write_gives_the_true_answer_or_none(tmp_path, twice):
    with Server(tmp_path / "data", PAUSING) as server, ExitStack() as stack:
        writing = stack.enter_context(closing(server.connect()))
        writing.request("POST", "/api/v1/tables", '{"name": "Fridays"}')
        assert server.process.stdout.readline() == "begun\n"
        stalled = leave_open(stack, server, EXPECTING)
        assert b"100 Continue" in stalled.recv(100)
        server.process.send_signal(signal.SIGINT)
        # By now the stop has run out of patience with clients.
        assert stalled.recv(1) == b""
        if twice:
            server.process.send_signal(signal.SIGINT)
            with pytest.raises(ConnectionError):
                writing.getresponse()
        (tmp_path / "go-on").touch()
        assert twice or writing.getresponse().status == 201
        assert server.process.wait(30) == (130 if twice else 0)
    assert ("Fridays" in command("tables", data_dir=server.data_dir).out) is not twice
    assert server.log.read_text() == ""
