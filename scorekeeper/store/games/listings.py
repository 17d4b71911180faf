"""Lists of games, read from their summaries, and the nights that they fall into."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

from sqlalchemy import Integer, Row, Select, bindparam, false, func, select, true
from sqlalchemy.orm import aliased

from scorekeeper.clock import NIGHT_GAP, now
from scorekeeper.store.database.connection import run
from scorekeeper.store.games.summaries import Standing, Summary, read_summary
from scorekeeper.store.models import Game, Result, TournamentGame

# A game's listing, or a row with its times.
G = TypeVar("G", bound="GameListing | Row[*tuple[Any, ...]]")
_NEWEST_FIRST = (Game.started_at.desc(), Game.position.desc(), Game.public_id.desc())
_OF_TABLE = Game.table_id == bindparam("table")
_COUNTING = (_OF_TABLE, Game.discarded == false())
_LISTINGS = select(
    Game.public_id,
    Game.preset,
    Game.started_at,
    Game.played_until,
    Game.finished,
    Game.discarded,
    Game.version_of,
    Game.summary,
).order_by(*_NEWEST_FIRST)
# Built once for what every board asks, since building a query costs more than running it.
_MOST = bindparam("most", type_=Integer)
_OURS, _SIBLING, _EARLIER = aliased(TournamentGame), aliased(TournamentGame), aliased(Game)
_IN_TOURNAMENT = select(_OURS.game).where(
    _OURS.table_id == Game.table_id, _OURS.game == Game.public_id
)
# In a tournament, a group's next game is not being played until those before it are over.
_WAITS = (
    _IN_TOURNAMENT.join(_SIBLING, _SIBLING.tournament_id == _OURS.tournament_id)
    .join(_EARLIER, (_EARLIER.table_id == _OURS.table_id) & (_EARLIER.public_id == _SIBLING.game))
    .where(_OURS.number > 1)
    .where(_SIBLING.stage == _OURS.stage, _SIBLING.card_table == _OURS.card_table)
    .where(_SIBLING.number < _OURS.number, ~_EARLIER.finished, ~_EARLIER.discarded)
    .exists()
)
_UNFINISHED = _LISTINGS.where(*_COUNTING, Game.finished == false(), ~_WAITS).limit(_MOST)
_LATEST = _LISTINGS.where(*_COUNTING).limit(_MOST)
_BY_ID = _LISTINGS.where(_OF_TABLE, Game.public_id == bindparam("id"))
_DISPUTED = _LISTINGS.where(_OF_TABLE, Game.disputed == true())
_VERSIONS = select(func.count()).where(_OF_TABLE, Game.origin == bindparam("origin"))
_TIMES = select(Game.started_at, Game.played_until).where(*_COUNTING).order_by(*_NEWEST_FIRST)


@dataclass
class GameListing:
    id: str
    preset: str
    started_at: int
    played_until: int
    finished: bool
    discarded: bool
    version_of: str | None
    _summary: str

    @cached_property
    def summary(self) -> Summary:
        return read_summary(self._summary)

    def standing(self, player_id: int) -> Standing:
        return next(seat for seat in self.summary.seats if seat.player_id == player_id)


@dataclass(frozen=True)
class Night:
    started_at: int
    played_until: int

    @property
    def current(self) -> bool:
        """Whether the night is still going on, and is not only the last one played."""
        return now() <= self.played_until + NIGHT_GAP


def newest_game(table_id: int) -> GameListing | None:
    return next(iter(latest_games(table_id, 1)), None)


def latest_games(table_id: int, most: int) -> list[GameListing]:
    return _listings(_LATEST, table_id, most=most)


def last_set_up(table_id: int, preset: str | None = None) -> GameListing | None:
    """Find the latest game, even a thrown-away one: "wrong game, start again" keeps its people."""
    # Not a tournament's, or the table would forget its stakes.
    last = _LISTINGS.where(_OF_TABLE, Game.version_of.is_(None), ~_IN_TOURNAMENT.exists()).limit(1)
    return next(
        iter(_listings(last if preset is None else last.where(Game.preset == preset), table_id)),
        None,
    )


def game_listing(table_id: int, game_id: str) -> GameListing | None:
    return next(iter(_listings(_BY_ID, table_id, id=game_id)), None)


def unfinished_games(table_id: int, most: int) -> list[GameListing]:
    return _listings(_UNFINISHED, table_id, most=most)


def finished_games(table_id: int, since: int = 0, most: int | None = None) -> list[GameListing]:
    finished = _LISTINGS.where(*_COUNTING, Game.finished, Game.started_at >= since)
    return _listings(finished.limit(most), table_id)


def page_of_games(
    table_id: int, skip: int, most: int, discarded: bool = False
) -> list[GameListing]:
    games = _LISTINGS.where(_OF_TABLE, Game.discarded == discarded)
    return _listings(games.offset(skip).limit(most), table_id)


def games_of_player(table_id: int, player_id: int, skip: int, most: int) -> list[GameListing]:
    theirs = select(Result.game_id).where(Result.player_id == player_id)
    page = theirs.order_by(Result.started_at.desc(), Result.game_id.desc()).offset(skip).limit(most)
    return _listings(_LISTINGS.where(_OF_TABLE, Game.id.in_(run(page).scalars().all())), table_id)


def disputed_versions(table_id: int) -> list[GameListing]:
    """List the thrown-away versions of games, about which no keeper has chosen yet."""
    return _listings(_DISPUTED, table_id)


def has_versions(table_id: int, origin: str) -> bool:
    count: int = run(_VERSIONS, {"table": table_id, "origin": origin}).scalar_one()
    return count > 1


def count_finished(table_id: int, since: int) -> int:
    finished = select(func.count()).where(*_COUNTING, Game.finished, Game.started_at >= since)
    count: int = run(finished, {"table": table_id}).scalar_one()
    return count


def count_games(table_id: int) -> int:
    count: int = run(select(func.count()).where(_OF_TABLE), {"table": table_id}).scalar_one()
    return count


def latest_night(table_id: int, by: int | None = None) -> Night | None:
    """Find the latest night, or the latest that had begun `by` then."""
    start = until = 0
    with run(
        _TIMES if by is None else _TIMES.where(Game.started_at <= by), {"table": table_id}
    ) as times:
        for started_at, played_until in times:
            if start - played_until > NIGHT_GAP:
                break
            start, until = started_at, max(until, played_until)
    return Night(start, until) if start else None


def by_night(games: Iterable[G]) -> list[list[G]]:
    """Group games, given newest first, into their nights."""
    nights: list[list[G]] = []
    for game in games:
        if not nights or nights[-1][-1].started_at - game.played_until > NIGHT_GAP:
            nights.append([])
        nights[-1].append(game)
    return nights


def _listings(query: Select[*tuple[Any, ...]], table_id: int, **given: object) -> list[GameListing]:
    return [GameListing(*row) for row in run(query, {"table": table_id, **given}).all()]
