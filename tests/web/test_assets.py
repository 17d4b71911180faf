"""The bundles of styles and scripts."""

import gzip
import re

import pytest

from scorekeeper.web import assets
from scorekeeper.web.modules import joined_modules
from tests import tour
from tests.serving import Table


def test_a_board_and_all_that_it_loads_fit_in_50_kb_and_are_cached(server):
    table = Table(server.send)
    compressed = {"Accept-Encoding": "gzip", "Accept-Language": "de"}
    board = server.send("GET", f"{table.page}/g/{table.start(players=tour.SIX)}", None, compressed)
    linked = re.findall(
        r'<(?:link|script)[^>]* (?:href|src)="(.*?)"', gzip.decompress(board.data).decode()
    )
    replies = [server.send("GET", url, None, compressed) for url in linked]
    assert len(replies) <= 5
    assert sum(len(reply.data) + len(str(reply.headers)) for reply in [board, *replies]) <= 50_000
    assert all(
        int(re.search(r"max-age=(\d+)", reply.headers["Cache-Control"])[1]) >= 86_400
        for reply in replies
    )


def test_modules_are_joined_once_each_in_order_and_in_scopes_of_their_own(tmp_path):
    (tmp_path / "a.js").write_text('import { n } from "./c.js";\nexport const a = n;\n')
    (tmp_path / "c.js").write_text("export const n = 1;\nexport async function f() {}\n")
    (tmp_path / "main.js").write_text('import "./a.js";\nimport { f } from "./c.js";\n')
    assert " ".join(joined_modules(tmp_path / "main.js").split()) == (
        "const $module0 = (() => { const n = 1; async function f() {} return { n, f }; })(); "
        "const $module1 = (() => { const { n } = $module0; const a = n; return { a }; })(); "
        "const $module2 = (() => { const { f } = $module0; return { }; })();"
    )


@pytest.mark.parametrize(
    "line", ["export let n = 1;", 'import * as all from "./b.js";', 'import "./main.js";']
)
def test_what_cannot_be_joined_faithfully_is_refused(tmp_path, line):
    (tmp_path / "main.js").write_text(line)
    with pytest.raises(ValueError, match=r"main\.js"):
        joined_modules(tmp_path / "main.js")


def test_a_rule_between_two_comments_survives():
    assert b"a{color:red}" in assets._styles("main", "a {\n/* a */ color: red; /* b */\n}")


@pytest.mark.parametrize("accepted", ["gzip, br", "identity"])
def test_a_bundle_is_compressed_only_for_those_who_accept_it(server, accepted):
    page = server.send("GET", "/", None, {"Accept-Encoding": "gzip"})
    assert page.headers["Vary"] == "Accept-Encoding, Accept-Language"
    [path] = re.findall(r'"stylesheet" href="(.*?)"', gzip.decompress(page.data).decode())
    plain = server.send("GET", path).data
    reply = server.send("GET", path, None, {"Accept-Encoding": accepted})
    packed = accepted == "gzip, br"
    assert (gzip.decompress(reply.data) if packed else reply.data) == plain
    assert reply.headers["Content-Encoding"] == ("gzip" if packed else None)
    assert reply.headers["Vary"] == "Accept-Encoding"
