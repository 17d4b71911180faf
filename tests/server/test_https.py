"""The https server of docs/hosting.md, from the page's own Caddyfile and systemd unit."""

import http.client
import json
import re
import shutil
import socket
import ssl
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.cases import round_
from tests.needs import lacking
from tests.serving import Server, Stream, Table, command

GUIDE = (Path(__file__).parents[2] / "docs" / "hosting.md").read_text(encoding="utf-8")
CADDYFILE = re.search(r"```caddyfile\n(.*?)```", GUIDE, re.DOTALL)[1]
UNIT = re.search(r"```systemd\n(.*?)```", GUIDE, re.DOTALL)[1]
SETTINGS = dict(re.findall(r"^Environment=SCOREKEEPER_(?!DATA_DIR)(\w+)=(\S+)", UNIT, re.MULTILINE))
DOMAIN = "cards.example.org"
# Nothing leaves loopback, and nothing is installed on the machine.
ONLY_HERE = """{{
    admin off
    local_certs
    skip_install_trust
    ocsp_stapling off
    auto_https disable_redirects
    default_bind 127.0.0.1
    https_port {port}
"""


class Caddy:
    send = Server.send

    def __init__(self, folder, server):
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.folder, self.server, self.log = folder, server, folder / "caddy.log"
        ours = CADDYFILE.replace("{\n", ONLY_HERE.format(port=self.port), 1)
        assert ours.startswith("{\n    admin off")
        (folder / "Caddyfile").write_text(ours.replace(":8031", f":{server.port}"))

    def __enter__(self):
        with self.log.open("wb") as log:
            run = [shutil.which("caddy"), "run"]
            home = {"HOME": str(self.folder)}
            self.process = subprocess.Popen(run, cwd=self.folder, env=home, stderr=log)
        for _ in range(300):
            try:
                self.connect().close()
            except (OSError, StopIteration):
                time.sleep(0.1)
            else:
                return self
        self.__exit__()
        pytest.fail(self.log.read_text())

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()

    def connect(self):
        trust = ssl.create_default_context(cafile=next(self.folder.rglob("root.crt")))
        connection = http.client.HTTPConnection(DOMAIN)
        connection.auto_open = False
        line = socket.create_connection(("127.0.0.1", self.port), 30)
        connection.sock = trust.wrap_socket(line, server_hostname=DOMAIN)
        return connection

    def as_host(self, method, path, body=None):
        key = self.server.host_path.removeprefix("/host/")
        return self.send(method, path, body, {"Authorization": f"Bearer {key}"})


@pytest.fixture
def caddy(tmp_path):
    if not shutil.which("caddy"):
        lacking("no Caddy: install Debian's caddy package")
    with Server(tmp_path / "data", **SETTINGS) as server, Caddy(tmp_path, server) as caddy:
        yield caddy


@pytest.fixture
def systemd_analyze():
    return shutil.which("systemd-analyze") or lacking("no systemd-analyze: install systemd")


def test_systemd_finds_no_fault_in_the_unit(systemd_analyze, tmp_path):
    unit = tmp_path / "scorekeeper.service"
    # It checks that the program exists.
    unit.write_text(UNIT.replace("/opt/scorekeeper/bin", str(Path(sys.executable).parent)))
    done = subprocess.run([systemd_analyze, "verify", unit], capture_output=True, text=True)
    # A misspelt setting is only a warning. Those about the machine's own units are not ours.
    ours = [line for line in done.stderr.splitlines() if unit.name in line]
    assert (done.returncode, ours) == (0, [])


def test_a_game_is_played_and_followed_live(caddy):
    assert caddy.send("POST", "/api/v1/tables", '{"name": "T"}').status_code == 403
    table = Table(caddy.as_host).through(caddy.send)
    game = table.start()
    assert table.state(game)["url"] == f"https://{DOMAIN}{table.page}/g/{game}"
    assert "Secure" in caddy.send("GET", table.page).headers["Set-Cookie"]
    with Stream(caddy, table.watch_key) as stream:
        assert stream.revision() == 1
        form = {"Content-Type": "application/x-www-form-urlencoded", "Origin": f"https://{DOMAIN}"}
        taps = f"token={'t' * 22}&version=0&lowest=Ann"
        assert caddy.send("POST", f"{table.page}/g/{game}", taps, form).status_code == 303
        assert stream.revision() == 2
    assert table.file(game)["log"] == [round_(lowest="Ann")]


def test_the_phone_app_arrives_whole(caddy):
    built = command("site", data_dir=caddy.server.data_dir)
    if built.code:
        lacking(built.err)
    assert caddy.send("GET", "/phone").headers["Location"] == f"https://{DOMAIN}/phone/"
    site = caddy.server.data_dir / "phone"
    assert caddy.send("GET", "/phone/").data == (site / "index.html").read_bytes()
    assert "javascript" in caddy.send("GET", "/phone/worker.js").headers["Content-Type"]
    for file in filter(Path.is_file, site.rglob("*")):
        path = f"/phone/{file.relative_to(site).as_posix()}"
        assert caddy.send("GET", path).data == file.read_bytes(), path


def test_a_large_import_gets_through(caddy):
    export = json.dumps(Table(caddy.as_host).export()) + " " * 45_000_000
    assert caddy.as_host("POST", "/api/v1/imports", export).status_code == 201


def test_caddy_logs_no_key_while_scorekeeper_is_down(caddy):
    table = Table(caddy.as_host)
    caddy.server.kill()
    assert caddy.send("GET", table.page).status_code == 502
    assert '"status":502' in caddy.log.read_text()
    assert table.key not in caddy.log.read_text()
