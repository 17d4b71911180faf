import json
import socket
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from scorekeeper.config import Config
from scorekeeper.server.addresses import lan_address, listening_url
from scorekeeper.server.application import served_app
from scorekeeper.server.listening import listen
from scorekeeper.server.proxies import Proxies
from tests.serving import Server, Table, command

FORWARDED = {"X-Forwarded-Proto": "https", "X-Forwarded-Host": "cards.test"}


def test_start_prints_the_folder_and_a_host_link_that_outlives_restarts(server):
    table, first = Table(server.send), server.host_path
    assert str(server.data_dir) in server.printed
    assert "█" in server.printed
    server.kill()
    assert server.start().host_path == first
    assert table.key.encode() in server.send("GET", first).data


def test_tables_lists_the_links_and_can_replace_the_hosts(server):
    table = Table(server.send)
    listed = command("tables", data_dir=server.data_dir).out
    assert all(
        part in listed for part in ("Fridays", table.page, table.watch_page, server.host_path)
    )
    renewed = command("tables", "--new-host-link", "--data-dir", server.data_dir).out
    assert server.send("GET", server.host_path).status_code == 404
    assert server.send("GET", "/host/" + renewed.split("/host/")[1].split()[0]).status_code == 200


def test_a_busy_port_gets_one_sentence(server, tmp_path):
    done = command("--host", "127.0.0.1", "--port", server.port, data_dir=tmp_path / "other")
    assert (done.code, done.err.count("\n")) == (1, 1)
    assert f"Port {server.port} is already in use" in done.err


@pytest.mark.parametrize(
    ("arguments", "settings", "cause"),
    [
        (["serve"], {"data_dir": "file/data"}, "cannot be written to"),
        (["serve"], {"data_dir": "junk"}, "not a database"),
        (["serve"], {"database_url": "nonsense"}, "not a database address"),
        (["serve"], {"host_only": "perhaps"}, "must be true or false"),
        (["serve"], {"public_url": "cards.test/x"}, "no path"),
        (["serve"], {"trusted_proxy": "127.0.0.0/99"}, "not “127.0.0.0/99”"),
        (["check"], {}, "There is no database"),
        (["backup", "copy"], {}, "There is no database"),
        (["backup", "copy"], {"database_url": "postgresql://127.0.0.1/none"}, "pg_dump"),
    ],
)
def test_a_bad_setting_gets_one_sentence(tmp_path, monkeypatch, arguments, settings, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "file").touch()
    (tmp_path / "junk").mkdir()
    (tmp_path / "junk" / "scorekeeper.sqlite3").write_text("Shopping list\n" * 100)
    done = command(*arguments, **{"data_dir": "data", "host": "127.0.0.1", "port": 0} | settings)
    assert (done.code, done.err.count("\n")) == (1, 1), done.err
    assert cause in done.err


def test_a_backup_never_overwrites_a_file(server, tmp_path):
    (tmp_path / "precious").write_text("keep me")
    assert (
        "already exists" in command("backup", tmp_path / "precious", data_dir=server.data_dir).err
    )
    assert (tmp_path / "precious").read_text() == "keep me"


@pytest.mark.parametrize(("proxy", "trusted"), [("localhost", True), ("", False)])
def test_forwarded_headers_are_believed_only_from_the_trusted_proxy(tmp_path, proxy, trusted):
    with Server(tmp_path / "data", trusted_proxy=proxy) as server:
        keys = json.loads(server.send("POST", "/api/v1/tables", '{"name": "T"}', FORWARDED).data)
        cookie = server.send("GET", f"/t/{keys['key']}", None, FORWARDED).headers["Set-Cookie"]
    assert keys["url"].startswith("https://cards.test/") is trusted
    assert ("Secure" in cookie) is trusted
    assert "HttpOnly" in cookie
    assert "SameSite=Lax" in cookie


@pytest.mark.parametrize(
    ("setting", "peer", "trusted"),
    [
        ("127.0.0.1", "127.0.0.1", True),
        ("127.0.0.1", "127.0.0.2", False),
        ("127.0.0.1", "::ffff:127.0.0.1", True),
        ("172.18.0.1/16", "172.18.3.4", True),
        ("172.18.0.0/16", "172.19.0.1", False),
        ("10.0.0.1, 0:0::1", "::1", True),
        ("localhost", "127.0.0.1", True),
        ("localhost", "192.0.2.1", False),
        ("*", "192.0.2.1", True),
        ("", "127.0.0.1", False),
    ],
)
def test_a_proxy_is_given_by_address_network_or_name(setting, peer, trusted):
    proxies = Proxies(setting)
    proxies.look_up_names()
    assert proxies.trusts(peer) is trusted


def test_a_proxys_name_is_trusted_only_at_its_present_address(monkeypatch, caplog):
    addresses, proxies = [], Proxies("caddy")

    def look_up(*_):
        if not addresses:
            raise socket.gaierror
        return [(0, 0, 0, "", (addresses[-1], 0))]

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    for address in (None, None, "192.0.2.1", "192.0.2.2"):
        addresses += [address] if address else []
        proxies.look_up_names()
    assert (proxies.trusts("192.0.2.1"), proxies.trusts("192.0.2.2")) == (False, True)
    assert caplog.messages == ["The trusted proxy caddy has no address at present."]


@pytest.mark.parametrize(("both", "shown"), [(True, "192.168.0.2"), (False, "[::1]")])
def test_every_ipv6_address_includes_the_one_that_is_printed(monkeypatch, both, shown):
    monkeypatch.setattr(socket, "has_dualstack_ipv6", lambda: both)
    monkeypatch.setattr(socket, "create_server", lambda _, **options: Mock(**options))
    monkeypatch.setattr("scorekeeper.server.addresses.lan_address", lambda: "192.168.0.2")
    assert listen("::", 8031).dualstack_ipv6 is both
    assert listening_url("::", 8031) == f"http://{shown}:8031"


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="this machine has no IPv6")
def test_every_ipv6_address_takes_ipv4_too(monkeypatch):
    create = socket.create_server
    # The same kind of socket, but on loopback.
    monkeypatch.setattr(
        socket, "create_server", lambda _, **options: create(("::ffff:127.0.0.1", 0), **options)
    )
    with listen("::", 0) as listener:
        socket.create_connection(("127.0.0.1", listener.getsockname()[1])).close()


def test_a_body_over_every_limit_is_refused_before_it_is_sent(server):
    reply = server.send("POST", "/api/v1/imports", None, {"Content-Length": str(60 * 2**20)})
    assert reply.status_code == 413
    assert "50 MB" in json.loads(reply.data)["error"]


@pytest.mark.parametrize("virtual", ["bridge100", "vmenet0", "vnic0", "utun3", "docker0"])
def test_the_wifi_is_preferred_to_a_virtual_network(monkeypatch, virtual):
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)])
        for name, ip in ((virtual, "192.168.64.1"), ("en0", "10.0.0.7"))
    ]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    assert lan_address() == "10.0.0.7"


def test_replies_are_compressed_only_for_those_who_accept_it(tmp_path):
    client = served_app(Config(tmp_path)).test_client()
    declining = ("", "identity", "gzip;q=0", "gzip; q=0.0", "GZIP;Q=0", "*, gzip;q=0", "br;q=0")
    for path in ("/", "/bundle/main/0.css"):
        for accepted in ("gzip", "br, gzip;q=0.5", "*", *declining):
            encoding = client.get(path, headers={"Accept-Encoding": accepted}).content_encoding
            assert encoding == (None if accepted in declining else "gzip"), (path, accepted)


def test_a_header_with_underscores_does_not_pass_for_the_proxys(tmp_path):
    headers = FORWARDED | {"X_Forwarded_Host": "other.test"}
    with Server(tmp_path / "data", trusted_proxy="127.0.0.1") as server:
        keys = json.loads(server.send("POST", "/api/v1/tables", '{"name": "T"}', headers).data)
    assert keys["url"].startswith("https://cards.test/")
