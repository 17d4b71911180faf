"""Starting games, writing to them, and choosing between their versions."""

import secrets
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

from msgspec.structs import replace

from scorekeeper.actions import currencies
from scorekeeper.actions.sittings import keep_time
from scorekeeper.clock import iso, now
from scorekeeper.copies.facts import Fact
from scorekeeper.copies.from_file import version_of
from scorekeeper.copies.games import Choice, Log, Play, Version, chosen, fact_name
from scorekeeper.copies.merge import GAME, Copy, Item, Key
from scorekeeper.engine.game.changes import Change, Redo, Resetup, Undo
from scorekeeper.engine.game.entries import Bet, End, Result, Round
from scorekeeper.engine.game.replay import MOST_WRITES
from scorekeeper.engine.game.state import Setup
from scorekeeper.formats.game_file import GameFile
from scorekeeper.formats.seating import Seating
from scorekeeper.formats.table_file import MOST_GAMES, TableGame, TableSettings
from scorekeeper.refusal import Refusal, Stale
from scorekeeper.store import items, whole_tables
from scorekeeper.store.access import Access, full_access
from scorekeeper.store.database.transactions import writing
from scorekeeper.store.games import listings, log, totals
from scorekeeper.store.games.log import StoredGame
from scorekeeper.store.games.summaries import save_summary
from scorekeeper.store.parts import plans
from scorekeeper.store.parts.players import StoredPlayers
from scorekeeper.store.parts.settings import set_settings
from scorekeeper.store.roster import Roster
from scorekeeper.store.tables import stamp_of
from scorekeeper.store.tournaments import Place, current_game, place_of, tournament_at


def start_game(
    access: Access, file: GameFile, settings: TableSettings | None = None, agreed: str = ""
) -> tuple[StoredGame, bool]:
    """Add a game unless its id is known, and say whether it is new. Set-up may give `settings`."""
    table_id, game_id = access.table_id, file.id or secrets.token_hex(6)
    if not listings.game_listing(table_id, game_id):
        # Before the lock, since a long game takes a while to refuse.
        file.replayed()
    with writing(access) as write:
        if stored := log.find_game(table_id, game_id):
            write.repeated = True
            return stored, False
        if listings.count_games(table_id) >= MOST_GAMES:
            raise Refusal("table_full", most=MOST_GAMES)
        if settings:
            currencies.check_change(table_id, settings.currency, agreed)
            set_settings(table_id, currency=settings.currency, county_word=settings.county_word)
        file.check_counted_in(full_access(table_id).currency)
        roster, stamp = Roster(table_id), stamp_of(table_id)
        names = _respelled(file, roster).seating.names
        admitted = roster.admit_all(list(names.values()))
        players = {seat: person.public_id for seat, person in zip(names, admitted, strict=True)}
        version = version_of(
            TableGame(file, file.log), players.__getitem__, access.time_zone, now()
        )
        body = Log.of([replace(version, order=stamp, written=stamp)], file.other_write_ids)
        put_items(table_id, {Key(GAME, game_id): Item({}, body)})
        return log.load_game(table_id, game_id), True


def _respelled(file: GameFile, roster: Roster) -> GameFile:
    """Spell a file's names as the table does, unless it seats two look-alikes together."""
    names = {seat: roster.spell(name) for seat, name in file.seating.names.items()}
    return replace(file, seating=Seating(names)) if len({*names.values()}) == len(names) else file


def record(
    access: Access,
    game_id: str,
    write_id: str,
    version: int,
    change: Callable[[StoredGame], Change],
    played_at: int | None = None,
) -> StoredGame:
    """Append a write to a game, once for each id.

    `change` gives it by name, and is asked last: a repeated id or a stale version comes first.
    """
    table_id = access.table_id
    with writing(access, groups_too=True) as write:
        stored = log.load_game(table_id, game_id)
        if stored.has_write(write_id):
            write.repeated = True
            return stored
        if access.group and game_id != current_game(*access.group):
            access.check_keeper()
        if version != stored.version:
            raise Stale("stale_version", version=str(stored.version))
        if stored.discarded:
            raise Refusal("game_discarded")
        made = stored.seating.seated(change(stored))
        if len(stored.changes) >= MOST_WRITES and not isinstance(made, End):
            raise Refusal("too_many_writes", most=MOST_WRITES)
        at = min(played_at or now(), now())
        stored.append(write_id, made, at)
        if not isinstance(made, Round) and (place := place_of(table_id, game_id)):
            _check_in_tournament(access, stored, made)
            _check_newcomers(access, stored, place)
        keep_time(stored, made, at)
        debts_changed = save_summary(stored, stamp=stamp_of(table_id))
        items.mark_changed(table_id, Key(GAME, stored.origin))
        if not isinstance(made, Round):
            # It may have changed who has a place in the game.
            with _keeping_merges(table_id):
                whole_tables.derive(table_id, GAME)
        if debts_changed:
            plans.replan(table_id)
        if several := listings.has_versions(table_id, stored.origin):
            # The write may decide which version counts, as it will on every other copy.
            put_items(table_id, {Key(GAME, stored.origin): _item_of(stored)})
    stored.cache_replay()
    return stored if isinstance(made, Round) and not several else log.load_game(table_id, game_id)


def _check_in_tournament(access: Access, stored: StoredGame, made: Change) -> None:
    """Refuse stakes in a tournament's game, and leave its set-up and any money to the organiser."""
    entry, rules = getattr(made, "entry", made), stored.game.rules
    if rules.token_value or rules.buy_in or (isinstance(entry, Result) and entry.nets):
        raise Refusal("stakes_in_tournament")
    if isinstance(made, Undo | Redo):
        made = (stored.history.undone if isinstance(made, Undo) else stored.history.made)[-1]
    if access.group and (
        isinstance(getattr(made, "entry", made), Bet) or isinstance(made, Resetup)
    ):
        access.check_keeper()


def _check_newcomers(access: Access, stored: StoredGame, place: Place) -> None:
    """Refuse a second seat in one sitting, and leave new entrants to the organiser."""
    if not (seats := [seat for seat in stored.game.state.status if seat not in stored.placed]):
        return
    tournament = tournament_at(access.table_id, place)
    for person in (stored.roster.person(stored.player_ids[seat]) for seat in seats):
        if person.public_id in tournament.seated_elsewhere(stored.id):
            raise Refusal("seated_twice", player=person.name)
        if access.group and person.public_id not in tournament.entrants:
            raise Refusal("not_an_entrant", given=person.name)


def set_discarded(access: Access, game_id: str, discarded: bool, seen: int | None = None) -> None:
    """Throw a game away or restore it. To restore another version of one is to count both."""
    with writing(access) as write:
        stored = log.load_game(access.table_id, game_id)
        origin, item, stamp = stored.origin, _item_of(stored), stamp_of(access.table_id)
        if discarded == stored.discarded and (stored.version_of or not stored.row.disputed):
            write.repeated = True
            return
        items.check_unchanged(access.table_id, Key(GAME, origin), seen)
        if (place := place_of(access.table_id, game_id)) and place.dropped:
            raise Refusal("game_dropped")
        if stored.version_of:
            item = chosen(origin, item, game_id, "both", stamp)
        else:
            values = {"discarded": discarded, "seen": 1 + len(stored.changes)}
            facts = {fact_name(origin, game_id, n): Fact(stamp, v) for n, v in values.items()}
            item = Item(item.facts | facts, item.body)
        put_items(access.table_id, {Key(GAME, origin): item})


def choose_version(access: Access, other_id: str, choice: Choice) -> None:
    """Settle which counts: the game that does now, its other version `other_id`, or both."""
    with writing(access) as write:
        other = log.find_game(access.table_id, other_id)
        if not (other and other.version_of):
            write.repeated = True
            return
        item = chosen(other.origin, _item_of(other), other_id, choice, stamp_of(access.table_id))
        put_items(access.table_id, {Key(GAME, other.origin): item})


def _item_of(stored: StoredGame) -> Item:
    key = Key(GAME, stored.origin)
    return whole_tables.dump(stored.table_id, [key])[key]


def unplayed_games(table_id: int, setups: Mapping[str, Setup]) -> Copy:
    """Make items for those of these games that the table lacks. Their seats are players' ids."""
    new = [one for one in setups if not listings.game_listing(table_id, one)]
    if new and listings.count_games(table_id) + len(new) > MOST_GAMES:
        raise Refusal("table_full", most=MOST_GAMES)
    at, stamp, made = now(), stamp_of(table_id), Copy()
    for order, game_id in enumerate(new, stamp):
        version = Version(Play.of(setups[game_id], (), str), (), (), iso(at), at, at, order, stamp)
        made[Key(GAME, game_id)] = Item({}, Log.of([version]))
    return made


def put_items(table_id: int, changed: Copy) -> None:
    """Store items in the caller's write, and plan the payments again if a debt has changed."""
    before = _debts(table_id)
    with _keeping_merges(table_id):
        whole_tables.load(table_id, whole_tables.prepare(table_id, changed))
    if _debts(table_id) != before:
        plans.replan(table_id)


def _debts(table_id: int) -> dict[int, int]:
    return {player: debt for player, debt in totals.game_debts(table_id).items() if debt}


@contextmanager
def _keeping_merges(table_id: int) -> Iterator[None]:
    """Refuse an undo, a redo or a restore that seats two who have since been merged."""
    before = StoredPlayers(table_id).rows
    yield
    for one, row in StoredPlayers(table_id).rows.items():
        if one in before and before[one].merged_into and not row.merged_into:
            raise Refusal("merged_since", player=row.name)
