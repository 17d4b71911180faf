"""A link opens with whatever a sentence or a chat has put after it."""

import pytest

from scorekeeper.formats.server_address import read_server_link
from scorekeeper.store.access import host_key

ENDINGS = [*"./,);:!]>\"'*”…", ").", "/.", "/)", "...", "%20", "%E2%80%8B"]


def test_every_kind_of_link_opens(app, client, table):
    with app.app_context():
        host = f"/host/{host_key()}"
    board = f"{table.watch_page}/g/{table.start()}"
    for link in (table.page, table.watch_page, board, f"{table.page}/tv", host, "/tv", "/hand"):
        assert client.get(link).status_code in (200, 303)
        for ending in ENDINGS:
            assert client.get(link + ending).location == link, ending


@pytest.mark.parametrize("typed", ["/TV", "/Tv", "/tv/", "/TV/"])
def test_the_tv_page_opens_as_a_remote_types_it(client, typed):
    reply = client.get(typed, follow_redirects=True)
    assert (reply.status_code, reply.request.path) == (200, "/tv")


def test_the_prefix_and_the_query_stay(client):
    reply = client.get("/hand/?cards=AS+KS", base_url="http://localhost/our cards")
    assert reply.location == "/our%20cards/hand?cards=AS+KS"


def test_no_link_leads_to_another_site(client):
    for path in ("//other.test.", "/\\other.test.", "/%09/other.test."):
        location = client.get("/", environ_overrides={"PATH_INFO": path}).location
        assert location[0] == "/"
        assert location[1] not in "/\\\t"


def test_a_wrong_link_a_post_and_the_api_are_still_not_found(client, table):
    assert client.get("/t/unknown.", follow_redirects=True).status_code == 404
    assert client.post(f"{table.page}/share/watch/").status_code == 404
    assert client.get(f"{table.api}/file.").status_code == 404


@pytest.mark.parametrize("path", ["", "/cards", "/t/abc", "/t/abc/g/one", "/host/abc", "/phone/"])
def test_a_pasted_link_reads_like_a_clean_one(path):
    link = f"https://cards.test{path}"
    pasted = [*(link + one for one in (*".,)/!?…", ").")), f"({link})", f"<{link}>", f"“{link}”."]
    assert set(map(read_server_link, pasted)) == {read_server_link(link)}


def test_the_tv_page_is_not_taken_for_a_prefix():
    assert read_server_link("cards.test/TV/").address == "https://cards.test"
