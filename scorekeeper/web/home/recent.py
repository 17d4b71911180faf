"""What the first screen leads with: the games to go on with, and the last one to play again."""

from typing import NamedTuple

from scorekeeper.actions import rematches
from scorekeeper.store.access import Access
from scorekeeper.store.games import evening, listings
from scorekeeper.store.games.evening import GameOn
from scorekeeper.store.games.listings import GameListing
from scorekeeper.store.roster import Roster
from scorekeeper.store.tournaments import place_of

# A host may have thousands of tables. Beyond the newest, a name has to do.
_MOST_DESCRIBED = 30


class KnownTable(NamedTuple):
    access: Access
    last: GameListing | None
    on: list[GameOn]
    names: dict[int, str]

    @property
    def to_continue(self) -> list[GameOn]:
        left_open = self.last and not self.last.finished
        return self.on or ([GameOn(self.last, 0)] if self.last and left_open else [])

    def next_players(self) -> tuple[str, ...]:
        """List those whom "Same again" would seat: nobody after a tournament's game."""
        if self.last is None or place_of(self.access.table_id, self.last.id):
            return ()
        return rematches.next_seats(Roster(self.access.table_id), self.last)[0]

    def players(self, game: GameListing) -> list[str]:
        return [self.names.get(seat.player_id, "?") for seat in game.summary.seats]


def known_tables(tables: list[Access]) -> list[KnownTable]:
    """Describe tables, given newest first, and put the one last played at first."""
    described = [
        KnownTable(
            one,
            listings.newest_game(one.table_id),
            evening.games_on(one.table_id),
            Roster(one.table_id).every_name,
        )
        for one in tables[:_MOST_DESCRIBED]
    ]
    described.sort(key=lambda one: -one.last.played_until if one.last else 0)
    return described + [KnownTable(one, None, [], {}) for one in tables[_MOST_DESCRIBED:]]
