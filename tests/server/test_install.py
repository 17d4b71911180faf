"""An installed copy, run outside the checkout."""

import re
from pathlib import Path

import pytest

from tests.cases import round_
from tests.serving import Server, Table
from tools.catalogues import TRANSLATED


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_serves_a_game_and_keeps_it_in_the_users_data_folder(
    tmp_path, monkeypatch, installs, source
):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "share"))
    server = Server(tmp_path / "unused", [Path(installs, source, "bin", "scorekeeper")])
    server.settings["data_dir"] = ""
    with server:
        table = Table(server.send)
        board = server.send(
            "GET", f"{table.page}/g/{table.start(round_(lowest='Ann'))}"
        ).data.decode()
        german = server.send("GET", "/hand?cards=QH", None, {"Accept-Language": "de"}).data.decode()
        linked = [
            server.send("GET", url)
            for url in re.findall(r'<(?:link|script)[^>]* (?:href|src)="(.*?)"', board)
        ]
    assert "Ann</bdi> was lowest" in board
    assert "Herz Dame" in german
    assert sorted(mo.stem for mo in Path(installs, source).rglob("catalogues/*.mo")) == TRANSLATED
    assert {reply.status_code for reply in linked} == {200}
    assert all(
        any(part in reply.data for reply in linked) for part in (b".seat", b"Queue", b"4.0.1")
    )
    assert (tmp_path / "share" / "scorekeeper" / "scorekeeper.sqlite3").is_file()
