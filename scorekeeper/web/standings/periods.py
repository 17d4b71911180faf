"""The periods that the standings can cover, and which of them an address asks for."""

from typing import NamedTuple

from flask import request

from scorekeeper.store.games import listings
from scorekeeper.store.games.standings import Period, between, seasons
from scorekeeper.web.shared import parameters
from scorekeeper.web.shared.context import access
from scorekeeper.wording.phrases import _
from scorekeeper.wording.seasons import season_name


class Offer(NamedTuple):
    name: str
    period: Period
    # How many of a player's nights count, or 0 for all.
    best: int = 0


def periods() -> dict[str, Offer]:
    """List the periods by their value in an address. The first is shown unless another is asked."""
    table = access()
    offers = {
        str(season.first.year): Offer(
            season_name(season.first), between(*season, table.time_zone), table.nights_counted
        )
        for season in seasons(table)
    }
    return offers | {
        "all": Offer(_("All time"), Period()),
        "night": Offer(_("Latest night"), _latest_night()),
        "dates": Offer(_("Two dates"), Period()),
    }


def asked_period(offers: dict[str, Offer]) -> str:
    asked = request.args.get("period", "")
    return asked if asked in offers else next(iter(offers))


def between_asked_dates() -> Period:
    return between(*parameters.days(), access().time_zone)


def _latest_night() -> Period:
    """Find the latest night on which a game was finished."""
    table_id = access().table_id
    last = next(iter(listings.finished_games(table_id, most=1)), None)
    night = last and listings.latest_night(table_id, last.started_at)
    return Period(night.started_at) if night else Period()
