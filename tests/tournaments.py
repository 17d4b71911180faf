"""A tournament, played through the API."""

import re
import uuid

from tests.serving import Table

SEVEN = ["Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus"]
TWO_GROUPS = [SEVEN[:4], SEVEN[4:]]


def result(*places):
    return {"type": "result", "places": [[one] if isinstance(one, str) else one for one in places]}


class Cup:
    def __init__(self, table: Table, id="cup", *, exists=False, **settings):
        self.table, self.id = table, id
        self.api, self.page = f"{table.api}/tournaments/{id}", f"{table.page}/tournaments/{id}"
        if not exists:
            new = {"id": id, "name": "Autumn cup", "entrants": SEVEN} | settings
            table.call("POST", f"{table.api}/tournaments", new, 201)

    def at(self, table):
        return Cup(table, self.id, exists=True)

    def state(self):
        return self.table.call("GET", self.api)

    def write(self, type, status=200, **fields):
        entry = {"type": type} | fields
        write = {"id": uuid.uuid4().hex, "version": self.state()["version"], "entry": entry}
        return self.table.call("POST", f"{self.api}/entries", write, status)

    def refused(self, type, **fields):
        before = self.table.export()
        error = self.write(type, 422, **fields)["error"]
        assert self.table.export() == before
        return error

    def draw(self, groups=None):
        """Draw the next sitting, and return its games."""
        drawn = self.write("draw", **({"groups": groups} if groups else {}))["sittings"][-1]
        return [game for group in drawn for game in group["games"]]

    def play(self, groups=None):
        """Draw a sitting, and have everyone finish in the order in which they sit."""
        games = self.draw(groups)
        for game in games:
            seated = [one["name"] for one in self.table.state(game)["players"]]
            self.table.write(game, result(*seated))
        return games

    def group_key(self, number):
        page = self.table.send("GET", f"{self.page}/tables/{number}").data.decode()
        return re.search(r'data-copy="[^"]*/t/([^/]+)/now"', page)[1]

    def column(self, name):
        return {row["name"]: row[name] for row in self.state()["standings"]}

    def discarded(self, games):
        return [self.table.state(game)["discarded"] for game in games]
