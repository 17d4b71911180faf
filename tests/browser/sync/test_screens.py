"""The screens that only a phone has. A server's are in the tour."""

import pytest

from tests import tour
from tests.browser.test_every_screen import layout_faults, violations
from tests.cases import END, round_
from tests.pages import sender, submit
from tests.serving import Table
from tests.syncing import ADDRESS


@pytest.fixture
def screens(phone_app, sync_server):
    client = phone_app.client
    names = ("alone", "synced", "waiting", "gone", "deleted", "opening")
    tables = {name: Table(phone_app.send) for name in names}
    for table in tables.values():
        table.start(round_(lowest="Ann"), id="g", players=tour.SIX)
    there = {name: phone_app.start(tables[name]) for name in names[1:-1]}
    submit(sync_server, f"{there['gone'].page}/delete", name="Fridays")
    link = ADDRESS + Table(sender(sync_server)).watch_page
    refused = submit(client, "/fetch", address=link).location
    phone_app.sync()
    tables["waiting"].write("g", round_(lowest="Bob"))
    tables["waiting"].start(END)
    tables["waiting"].pay("Ann", "Bob", 5)
    submit(client, f"{tables.pop('deleted').page}/delete", name="Fridays", on_server="")
    submit(client, f"{tables['opening'].page}/sync", address=ADDRESS)
    fetching = submit(client, "/fetch", address=f"{ADDRESS}/t/key").location
    found = {name: f"{table.page}/sync" for name, table in tables.items()}
    found |= {f"{name} board": f"{tables[name].page}/g/g" for name in names[1:4]}
    found |= {page: f"{tables['waiting'].page}/{page}" for page in ("share", "delete")}
    return found | {"first": "/", "fetch": "/fetch", "refused": refused, "fetching": fetching}


@pytest.mark.parametrize(
    ("locale", "scheme"), [("en-US", "light"), ("de-DE", "dark"), ("nl-NL", "light")]
)
def test_each_fits_a_phone_and_can_be_used(phones, phone_app, screens, locale, scheme):
    phone, faults = phones(locale=locale, color_scheme=scheme), {}
    # Or it would change the very states that are being looked at.
    phone.context.route("**/sync/errands*", lambda route: route.abort())
    for name, path in screens.items():
        phone.open(path).unfold()
        faults[name] = layout_faults(phone)
        faults[name] += violations(phone) if locale != "nl-NL" else []
        if name in ("synced board", "waiting board"):
            faults[name] += ["hides a seat" for _, down in phone.overflow() if down]
    assert {name: found for name, found in faults.items() if found} == {}
