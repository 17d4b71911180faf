"""Opening a tournament, and writing to it."""

import secrets
from collections.abc import Callable
from functools import partial

from msgspec import Struct

from scorekeeper.actions import games
from scorekeeper.actions.tournament_entries import Resolver
from scorekeeper.clock import now
from scorekeeper.copies.merge import PLAYER, TOURNAMENT, Copy, Item, Key
from scorekeeper.copies.tournaments import Opening, Tournament
from scorekeeper.engine.game.changes import Change, Correct, Resetup
from scorekeeper.engine.game.entries import Join
from scorekeeper.engine.tournament.entries import Write
from scorekeeper.formats.tournament_file import MOST_TOURNAMENTS
from scorekeeper.formats.tournaments import NewTournament, clean_entrants
from scorekeeper.refusal import Missing, Refusal, Stale, blaming_field
from scorekeeper.store import tournaments, whole_tables
from scorekeeper.store.access import Access
from scorekeeper.store.database.transactions import writing
from scorekeeper.store.games import log
from scorekeeper.store.roster import Roster
from scorekeeper.store.tables import stamp_of


def open_tournament(access: Access, new: NewTournament) -> tuple[str, bool]:
    """Add a tournament unless its id is known. Returns the id, and whether it is new."""
    table_id, its_id = access.table_id, new.id or secrets.token_hex(6)
    with writing(access) as write:
        if tournaments.find_tournament(table_id, its_id):
            write.repeated = True
            return its_id, False
        if tournaments.count_tournaments(table_id) >= MOST_TOURNAMENTS:
            raise Refusal("too_many_tournaments", most=MOST_TOURNAMENTS)
        roster = Roster(table_id)
        with blaming_field("entrants"):
            people = roster.admit_all(clean_entrants(map(roster.spell, new.entrants)))
        whole_tables.derive(table_id, PLAYER)
        entrants = tuple(person.public_id for person in people)
        opening = Opening(stamp_of(table_id), now(), secrets.randbits(48), new.settings, entrants)
        games.put_items(table_id, {Key(TOURNAMENT, its_id): Item(body=Tournament(opening))})
    return its_id, True


def record(
    access: Access,
    tournament_id: str,
    write_id: str,
    version: int | None,
    asked: Callable[[], Struct],
) -> None:
    """Append a write to a tournament, once for each id, and make any games that it seats.

    `asked` gives it by name, and is called last: a repeated id or a stale version comes first.
    Without a `version`, it does not matter what else has been written meanwhile.
    """
    table_id = access.table_id
    with writing(access) as write:
        stored = tournaments.find_tournament(table_id, tournament_id)
        if stored is None:
            raise Missing("no_tournament")
        if any(one.id == write_id for one in stored.body.writes):
            write.repeated = True
            return
        if version not in (None, stored.version):
            raise Stale("tournament_changed", version=str(stored.version))
        resolver = Resolver(table_id, stored)
        entries = stored.under_each_name(resolver.entry_for(asked()))
        # With one id and one stamp, they are undone together.
        stamp, at = stamp_of(table_id), now()
        made = (Write(write_id, stamp, at, entry) for entry in entries)
        body = Tournament.of(stored.body.opening, (*stored.body.writes, *made))
        items: Copy = {Key(TOURNAMENT, tournament_id): Item(body=body)}
        games.put_items(table_id, items | games.unplayed_games(table_id, resolver.new_games))


def seat_latecomer(
    access: Access, tournament_id: str, write_id: str, name: str, card_table: int
) -> None:
    """Have an entrant join each unfinished game of a group in the latest sitting."""
    stored = tournaments.load_tournament(access.table_id, tournament_id)
    groups = [group for sitting in stored.history.sittings[-1:] for group in sitting]
    chosen = groups[card_table - 1 : card_table] if card_table > 0 else []
    if not (open_games := [g for group in chosen for g in group.games if g in stored.unfinished]):
        raise Refusal("group_not_playing", field="card_table")
    player = Resolver(access.table_id, stored).entrant(name)
    for game_id in open_games:
        if player not in stored.places[game_id]:
            version = log.load_game(access.table_id, game_id).version
            games.record(access, game_id, write_id, version, lambda _: Join(stored.names[player]))


def unseat(access: Access, tournament_id: str, write_id: str, name: str) -> None:
    """Take a player out of their games in the latest sitting, if none of those has begun."""
    stored = tournaments.load_tournament(access.table_id, tournament_id)
    person = Roster(access.table_id).named(name)
    for group in (group for sitting in stored.history.sittings[-1:] for group in sitting):
        theirs = [game for game in group.games if person.public_id in stored.places.get(game, ())]
        if theirs and stored.has_begun(group):
            raise Refusal("unseat_too_late")
        for game_id in theirs:
            version = log.load_game(access.table_id, game_id).version
            games.record(access, game_id, write_id, version, partial(_without, person.name))


def _without(name: str, stored: log.StoredGame) -> Change:
    """Make the change that takes a player out of a game's set-up, or takes back their joining."""
    if stored.game.state.rounds or stored.game.state.finished:
        raise Refusal("unseat_too_late")
    seat = stored.seating.seat(name)
    if seat in (players := stored.history.setup.players):
        return Resetup(players=tuple(stored.names[one] for one in players if one != seat))
    entries = enumerate(stored.history.log, 1)
    return Correct(next(n for n, e in entries if isinstance(e, Join) and e.player == seat), None)
