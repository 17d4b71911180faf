"""A real server process on loopback, and a client for the JSON API."""

import http.client
import json
import os
import re
import subprocess
import sys
import uuid
from pathlib import Path
from types import SimpleNamespace

import psutil

from tests.cases import game_file

SCOREKEEPER = [sys.executable, "-m", "scorekeeper"]


def environment(**settings):
    """Return a command's environment, without the developer's own Scorekeeper settings."""
    inherited = {
        name: value for name, value in os.environ.items() if not name.startswith("SCOREKEEPER_")
    }
    named = {f"SCOREKEEPER_{name.upper()}": str(value) for name, value in settings.items()}
    return inherited | named | {"PYTHONUTF8": "1"}


def command(*arguments, stdin=b"", **settings):
    done = subprocess.run(
        [*SCOREKEEPER, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        env=environment(**settings),
        timeout=120,
    )
    return SimpleNamespace(code=done.returncode, out=done.stdout.decode(), err=done.stderr.decode())


class Server:
    def __init__(self, data_dir, program=SCOREKEEPER, **settings):
        self.data_dir, self.program, self.settings = Path(data_dir), program, settings
        self.log = self.data_dir.with_name(f"{self.data_dir.name}-{uuid.uuid4().hex[:6]}.log")
        self.port, self.process = 0, None

    def launch(self):
        """Start the process, on the same port as before if it has run before."""
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                [*self.program, "serve", "--host", "127.0.0.1", "--port", str(self.port)],
                env=environment(**{"data_dir": self.data_dir} | self.settings),
                cwd=self.data_dir.parent,
                stdout=subprocess.PIPE,
                stderr=log,
                encoding="utf-8",
            )
        return self

    def wait(self):
        self.printed = ""
        for line in self.process.stdout:
            self.printed += line
            if "Ctrl+C" in line:
                break
        found = re.search(r"(?::(\d+))?(/host/\S+)", self.printed)
        assert found, self.log.read_text()
        self.port, self.host_path = int(found[1] or self._listening_port()), found[2]
        return self

    def _listening_port(self):
        """Ask the system for the port, which a public address leaves out of the printed link."""
        sockets = psutil.Process(self.process.pid).net_connections()
        return next(one.laddr.port for one in sockets if one.status == psutil.CONN_LISTEN)

    def start(self):
        return self.launch().wait()

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()

    def connect(self):
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=30)

    def send(self, method, path, body=None, headers=None):
        connection = self.connect()
        try:
            connection.request(method, path, body, headers or {})
            reply = connection.getresponse()
            return SimpleNamespace(
                status_code=reply.status, headers=reply.headers, data=reply.read()
            )
        finally:
            connection.close()


class Stream:
    """A table's live stream, on a connection of its own."""

    def __init__(self, server, key, query=""):
        self.connection = server.connect()
        self.connection.request("GET", f"/api/v1/tables/{key}/events{query}")
        self.reply = self.connection.getresponse()

    def event(self):
        lines = []
        while (line := self.reply.readline().decode()).strip():
            lines.append(line)
        return "".join(lines)

    def revision(self):
        """Return the next revision, or None if the stream ends first."""
        for _ in range(6):
            event = self.event()
            if event not in (":\n", "event: alive\ndata:\n"):
                return json.loads(event.removeprefix("data: "))["revision"] if event else None
        raise AssertionError("The stream has only heartbeats.")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.reply.close()
        self.connection.close()


def altered(*lines):
    """Return the command, with these lines of Python run first."""
    main = "from scorekeeper.cli.main import main; main()"
    return [sys.executable, "-c", "\n".join([*lines, main])]


class Table:
    """One table, through the API. `send` is a Server's, or one over Flask's test client."""

    def __init__(self, send, name="Fridays", keys=None):
        self.send = send
        keys = keys or self.call("POST", "/api/v1/tables", {"name": name}, 201)
        self.key, self.watch_key = keys["key"], keys["watch_key"]
        self.api, self.page = f"/api/v1/tables/{self.key}", f"/t/{self.key}"
        self.watch_page = f"/t/{self.watch_key}"

    def through(self, send):
        return Table(send, keys={"key": self.key, "watch_key": self.watch_key})

    def call(self, method, path, data=None, status=200):
        reply = self.send(method, path, None if data is None else json.dumps(data).encode())
        assert reply.status_code == status, reply.data
        return json.loads(reply.data)

    def start(self, *log, **fields):
        return self.call("POST", f"{self.api}/games", game_file(*log, **fields), 201)["id"]

    def state(self, game):
        return self.call("GET", f"{self.api}/games/{game}")

    def file(self, game):
        return self.call("GET", f"{self.api}/games/{game}/file")

    def write(self, game, entry, status=200, **given):
        write = {"id": uuid.uuid4().hex, "entry": entry} | given
        if "version" not in write:
            write["version"] = self.state(game)["version"]
        return self.call("POST", f"{self.api}/games/{game}/entries", write, status)

    def books(self):
        return self.call("GET", f"{self.api}/balances")

    def pay(self, payer, payee, amount, status=200, **given):
        payment = {"id": uuid.uuid4().hex, "from": payer, "to": payee, "amount": amount} | given
        return self.call("POST", f"{self.api}/payments", payment, status)

    def export(self):
        return self.call("GET", f"{self.api}/file")
