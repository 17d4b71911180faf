"""Phones without a browser: the app as a phone runs it, and what its courier script does."""

import io
import json
import re
import shutil
import sqlite3
from contextlib import closing
from urllib.parse import urlsplit

from scorekeeper.actions.upkeep import check_everything
from scorekeeper.config import Config
from scorekeeper.store.access import access_for, every_table
from scorekeeper.store.database.connection import FILE_NAME, db
from scorekeeper.store.syncs import sync_of
from scorekeeper.web.app import create_app
from tests.cases import END, round_
from tests.pages import sender, submit, words
from tests.serving import Table

ADDRESS = "https://cards.test"


def tables_of(app):
    """Check an app's database, and list its tables, newest first."""
    with app.app_context():
        assert check_everything()[2] == []
        found = every_table()
    send = sender(app.test_client())
    return [Table(send, keys={"key": one.key, "watch_key": one.watch_key}) for one in found]


def play(table, loser, players=("Ann", "Bob", "Cat"), **fields):
    """A whole game, in which the loser owes the first of the others 1.00."""
    log = round_(lowest=loser), END
    return table.start(*log, players=list(players), rules={"token_value": 100}, **fields)


def copy_of(table, send=None):
    importing = table.through(send or table.send)
    return Table(
        importing.send, keys=importing.call("POST", "/api/v1/imports", table.export(), 201)
    )


def merge(into, export):
    return into.call("POST", f"{into.api}/merges", export)["changed"]


def meet(one, other):
    """Have two copies exchange the files that they had before they met."""
    files = one.export(), other.export()
    merge(one, files[1])
    merge(other, files[0])
    assert one.export() == other.export()
    assert one.books() == other.books()


def upload(client, path, export, status=200):
    return submit(client, path, status, file=(io.BytesIO(json.dumps(export).encode()), "t.json"))


def accept(client, preview):
    return submit(client, re.search(r'action="([^"]*/files/[^"]*)"', preview.text)[1])


def deliver(server, errand):
    """Takes an errand to a server's test client, as a page on another origin would."""
    headers = errand["headers"] | {"Origin": "https://app.test", "Sec-Fetch-Site": "cross-site"}
    return server.post(urlsplit(errand["url"]).path, data=errand["body"], headers=headers)


def backup_of(app):
    """Returns what puts the app's SQLite database back to how it is now."""
    file, saved = app.config["SCOREKEEPER"].data_dir / FILE_NAME, sqlite3.connect(":memory:")
    with closing(sqlite3.connect(file)) as database:
        database.backup(saved)

    def restore():
        with closing(sqlite3.connect(file)) as database:
            database.execute("PRAGMA synchronous=OFF")
            saved.backup(database)

    return restore


class PhoneApp:
    def __init__(self, folder, server, start_from=None):
        if start_from:
            shutil.copytree(start_from, folder)
        self.app = create_app(Config(folder, on_phone=True))
        self.client, self.server = self.app.test_client(), server
        self.send = sender(self.client)
        self.sent = []

    def close(self):
        with self.app.app_context():
            db.engine.dispose()

    def errands(self, which="all"):
        return self.client.get(f"/sync/errands?which={which}").json["errands"]

    def hear(self, errand, reply=None, status=0):
        status, body = (reply.status_code, reply.data) if reply else (status, b"")
        taken = self.client.post(f"{errand['answer_to']}&status={status}", data=body)
        assert taken.status_code == 204, words(taken)

    def sync(self):
        which = "all"
        for _ in range(40):
            errands, which = self.errands(which), "more"
            if not errands:
                return
            for errand in errands:
                self.sent.append(json.loads(errand["body"]))
                self.hear(errand, deliver(self.server, errand))
        raise AssertionError("The phone never runs out of things to send.")

    def start(self, table, address=ADDRESS):
        """Sync a table, and return it as the server has it."""
        submit(self.client, f"{table.page}/sync", address=address)
        self.sync()
        return self.on_server(table)

    def on_server(self, table):
        """By the links that this phone would show."""
        with self.app.app_context():
            sync = sync_of(access_for(table.key).table_id)
        return Table(sender(self.server), keys={"key": sync.key, "watch_key": sync.watch_key})

    def fetch(self, table):
        """Fetch a server's table, and return it as this phone has it."""
        progress = submit(self.client, "/fetch", address=ADDRESS + table.page).location
        self.sync()
        reply = self.client.get(progress)
        assert reply.status_code == 303, words(reply)
        key = re.fullmatch(r"/t/(\w+)", reply.location)[1]
        return next(one for one in tables_of(self.app) if one.key == key)

    def sees(self, path):
        return words(self.client.get(path, follow_redirects=True))

    def status(self, table):
        """What each of the table's pages says of its server."""
        html = self.client.get(f"{table.page}/sync/errands?which=more").json["status"]
        return " ".join(re.sub(r"<[^>]*>", " ", html).split())


def without_stamps(export):
    """As a release before there were stamps would have written it."""
    text = json.dumps(export)
    return json.loads(text, object_pairs_hook=lambda pairs: {n: v for n, v in pairs if n != "sync"})
