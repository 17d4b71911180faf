"""A table's players as its pages name them, and how a typed name finds or adds one."""

from collections.abc import Sequence
from functools import cached_property

from msgspec import Struct
from sqlalchemy import bindparam, exists, select

from scorekeeper.clock import NIGHT_GAP, now
from scorekeeper.copies.facts import UNTOUCHED
from scorekeeper.copies.merge import PLAYER, Key
from scorekeeper.copies.players import new_player_id
from scorekeeper.formats.names import NameIndex, alphabetical, clean_name, name_key
from scorekeeper.formats.table_file import MOST_PLAYERS
from scorekeeper.refusal import Missing, Refusal
from scorekeeper.store import items
from scorekeeper.store.access import full_access
from scorekeeper.store.database.connection import add_row, run
from scorekeeper.store.games.imported import IS_IMPORTED
from scorekeeper.store.models import Game, Payment, Player, Seat
from scorekeeper.store.parts.players import StoredPlayers

_AT_TABLE = Player.table_id == bindparam("table")
_PLAYERS = (
    select(
        Player.id,
        Player.name,
        Player.retired,
        Player.public_id,
        Player.colour,
        Player.went_home,
        Player.merged_into,
    )
    .where(_AT_TABLE)
    .order_by(Player.position, Player.public_id)
)
_SEATED = exists().where(Seat.player_id == Player.id)
_SEATED_ONLY_BY_MISTAKE = select(Player.id).where(
    _AT_TABLE,
    # A file may list somebody who has yet to play.
    _SEATED,
    ~_SEATED.where(Seat.placed, Game.id == Seat.game_id, ~(Game.discarded & IS_IMPORTED)),
    ~exists().where(Payment.payer_id == Player.id),
    ~exists().where(Payment.payee_id == Player.id),
)


class Person(Struct):
    id: int
    name: str
    retired: bool
    # The same in every copy of the table, whatever they are called.
    public_id: str
    # From 1 to `COLOURS`.
    colour: int = 0
    went_home: int = 0

    @property
    def gone_home(self) -> bool:
        """Whether they were marked tonight as going home, and so get no seat in the next game."""
        return abs(now() - self.went_home) <= NIGHT_GAP


class Roster:
    """A table's players, in the order that they first came."""

    def __init__(self, table_id: int) -> None:
        self.table_id = table_id
        self.people: dict[int, Person] = {}
        # They are somebody else now, and only old logs still name them.
        self.merged: dict[int, Person] = {}
        for *row, merge in run(_PLAYERS, {"table": table_id}):
            among = self.merged if merge else self.people
            among[row[0]] = Person(*row)
        self._named = NameIndex((person.name, person) for person in self.people.values())

    @cached_property
    def taken_back(self) -> set[int]:
        """Those who were entered or imported, and then undone or corrected away, until a redo."""
        found = set(run(_SEATED_ONLY_BY_MISTAKE, {"table": self.table_id}).scalars())
        if not found:
            return found
        stored = StoredPlayers(self.table_id)
        holders, handles = stored.known.holders(stored.merges), stored.known.handles(stored.merges)
        return found - {stored.row_id[one] for one in (*holders, *holders.values(), *handles)}

    @property
    def listed(self) -> list[Person]:
        """The players to show, sorted by name."""
        shown = (person for person in self.people.values() if person.id not in self.taken_back)
        return sorted(shown, key=lambda person: alphabetical(person.name))

    @property
    def names(self) -> dict[int, str]:
        return {person.id: person.name for person in self.listed}

    @property
    def every_name(self) -> dict[int, str]:
        """The name of anyone whom a game may seat, even one that was thrown away."""
        return {person.id: person.name for person in (self.people | self.merged).values()}

    def person(self, player_id: int) -> Person:
        if player_id not in self.people:
            raise Missing("no_player")
        return self.people[player_id]

    def find(self, name: str) -> Person | None:
        return self._named.find(name)

    def named(self, name: str, field: str | None = None) -> Person:
        if person := self.find(name):
            return person
        raise Refusal("not_at_table", field=field, given=name)

    def spell(self, name: str) -> str:
        person = self.find(name)
        if person and person.id in self.taken_back:
            # A spelling that was taken back must not split the debt of whoever it looks like.
            person = NameIndex((one.name, one) for one in self.listed).find(name)
        return person.name if person else clean_name(name)

    def meant(self, name: str, field: str | None = None) -> Person:
        """Find the player whom a typed name means, passing over a spelling that was taken back."""
        return self.named(self.spell(name) if self.find(name) else name, field)

    def admit_all(self, names: Sequence[str]) -> list[Person]:
        """Find a player for each seat of a game: added if new, and brought back if retired.

        Look-alikes that a file seats together stay two players.
        """
        found = [self._named.exactly(name) for name in names]
        taken = {person.id for person in found if person}
        admitted = []
        for name, exact in zip(names, found, strict=True):
            person = exact or self.find(name)
            if person is None or (not exact and person.id in taken):
                person = self._add(name)
            elif person.name != name and person.id in self.taken_back:
                self.rename(person, name)
            if person.retired:
                self.set_retired(person, False)
            self.set_gone_home(person, False)
            taken.add(person.id)
            admitted.append(person)
        return admitted

    def rename(self, person: Person, name: str) -> None:
        """Record a new name. The caller then derives the players, as it does after `admit_all`."""
        stored = StoredPlayers(self.table_id)
        # Whoever is one with another only by their name must stay so, and no namesake become so.
        for one in stored.merged_into(person.public_id):
            if not stored.known.values[one].merged:
                stored.set_facts(one, merged=stored.merges[one])
        for one, facts in stored.known.values.items():
            namesake = one != person.public_id and name_key(facts.name) == name_key(name)
            if namesake and not facts.merged and one not in stored.merges:
                stored.set_facts(one, merged="")
        stored.set_facts(person.public_id, name=name)
        person.name = name
        self._named = NameIndex((one.name, one) for one in self.people.values())

    def set_retired(self, person: Person, retired: bool) -> None:
        items.set_facts(self.table_id, Key(PLAYER, person.public_id), {"retired": retired})
        person.retired = retired

    def set_gone_home(self, person: Person, gone: bool) -> None:
        if gone != person.gone_home:
            person.went_home = now() if gone else 0
            items.set_facts(
                self.table_id, Key(PLAYER, person.public_id), {"went_home": person.went_home}
            )

    def check_room(self) -> None:
        if len(self.people) >= MOST_PLAYERS:
            raise Refusal("too_many_players", field="players", most=MOST_PLAYERS)

    def _add(self, name: str) -> Person:
        self.check_room()
        stored = StoredPlayers(self.table_id)
        public_id = new_player_id(full_access(self.table_id).public_id, name, stored.rows)
        order = min(1 + max((row.position for row in stored.rows.values()), default=0), 2**31 - 1)
        # With the oldest stamp, so that a rename on a copy that had them earlier still counts.
        facts = {"name": name, "order": order}
        items.set_facts(self.table_id, Key(PLAYER, public_id), facts, UNTOUCHED)
        row = {"table_id": self.table_id, "public_id": public_id, "name": name, "position": order}
        person = Person(
            add_row(Player, row | {"retired": False, "colour": 0, "went_home": 0}),
            name,
            False,
            public_id,
        )
        self.people[person.id] = person
        self._named.add(name, person)
        return person
