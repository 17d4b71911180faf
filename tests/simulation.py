"""Three phones and a server, doing everything at random over a bad network, by the actions."""

import difflib
import json
import random
from collections import Counter
from contextlib import contextmanager, suppress

import msgspec
from sqlalchemy import select

from scorekeeper.actions import (
    dating,
    exports,
    games,
    merges,
    payments,
    players,
    rematches,
    sync_phone,
    sync_server,
    tables,
    tournaments,
    wallets,
)
from scorekeeper.actions.upkeep import check_everything
from scorekeeper.clock import local, now
from scorekeeper.formats.entries import read_change
from scorekeeper.formats.game_file import read_game_file
from scorekeeper.formats.json_text import json_file
from scorekeeper.formats.sync_messages import Message, read_answer, read_message
from scorekeeper.formats.table_file import Transfer, read_table_file
from scorekeeper.formats.tournaments import read_asked, read_new_tournament
from scorekeeper.formats.wallets import Wallet
from scorekeeper.refusal import Refusal
from scorekeeper.store import syncs
from scorekeeper.store.access import access_for
from scorekeeper.store.database.connection import run
from scorekeeper.store.games import listings
from scorekeeper.store.games.log import load_game
from scorekeeper.store.models import Game
from scorekeeper.store.parts import payments as stored_payments
from scorekeeper.store.parts import plans
from scorekeeper.store.roster import Roster
from tests.cases import END, game_file, round_
from tests.changes import random_change
from tests.syncing import backup_of

DAY = 24 * 60 * 60
NAMES = ["Ann", "Bob", "Cat", "Dan", "Eve", "Max"]


def over_the_wire(value):
    return json.loads(msgspec.json.encode(value))


def difference(*exports):
    lines = (json.dumps(one, indent=1).splitlines() for one in exports)
    return "\n".join(difflib.unified_diff(*lines, n=12, lineterm=""))


class Clock:
    """Stands in for the time module."""

    def __init__(self, start):
        self.now, self.skew = start, 0

    def time(self):
        return self.now + self.skew


class Copy:
    def __init__(self, app, key, clock):
        self.app, self.key, self.clock = app, key, clock
        self.start_again = backup_of(app)

    def begin(self, rng):
        self.start_again()
        self.restore, self.skew = self.start_again, rng.choice([0, 0, 0, 0, DAY, -DAY])

    @contextmanager
    def opened(self):
        self.clock.skew = self.skew
        with self.app.app_context():
            yield access_for(self.key)

    def export(self):
        with self.opened() as table:
            return json.loads(json_file(exports.export_table(table)))


class History:
    """One run. The first of the copies is the server."""

    def __init__(self, copies, clock, seed):
        self.rng, self.copies, self.clock = random.Random(seed), copies, clock
        self.server, *self.phones = copies
        self.in_flight, self.acknowledged, self.restored = [], set(), False
        self.done = Counter()
        for copy in copies:
            copy.begin(self.rng)

    def run(self, steps):
        rng = self.rng
        for _ in range(steps):
            self.clock.now += rng.choice([0, 1, 60, 60, 2 * 60 * 60])
            step = rng.choices([self.act, self.send, self.deliver, self.mishap], [12, 4, 2, 2])[0]
            step()
        known = (
            set().union(*(ids_in(copy.export()) for copy in self.copies))
            if self.restored
            else self.acknowledged
        )
        while self.in_flight and rng.random() < 0.7:
            self.deliver()
        self.converge(known)

    def converge(self, known):
        for phone in self.phones + self.phones[:-1]:
            trips = 1
            while not self.trip(phone):
                trips += 1
                assert trips < 8, "A phone and the server never agree."
        first, *others = (copy.export() for copy in self.copies)
        for other in others:
            assert other == first, difference(first, other)
        found = ids_in(first)
        assert known <= found.keys()
        assert not [one for one in known if one.startswith("p") and found[one] != 1]
        self.done["versions"] += any("version_of" in game for game in first["games"])
        self.done["merged"] += bool(first["merges"])
        books = []
        for copy in self.copies:
            with copy.opened() as table:
                faults = check_everything()[2]
                assert not faults, faults
                names, owed = Roster(table.table_id).names, stored_payments.balances(table.table_id)
                lines = [
                    (names[o.payer_id], names[o.payee_id], o.owed)
                    for o in plans.plan(table.table_id)
                    if o.owed
                ]
                balances = {names[one]: cents for one, cents in owed.items() if cents}
                books.append((balances, lines, games_shown(table.table_id)))
                self.done["doubles"] += bool(stored_payments.doubles(table.table_id))
        assert books == books[:1] * len(books), books
        assert sum(books[0][0].values()) == 0

    # The network.

    def message_from(self, phone):
        with phone.opened() as table:
            sync = syncs.sync_of(table.table_id)
            return sync, over_the_wire(sync_phone.message_for(sync))

    def answer_to(self, message):
        with self.server.opened() as table:
            return over_the_wire(sync_server.answer(table, read_message(message, Message)))

    def hear(self, phone, sync, answer):
        """Returns whether the phone now takes itself to be up to date."""
        with phone.opened() as table:
            sync_phone.take_answer(sync.token, sync.key, read_answer(answer))
            since = syncs.sync_of(table.table_id).since
            return since is not None and not syncs.waiting(table.table_id)

    def trip(self, phone):
        sync, message = self.message_from(phone)
        return self.hear(phone, sync, self.answer_to(message))

    def send(self):
        phone = self.rng.choice(self.phones)
        if self.rng.random() < 0.6:
            self.trip(phone)
        else:
            self.in_flight.append((phone, *self.message_from(phone), None))

    def deliver(self):
        """Any message or answer may be next, and may be lost, or come again later."""
        if not self.in_flight:
            return
        place, fate = self.rng.randrange(len(self.in_flight)), self.rng.random()
        phone, sync, message, answer = (
            self.in_flight[place] if fate < 0.3 else self.in_flight.pop(place)
        )
        if fate > 0.85:
            return
        if answer:
            self.hear(phone, sync, answer)
        else:
            self.in_flight.append((phone, sync, message, self.answer_to(message)))

    def mishap(self):
        copy, way = self.rng.choice(self.copies), self.rng.random()
        if way < 0.4:
            copy.restore = backup_of(copy.app)
        elif way < 0.75:
            copy.restore()
            self.restored = True
            self.done["restores"] += 1
        else:
            file = read_table_file(self.rng.choice(self.copies).export())
            with copy.opened() as table:
                merges.merge_file(table, file)

    # The keepers.

    def act(self):
        actions = {
            self.start: 3, self.write: 8, self.rematch: 1, self.discard: 1, self.choose: 2,
            self.pay: 5, self.undo_payment: 1, self.settle: 1, self.rename: 1, self.retire: 0.5,
            self.merge: 2, self.unmerge: 0.5, self.wallet: 1.5, self.handle: 1, self.describe: 0.5,
            self.go_home: 0.5, self.organise: 3, self.redate: 1,
        }  # fmt: skip
        action = self.rng.choices(list(actions), list(actions.values()))[0]
        # Often on two copies, so that they do the same thing twice.
        for copy in self.rng.sample(self.copies, self.rng.choice([1, 1, 2])):
            with copy.opened() as table, suppress(Refusal, NothingToChoose):
                action(table)
                self.done[action.__name__] += 1

    def any_of(self, things):
        if not (things := list(things)):
            raise NothingToChoose
        return self.rng.choice(things)

    def new_id(self, letter):
        return f"{letter}{self.rng.getrandbits(48):x}"

    def game(self, table, discarded=False):
        return self.any_of(listings.page_of_games(table.table_id, 0, 2, discarded))

    def person(self, table):
        return self.any_of(Roster(table.table_id).listed)

    def start(self, table):
        names = self.rng.sample(NAMES, self.rng.randint(2, 3))
        log = [round_(lowest=names[0]), END][: self.rng.choice([0, 2, 2])]
        file = game_file(*log, players=names, rules={"token_value": 100}, id=self.new_id("g"))
        games.start_game(table, read_game_file(file))

    def write(self, table):
        stored, write_id = load_game(table.table_id, self.game(table).id), self.new_id("w")
        first = stored.names[self.any_of(stored.game.state.status)]
        usual = self.rng.choice([END, {"type": "round", "lowest": [first]}])
        change = (
            usual if self.rng.random() < 0.6 else random_change(self.rng, stored.game, stored.names)
        )
        games.record(table, stored.id, write_id, stored.version, lambda _: read_change(change))
        self.acknowledged.add(write_id)

    def rematch(self, table):
        rematches.rematch(table, self.game(table), table.revision)

    def discard(self, table):
        restoring = self.rng.random() < 0.4
        games.set_discarded(table, self.game(table, restoring).id, not restoring)

    def redate(self, table):
        day = local(now() - self.rng.choice([0, 1, 7]) * DAY, table.time_zone).date()
        dating.set_date(table, self.game(table).id, day)

    def choose(self, table):
        other = self.any_of(listings.disputed_versions(table.table_id))
        games.choose_version(table, other.id, self.rng.choice(["counted", "other", "both"]))

    def pay(self, table):
        names, payment_id = Roster(table.table_id).every_name, self.new_id("p")
        lines = [
            (names[o.payer_id], names[o.payee_id], o.owed)
            for o in plans.plan(table.table_id)
            if o.owed
        ]
        any_two = self.person(table).name, self.person(table).name, 50
        payments.record_payment(
            table, Transfer(payment_id, *self.any_of(lines[:1] * 3 + lines + [any_two]))
        )
        self.acknowledged.add(payment_id)

    def undo_payment(self, table):
        paid = self.any_of(stored_payments.payments(table.table_id))
        payments.set_undone(table, paid.id, not paid.undone)

    def settle(self, table):
        paid = self.any_of(stored_payments.doubles(table.table_id))
        payments.settle_double(table, paid.id, twice=self.rng.random() < 0.5)

    def organise(self, table):
        names, write_id = self.rng.sample(NAMES, 6), self.new_id("t")
        new = read_new_tournament({"id": "cup", "name": "Cup", "entrants": names, "size": 3})
        tournaments.open_tournament(table, new)
        asked = self.rng.choice(
            [
                *({"type": one} for one in ("draw", "draw", "draw", "undo", "undo", "redo")),
                {"type": "swap", "players": names[:2]},
                {"type": self.rng.choice(["enter", "withdraw"]), "player": names[0]},
                {"type": "setup", "sittings": self.rng.randint(1, 2)},
            ]
        )
        tournaments.record(table, "cup", write_id, None, lambda: read_asked(asked))
        self.acknowledged.add(write_id)

    def rename(self, table):
        players.rename(table, self.person(table).id, self.rng.choice(NAMES[3:]))

    def retire(self, table):
        players.set_retired(table, self.person(table).id, self.rng.random() < 0.7)

    def go_home(self, table):
        players.set_gone_home(table, self.person(table).id, self.rng.random() < 0.7)

    def merge(self, table):
        players.merge(table, self.person(table).id, self.person(table).id)

    def unmerge(self, table):
        players.undo_merge(table, self.any_of(Roster(table.table_id).merged))

    def wallet(self, table):
        members = (self.person(table).name,) if self.rng.random() < 0.8 else ()
        wallets.set_wallet(table, Wallet(self.person(table).name, members))

    def handle(self, table):
        field, name = self.rng.choice(["paypal", "venmo"]), self.rng.choice(["", "one", "two"])
        wallets.set_handles(table, self.person(table).id, {field: name})

    def describe(self, table):
        changed = self.rng.choice(
            [{"name": self.new_id("n")}, {"currency": "EUR"}, {"advice": False}]
        )
        tables.describe_table(table, msgspec.structs.replace(table.settings, **changed), "EUR")


class NothingToChoose(Exception):
    pass


def games_shown(table_id):
    """As the pages read them. An export works them out afresh, and would hide a stale row."""
    shown = Game.public_id, Game.discarded, Game.version_of, Game.disputed, Game.finished
    return set(run(select(*shown, Game.started_at).where(Game.table_id == table_id)))


def ids_in(export):
    """Count each payment's id, and note each write's, which no log may have twice."""
    between = [paid for merge in export["merges"] for paid in merge.get("between", [])]
    found = Counter(paid["id"] for paid in export["payments"] + between)
    for game in export["games"]:
        ids = [write["id"] for write in game["file"]["writes"] if write["id"]]
        ids += game["file"]["other_write_ids"]
        assert len(ids) == len(set(ids))
        found.update(ids)
    found.update(write["id"] for one in export.get("tournaments", []) for write in one["writes"])
    return found
