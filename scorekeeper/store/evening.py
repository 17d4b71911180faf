"""The games that are on at a table just now: their numbers, and who is sitting where."""

from functools import cached_property
from typing import NamedTuple, Self

from scorekeeper.clock import now
from scorekeeper.engine.scoring.scores import STILL_IN
from scorekeeper.store import listings
from scorekeeper.store.listings import NIGHT_GAP, GameListing

# More than a house has room for. It bounds what a board reads.
_MOST_ON = 12
_MOST_IN_A_NIGHT = 200


class GameOn(NamedTuple):
    listing: GameListing
    # Its place among the night's games, which stays when another ends. 0 while it is the only one.
    number: int


class Evening:
    """Reads only what it is asked for, and that once."""

    def __init__(self, table_id: int) -> None:
        self._table_id = table_id

    def read_now(self) -> Self:
        """What every board needs of it."""
        _ = self.games_on
        return self

    @cached_property
    def games_on(self) -> list[GameOn]:
        """Oldest first."""
        if len(self._on) < 2:
            return [GameOn(game, 0) for game in self._on]
        nights = (night[::-1] for night in listings.by_night(self._latest))
        numbers = {game.id: number for night in nights for number, game in enumerate(night, 1)}
        return [GameOn(game, numbers.get(game.id, 0)) for game in self._on]

    @property
    def newest(self) -> GameListing | None:
        return next(iter(self._newest_and_unfinished), None)

    def successor(self, game_id: str, player_ids: set[int]) -> GameListing | None:
        """The newest later game that is mostly these players', and so not another group's."""
        for game in self._latest[:_MOST_ON]:
            if game.id == game_id:
                return None
            seats = game.summary.seats
            if 2 * sum(seat.player_id in player_ids for seat in seats) > len(seats):
                return game
        return None

    @cached_property
    def _on(self) -> list[GameListing]:
        games, since = reversed(self._newest_and_unfinished), now() - NIGHT_GAP
        return [game for game in games if not game.finished and game.played_until >= since]

    @cached_property
    def _newest_and_unfinished(self) -> list[GameListing]:
        return listings.newest_and_unfinished(self._table_id, _MOST_ON)

    @cached_property
    def _latest(self) -> list[GameListing]:
        most = _MOST_ON if len(self._on) < 2 else _MOST_IN_A_NIGHT
        return listings.latest_games(self._table_id, most)


def games_on(table_id: int) -> list[GameOn]:
    return Evening(table_id).games_on


def playing_now(table_id: int) -> dict[int, GameOn]:
    """By player. Whoever is out of their game is free for another."""
    return {
        seat.player_id: game
        for game in games_on(table_id)
        for seat in game.listing.summary.seats
        if seat.status in STILL_IN
    }
