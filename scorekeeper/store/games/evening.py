"""The games that are on at a table just now: their numbers, and who is sitting where."""

from functools import cached_property
from typing import NamedTuple

from scorekeeper.clock import NIGHT_GAP, now
from scorekeeper.engine.scoring.scores import STILL_IN
from scorekeeper.store.games import listings
from scorekeeper.store.games.listings import GameListing
from scorekeeper.store.tournaments import place_of

# More than a house has room for. It bounds what a board reads.
_MOST_ON = 12
_MOST_IN_A_NIGHT = 200


class GameOn(NamedTuple):
    listing: GameListing
    # Its place among the night's games, which stays when another ends. 0 while it is the only one.
    number: int


class Evening:
    """The games on at a table, read when first needed and only once."""

    def __init__(self, table_id: int) -> None:
        self._table_id = table_id

    @cached_property
    def games_on(self) -> list[GameOn]:
        """The unfinished games of tonight, oldest first."""
        if len(self._on) < 2:
            return [GameOn(game, 0) for game in self._on]
        nights = (night[::-1] for night in listings.by_night(self._latest))
        numbers = {game.id: number for night in nights for number, game in enumerate(night, 1)}
        # A tournament's games go by their card tables' numbers.
        ordinary = {game.id for game in self._on if not place_of(self._table_id, game.id)}
        return [GameOn(g, numbers.get(g.id, 0) if g.id in ordinary else 0) for g in self._on]

    def successor(self, game_id: str, player_ids: set[int]) -> GameListing | None:
        """Find the newest later game that is mostly these players', and so not another group's."""
        for game in self._latest[:_MOST_ON]:
            if game.id == game_id:
                return None
            seats = game.summary.seats
            if 2 * sum(seat.player_id in player_ids for seat in seats) > len(seats):
                return game
        return None

    @cached_property
    def _on(self) -> list[GameListing]:
        games, since = listings.unfinished_games(self._table_id, _MOST_ON), now() - NIGHT_GAP
        return [game for game in reversed(games) if game.played_until >= since]

    @cached_property
    def _latest(self) -> list[GameListing]:
        most = _MOST_ON if len(self._on) < 2 else _MOST_IN_A_NIGHT
        return listings.latest_games(self._table_id, most)


def games_on(table_id: int) -> list[GameOn]:
    return Evening(table_id).games_on


def playing_now(table_id: int) -> dict[int, GameOn]:
    """Find the game that each player is still in. Whoever is out is free for another."""
    return {
        seat.player_id: game
        for game in games_on(table_id)
        for seat in game.listing.summary.seats
        if seat.status in STILL_IN
    }
