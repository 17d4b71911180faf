"""Adding, changing and merging a table's players, and undoing a merge."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from scorekeeper.clock import local
from scorekeeper.copies.facts import COLOURS
from scorekeeper.copies.merge import PLAYER, Key
from scorekeeper.copies.players import final_player
from scorekeeper.formats.merges import MOST_MERGES
from scorekeeper.formats.names import clean_name, look_of, name_key
from scorekeeper.refusal import Missing, Refusal
from scorekeeper.store import items, whole_tables
from scorekeeper.store.access import Access
from scorekeeper.store.database.transactions import writing
from scorekeeper.store.games import log
from scorekeeper.store.parts import plans
from scorekeeper.store.parts.players import StoredPlayers
from scorekeeper.store.roster import Person, Roster
from scorekeeper.store.tournaments import shared_sitting


def rename(access: Access, player_id: int, typed: str, seen: int | None = None) -> None:
    with _changing_players(access) as roster:
        person, name = roster.person(player_id), clean_name(typed)
        # Somebody who is stored beside a look-alike may still change their capitals.
        if name_key(name) != name_key(person.name):
            for other in roster.listed:
                if other is not person and look_of(other.name) == look_of(name):
                    raise Refusal("name_taken", player=other.name)
        if name != person.name:
            items.check_unchanged(access.table_id, Key(PLAYER, person.public_id), seen)
        roster.rename(person, name)


def set_retired(access: Access, player_id: int, retired: bool, seen: int | None = None) -> None:
    with _changing_players(access) as roster:
        if (person := roster.person(player_id)).retired != retired:
            items.check_unchanged(access.table_id, Key(PLAYER, person.public_id), seen)
            roster.set_retired(person, retired)


def add_players(access: Access, typed: Sequence[str]) -> None:
    """Add players before their first game. Those whom the table has already stay as they are."""
    with _changing_players(access) as roster:
        for name in map(roster.spell, typed):
            if not roster.find(name):
                roster.admit_all([name])


def set_colour(access: Access, player_id: int, colour: int) -> None:
    if not 1 <= colour <= COLOURS:
        raise Refusal("choice_unmade", field="colour")
    with _changing_players(access) as roster:
        StoredPlayers(access.table_id).set_facts(roster.person(player_id).public_id, colour=colour)


def set_gone_home(access: Access, player_id: int, gone: bool) -> None:
    with _changing_players(access) as roster:
        roster.set_gone_home(roster.person(player_id), gone)


def merge(access: Access, gone_id: int, into_id: int) -> None:
    """Record that one player is really another. No game or payment is rewritten."""
    with _changing_players(access) as roster:
        gone, into = roster.person(gone_id), roster.person(into_id)
        if gone is into:
            raise Refusal("merge_with_oneself")
        if len(roster.merged) >= MOST_MERGES:
            raise Refusal("too_many_merges", most=MOST_MERGES)
        stored = StoredPlayers(access.table_id)
        if shared := _shared_game(stored, gone, into):
            game = log.game_by_pk(shared)
            started = local(game.started_at, access.time_zone)
            names = [gone.name, into.name]
            raise Refusal(
                "shared_a_game", players=names, preset=game.first_setup.game, started=started
            )
        if sitting := shared_sitting(access.table_id, {gone.public_id, into.public_id}):
            names = [gone.name, into.name]
            raise Refusal("shared_a_sitting", players=names, name=sitting[0], number=sitting[1])
        stored.set_facts(gone.public_id, merged=into.public_id)
        if stored.known.values[into.public_id].merged:
            # That merge does not hold, and must not make a circle with this one.
            stored.set_facts(into.public_id, merged="")
        if into.retired and not gone.retired:
            roster.set_retired(into, False)
        whole_tables.derive(access.table_id, PLAYER)
        plans.replan(access.table_id)


def undo_merge(access: Access, gone_id: int) -> None:
    """Undo a merge. What was played or paid since stays with the other."""
    with _changing_players(access) as roster:
        if (gone := (roster.people | roster.merged).get(gone_id)) is None:
            raise Missing("no_player")
        StoredPlayers(access.table_id).set_facts(gone.public_id, merged="")
        if gone_id in roster.merged:
            roster.check_room()
            whole_tables.derive(access.table_id, PLAYER)
            plans.replan(access.table_id)


def look_alikes(roster: Roster) -> list[tuple[Person, Person]]:
    """Pair each player with an earlier one whose name looks the same, if they could be merged."""
    stored, first = StoredPlayers(roster.table_id), dict[str, Person]()
    pairs = [
        (person, first.setdefault(look_of(stored.known.values[person.public_id].name), person))
        for person in roster.people.values()
    ]
    return [
        (later, earlier)
        for later, earlier in pairs
        if later is not earlier
        and not {later.id, earlier.id} & roster.taken_back
        and not _shared_game(stored, later, earlier)
        and not shared_sitting(roster.table_id, {later.public_id, earlier.public_id})
    ]


def merged_into(roster: Roster, person: Person) -> list[Person]:
    stored = StoredPlayers(roster.table_id)
    return [roster.merged[stored.row_id[one]] for one in stored.merged_into(person.public_id)]


def merges_prevented(roster: Roster, person: Person) -> list[tuple[Person, Person, str]]:
    """List this player's merges that a shared game keeps from holding, with that game's id."""
    stored, found = StoredPlayers(roster.table_id), []
    for one, other in stored.known.wanted_merges():
        pair = [final_player(stored.merges, player) for player in (one, other)]
        if person.public_id in pair and one not in stored.merges and pair[0] != pair[1]:
            gone, into = (roster.person(stored.row_id[player]) for player in pair)
            if shared := _shared_game(stored, gone, into):
                found.append((gone, into, log.public_id(shared)))
    return found


def _shared_game(stored: StoredPlayers, *two: Person) -> int | None:
    return stored.shared_game(*([p.public_id, *stored.merged_into(p.public_id)] for p in two))


@contextmanager
def _changing_players(access: Access) -> Iterator[Roster]:
    with writing(access):
        yield Roster(access.table_id)
        whole_tables.derive(access.table_id, PLAYER)
