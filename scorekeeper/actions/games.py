"""Starting games, and writing to them."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from scorekeeper.actions import currencies
from scorekeeper.actions.sittings import keep_time
from scorekeeper.clock import iso, now, seconds
from scorekeeper.engine.game.changes import Change
from scorekeeper.engine.game.entries import End, Round
from scorekeeper.engine.game.replay import MOST_WRITES
from scorekeeper.engine.game.state import Setup
from scorekeeper.formats.game_file import GameFile, new_game_file
from scorekeeper.formats.seating import Seating
from scorekeeper.formats.table_file import MOST_GAMES, TableGame, TableSettings
from scorekeeper.refusal import Refusal, Stale
from scorekeeper.store import evening, listings, log, merges, payments, tables
from scorekeeper.store.access import Access, full_access
from scorekeeper.store.log import StoredGame
from scorekeeper.store.players import Roster
from scorekeeper.store.summaries import save_summary
from scorekeeper.store.transactions import committing_meanwhile, writing


def start_game(
    access: Access, file: GameFile, settings: TableSettings | None = None, agreed: str = ""
) -> tuple[StoredGame, bool]:
    """Also returns whether the game is new. `settings` is what set-up may change of the table."""
    if not (file.id and listings.game_listing(access.table_id, file.id)):
        # Before the lock, since a long game takes a while.
        file.replayed()
    with writing(access) as write:
        if file.id and (stored := log.find_game(access.table_id, file.id)):
            write.repeated = True
            return stored, False
        if listings.count_games(access.table_id) >= MOST_GAMES:
            raise Refusal("table_full", most=MOST_GAMES)
        if settings:
            currencies.check_change(access.table_id, settings.currency, agreed)
            tables.set_table(
                access.table_id, currency=settings.currency, county_word=settings.county_word
            )
        file.check_counted_in(full_access(access.table_id).currency)
        roster = Roster(access.table_id)
        stored = put_game(roster, TableGame(_respelled(file, roster), file.log), access.time_zone)
        _save_summary_and_plan(stored)
    return stored, True


def _respelled(file: GameFile, roster: Roster) -> GameFile:
    """As the table spells its names, unless the file seats two look-alikes together."""
    names = {seat: roster.spell(name) for seat, name in file.seating.names.items()}
    return replace(file, seating=Seating(names)) if len({*names.values()}) == len(names) else file


def put_game(
    roster: Roster, game: TableGame, zone: str, in_place_of: int | None = None
) -> StoredGame:
    """Part of a caller's transaction, which must also save the game's summary."""
    started = game.file.started or iso(now())
    file = replace(game.file, id=game.file.id or secrets.token_hex(6), started=started)
    # A date that is still to come, from a slip or a fast clock, would hide every real night.
    sat_at = min(seconds(game.played_from or started, zone), now())
    until = min(seconds(game.played_until or started, zone), now())
    return log.put_game(
        roster,
        file,
        game.changes,
        started_at=sat_at,
        played_until=max(sat_at, until),
        set_up_at=until if game.played_until else now(),
        discarded=game.discarded,
        in_place_of=in_place_of,
    )


def record(
    access: Access,
    game_id: str,
    write_id: str,
    version: int,
    change: Callable[[StoredGame], Change],
    played_at: int | None = None,
) -> StoredGame:
    """`change` goes by name, and is read last: a repeated id or a stale version comes first."""
    with writing(access) as write:
        stored = log.load_game(access.table_id, game_id)
        write.repeated = not _append_once(stored, write_id, version, change, played_at)
    if not write.repeated:
        stored.keep_replay()
    return stored


@contextmanager
def recording(
    access: Access,
    game_id: str,
    write_id: str,
    version: int,
    change: Callable[[StoredGame], Change],
    played_at: int,
) -> Iterator[tuple[StoredGame, evening.Evening]]:
    """As `record`, but the block runs during the commit, and its end waits for that."""
    with committing_meanwhile():
        with writing(access) as write:
            stored = log.load_game(access.table_id, game_id)
            write.repeated = not _append_once(stored, write_id, version, change, played_at)
            tonight = evening.Evening(access.table_id).read_now()
        yield stored, tonight
    if not write.repeated:
        stored.keep_replay()


def _append_once(
    stored: StoredGame,
    write_id: str,
    version: int,
    change: Callable[[StoredGame], Change],
    played_at: int | None,
) -> bool:
    """False if the game has that write already."""
    if stored.has_write(write_id):
        return False
    if version != stored.version:
        raise Stale("stale_version", version=str(stored.version))
    if stored.discarded:
        raise Refusal("game_discarded")
    made = stored.seating.seated(change(stored))
    if stored.version >= MOST_WRITES and not isinstance(made, End):
        raise Refusal("too_many_writes", most=MOST_WRITES)
    at = min(played_at or now(), now())
    stored.append(write_id, made, at)
    keep_time(stored, made, at)
    _save_summary_and_plan(stored)
    if not isinstance(made, Round):
        _check_nobody_merged(stored)
    return True


def set_discarded(access: Access, game_id: str, discarded: bool) -> None:
    with writing(access):
        stored = log.load_game(access.table_id, game_id)
        log.set_discarded(stored, discarded)
        _save_summary_and_plan(stored)
        _check_nobody_merged(stored)


def next_seats(
    roster: Roster, last: listings.GameListing, gone: set[int]
) -> tuple[tuple[str, ...], str]:
    """Who is still here from that game, in their seats, and whose turn it is to deal first."""
    seats = [seat.player_id for seat in last.summary.seats]
    gone = gone | evening.playing_now(roster.table_id).keys()
    # Whoever went home early has their seat back next time.
    same_night = now() - last.played_until <= listings.NIGHT_GAP
    staying = {
        seat.player_id
        for seat in last.summary.seats
        if not (same_night and seat.status == "left")
        # A thrown-away game may seat somebody who has since been merged.
        and seat.player_id in roster.people
        and not roster.person(seat.player_id).retired
    } - gone
    start = seats.index(last.summary.first_dealer_id) + 1
    turn = [roster.person(one).name for one in seats[start:] + seats[:start] if one in staying]
    return tuple(roster.person(one).name for one in seats if one in staying), next(iter(turn), "")


def rematch(access: Access, last: listings.GameListing, game_id: str, gone: set[int]) -> StoredGame:
    # Before the seats are worked out, in which that very game would keep everyone busy.
    if made := log.find_game(access.table_id, game_id):
        return made
    players, dealer = next_seats(Roster(access.table_id), last, gone)
    setup = Setup(last.preset, last.summary.rules, players, dealer, last.summary.cash)
    return start_game(access, new_game_file(setup, game_id))[0]


def _check_nobody_merged(stored: StoredGame) -> None:
    """An undo, a redo or a restore can seat somebody who has since been merged into another."""
    if name := merges.merged_in_play(stored.table_id, stored.pk):
        raise Refusal("merged_since", player=name)


def _save_summary_and_plan(stored: StoredGame) -> None:
    """Save the game's summary, and plan the payments again if it has changed anyone's debt."""
    if save_summary(stored):
        payments.replan(stored.table_id)
