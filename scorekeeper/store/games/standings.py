"""A table's standings over a period, and the seasons in which it has played."""

from datetime import date, timedelta
from typing import NamedTuple

from sqlalchemy import false, func, select

from scorekeeper.clock import local, seconds
from scorekeeper.engine.standings import Finish, RankedBy, Standing, standings
from scorekeeper.formats.names import alphabetical
from scorekeeper.store.access import Access
from scorekeeper.store.database.connection import run
from scorekeeper.store.database.transactions import read_steadily
from scorekeeper.store.games.listings import by_night
from scorekeeper.store.models import Game, Result
from scorekeeper.store.roster import Person, Roster

# Every game starts between these days, and every system's clock can place them.
_FIRST_DAY, _LAST_DAY = date(1970, 1, 3), date(3000, 1, 1)


class Period(NamedTuple):
    """It has the games that started from `since`, and before `until`."""

    since: int = 0
    until: int = 2**62


class Season(NamedTuple):
    first: date
    last: date


class Standings(NamedTuple):
    # Best first, and by name within a rank.
    rows: list[tuple[Person, Standing]]
    # When each night began, oldest first.
    nights: list[int]
    games: int


def between(first: date | None, last: date | None, zone: str) -> Period:
    """Make the period of these days in a time zone, both included. None leaves that end open."""

    def midnight(day: date, days_later: int) -> int:
        day = min(max(day, _FIRST_DAY), _LAST_DAY) + timedelta(days_later)
        return seconds(day.isoformat(), zone)

    return Period(midnight(first or date.min, 0), midnight(last or date.max, 1))


def season_from(year: int, month: int) -> Season:
    return Season(date(year, month, 1), date(year + 1, month, 1) - timedelta(days=1))


def seasons(table: Access) -> list[Season]:
    """List the seasons that have a finished game, latest first."""
    latest = select(func.max(Game.started_at)).where(
        Game.table_id == table.table_id, Game.discarded == false(), Game.finished
    )
    found, before = [], Period().until
    while (at := run(latest.where(Game.started_at < before)).scalar()) is not None:
        day = local(at, table.time_zone)
        found.append(season_from(day.year - (day.month < table.season_start), table.season_start))
        before = min(at, between(*found[-1], table.time_zone).since)
    return found


def read_standings(
    table_id: int, period: Period, preset: str | None = None, by: RankedBy = "points", best: int = 0
) -> Standings:
    return read_steadily(table_id, lambda: _read(table_id, period, preset, by, best))


def _read(table_id: int, period: Period, preset: str | None, by: RankedBy, best: int) -> Standings:
    within = (
        Game.table_id == table_id,
        Game.discarded == false(),
        Game.started_at >= period.since,
        Game.started_at < period.until,
    )
    # Every game holds a night together, even an unfinished one or one of another kind.
    times = select(Game.id, Game.started_at, Game.played_until).where(*within)
    results = select(Game.id, Result.player_id, Result.place, Result.won, Result.net)
    results = results.join(Result, Result.game_id == Game.id).where(*within)
    finishes: dict[int, list[Finish]] = {}
    for pk, *finish in run(results.where(Game.preset == preset) if preset else results):
        finishes.setdefault(pk, []).append(Finish(*finish))
    nights = [
        (night[-1].started_at, games)
        for night in reversed(by_night(run(times.order_by(Game.started_at.desc())).all()))
        if (games := [finishes[game.id] for game in night if game.id in finishes])
    ]
    roster = Roster(table_id)
    people = roster.people | roster.merged
    rows = [(people[one.player], one) for one in standings((n for _, n in nights), by, best)]
    rows.sort(key=lambda row: (row[1].rank, alphabetical(row[0].name)))
    return Standings(rows, [started_at for started_at, _ in nights], len(finishes))
