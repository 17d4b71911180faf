"""What goes on a picture to share, which static/money/card.js draws."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.engine.scoring import scoring_of
from scorekeeper.store.games import listings
from scorekeeper.store.games.listings import GameListing
from scorekeeper.store.games.summaries import Standing
from scorekeeper.store.roster import Roster
from scorekeeper.web.shared.context import access, money, table_time
from scorekeeper.wording.dates import day_text
from scorekeeper.wording.games import GAMES
from scorekeeper.wording.phrases import _, average, ngettext


class PictureRow(Struct, frozen=True):
    place: int
    name: str
    colour: int
    # What the rows are ranked by, and a smaller line below it.
    figure: str = ""
    note: str = ""
    # The sign of a figure that is money.
    way: int = 0


class Picture(Struct, frozen=True):
    title: str
    subtitle: str
    # Best first.
    rows: Sequence[PictureRow]

    @property
    def finishers(self) -> list[PictureRow]:
        """Give the rows for a page's podium, which has room for one line under a place."""
        return [replace(row, note=row.figure) for row in self.rows]


class _Score(NamedTuple):
    """A player's night. The lowest sorts first, and is the best."""

    money_lost: int
    minus_wins: int
    average_place: Fraction


def latest_picture() -> Picture | None:
    """Make the picture of the latest night, if any of its games is finished."""
    night = listings.latest_night(access().table_id)
    games = listings.finished_games(access().table_id, night.started_at) if night else []
    return _picture_of(games) if games else None


def picture_after(game_id: str) -> Picture | None:
    """Make the picture for a game's win: the latest night's, or an older game's own."""
    game = listings.game_listing(access().table_id, game_id)
    night = listings.latest_night(access().table_id)
    if not (game and night and game.finished) or game.discarded:
        return None
    return latest_picture() if game.started_at >= night.started_at else _picture_of([game])


def _picture_of(games: list[GameListing]) -> Picture:
    """Rank the players of these games, given newest first."""
    results: defaultdict[int, list[Standing]] = defaultdict(list)
    for game in reversed(games):
        for seat in game.summary.seats:
            results[seat.player_id].append(seat)
    # One stake or side bet in an evening for fun must not decide it.
    staked = sum(scoring_of(game.summary.rules).for_money for game in games)
    nets = {one: sum(seat.net for seat in seats) for one, seats in results.items()}
    for_money = 2 * staked >= len(games) and any(nets.values())
    scores = {
        one: _Score(
            -nets[one] if for_money else 0,
            -sum(seat.won for seat in seats),
            Fraction(sum(seat.place for seat in seats), len(seats)),
        )
        for one, seats in results.items()
    }
    roster, ranked, rows = Roster(access().table_id), sorted(scores.values()), []
    for one in sorted(scores, key=scores.__getitem__):
        person, score = roster.person(one), scores[one]
        figure, note = _results_text(score) if len(games) > 1 else ("", "")
        if for_money:
            figure, note = money(nets[one], with_plus=True), figure
        way = (score.money_lost < 0) - (score.money_lost > 0)
        place = ranked.index(score) + 1
        rows.append(PictureRow(place, person.name, person.colour, figure, note, way))
    played = ngettext("{count} game", "{count} games", len(games))
    if len(games) == 1:
        played = GAMES[games[0].preset].name()
    return Picture(access().name, f"{day_text(table_time(games[-1].started_at))} · {played}", rows)


def _results_text(score: _Score) -> tuple[str, str]:
    return (
        ngettext("{count} win", "{count} wins", -score.minus_wins) if score.minus_wins else "",
        _("average place {place}", place=average(*score.average_place.as_integer_ratio())),
    )
