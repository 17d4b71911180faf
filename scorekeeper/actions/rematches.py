"""Starting the next game with the same people."""

from itertools import count

from scorekeeper.actions.games import start_game
from scorekeeper.clock import NIGHT_GAP, now
from scorekeeper.copies.merge import GAME, Key, id_from
from scorekeeper.engine.game.state import Setup
from scorekeeper.formats.game_file import new_game_file
from scorekeeper.store import items
from scorekeeper.store.access import Access
from scorekeeper.store.games import evening, listings
from scorekeeper.store.roster import Roster


def next_seats(roster: Roster, last: listings.GameListing) -> tuple[tuple[str, ...], str]:
    """Find who is still here from that game, in their seats, and whose turn it is to deal first."""
    seats = [seat.player_id for seat in last.summary.seats]
    gone = {one.id for one in roster.people.values() if one.gone_home}
    gone |= evening.playing_now(roster.table_id).keys()
    # Whoever went home early has their seat back next time.
    same_night = now() - last.played_until <= NIGHT_GAP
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


def rematch(access: Access, last: listings.GameListing, seen: int) -> str:
    """Start the game after `last`, unless that is on already, and return its id.

    The id follows from `last`, so two copies start the same game. One that was over by the
    table's revision `seen`, which the keeper's page had, is passed over.
    """
    changed = items.changed_since(access.table_id, seen)
    for number in count():
        game_id = id_from("rematch", last.id, number)
        made = listings.game_listing(access.table_id, game_id)
        if made is None:
            break
        if not (made.finished or made.discarded) or Key(GAME, game_id) in changed:
            return game_id
    players, dealer = next_seats(Roster(access.table_id), last)
    setup = Setup(last.preset, last.summary.rules, players, dealer, last.summary.cash)
    return start_game(access, new_game_file(setup, game_id))[0].id
