"""The phone is shipped less than a server has, and must still say the same on every screen."""

import json
from types import SimpleNamespace

from scorekeeper.config import Config
from scorekeeper.web.app import create_app
from scorekeeper.wording.languages import LANGUAGES
from tests import tour
from tests.pages import sender, words
from tests.syncing import tables_of

_FETCH = """const pages = [], headers = { "Accept-Language": given[1] };
for (const address of given[0]) {
  const reply = await fetch(address, { headers });
  pages.push([reply.status, await reply.text()]);
}
return pages;"""
FILES = ("/table.json", "/results.csv")


def test_every_screen_reads_as_it_does_with_all_of_python(phone, phone_apps, tmp_path):
    original, twin = create_app(Config(tmp_path / "server")), phone_apps()
    screens = tour.played_screens(sender(original.test_client()), "", tour.AWKWARD)
    table = tables_of(original)[-1]
    own = {path.removeprefix(table.page) for path in screens.values() if table.page in path}
    paths = [*tour.OPEN_PAGES, *(f"/t/KEY{path}" for path in (*sorted(own), *FILES))]

    export = table.export()
    twin_key = twin.send("POST", "/api/v1/imports", json.dumps(export)).json["key"]
    key = phone.open("rescue.html").send("POST", "imports", export)[1]["key"]
    addresses = [phone.address + path[1:].replace("KEY", key) for path in paths]
    for language in LANGUAGES:
        options = {"base_url": phone.address, "headers": {"Accept-Language": language}}
        for path, (status, text) in zip(paths, phone.run(_FETCH, addresses, language), strict=True):
            expected = twin.client.get(path.replace("KEY", twin_key), **options)
            assert status == expected.status_code, path
            assert (status == 404) == (path in ("/nowhere", "/tv", "/t/KEY/pair")), path
            assert status < 500, path
            shown = words(SimpleNamespace(text=text))
            assert shown == words(expected).lstrip("\ufeff"), (language, path)
