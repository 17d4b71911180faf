"""A change is drawn once for each kind of viewer. Each drawing has tokens of its own."""

import re

import pytest

from tests.cases import round_
from tests.serving import Server, Stream, Table, altered

CACHING = altered("from scorekeeper.server import shared_pages", "shared_pages.CACHE_SECONDS = 999")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("shared") / "data", CACHING) as server:
        yield server


@pytest.fixture
def table(server):
    table = Table(server.send)
    table.start(id="g")
    with Stream(server, table.key) as keeper, Stream(server, table.watch_key) as table.stream:
        assert (keeper.revision(), table.stream.revision()) == (1, 1)
        yield table


def board(table, page, heard=1, **headers):
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    asked = {"HX-Request": "true", "Heard-Revision": str(heard)} | headers
    return table.send("GET", f"{page}/g/g", None, asked).data.decode()


def test_phones_that_read_alike_get_one_drawing(table):
    first = board(table, table.page, Accept_Language="de-DE", Cookie="table-1=a")
    assert 'name="token"' in first
    assert board(table, table.page, Accept_Language="de-DE,de;q=0.9", Cookie="table-2=b") == first


def test_other_kinds_of_viewer_get_their_own(table):
    assert "Round 1" in board(table, table.page)
    assert "Runde 1" in board(table, table.page, Accept_Language="de")
    assert "Ronde 1" in board(table, table.page, Cookie="language=nl")
    assert table.key not in board(table, table.watch_page)


def test_a_compressed_drawing_is_not_given_to_one_who_declines_it(table):
    asked = {"HX-Request": "true", "Heard-Revision": "1"}
    for accepted, given in (("gzip", "gzip"), ("gzip;q=0", None)):
        reply = table.send("GET", f"{table.page}/g/g", None, asked | {"Accept-Encoding": accepted})
        assert reply.headers["Content-Encoding"] == given


def test_no_drawing_outlives_its_revision_or_its_key(table):
    board(table, table.watch_page)
    table.write("g", round_(lowest="Ann"))
    assert table.stream.revision() == 2
    for heard in (1, 2, 3):
        assert re.findall(r'data-revision="(\d+)', board(table, table.watch_page, heard)) == ["2"]
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    table.send("POST", f"{table.page}/share/watch", "token=" + "t" * 22, form)
    assert table.stream.revision() is None
    for heard in (2, None):
        assert "No table has this link" in board(table, table.watch_page, heard)
