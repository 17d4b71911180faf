"""The standings: their page, their picture, and what a television shows of them."""

from typing import Any

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.engine.standings import RankedBy, Standing
from scorekeeper.refusal import Refusal
from scorekeeper.store.games.standings import Standings, read_standings
from scorekeeper.web.errors import status_of
from scorekeeper.web.shared.context import TABLE, access, money, table_time
from scorekeeper.web.shared.picture import Picture, PictureRow
from scorekeeper.web.shared.tabs import table_tabs
from scorekeeper.web.standings.periods import asked_period, between_asked_dates, periods
from scorekeeper.wording.games import GAMES
from scorekeeper.wording.phrases import Phrase, _, figure, ngettext
from scorekeeper.wording.seasons import day_and_month, days_text, points_text

blueprint = Blueprint("standings", __name__)
blueprint.add_app_template_filter(points_text, "standing_points")
# More than a year of weekly nights.
_MOST_NIGHT_COLUMNS = 53
_RANKINGS: dict[RankedBy, Phrase] = {
    "points": Phrase("Points"),
    "wins": Phrase("Wins"),
    "money": Phrase("Money"),
}


@blueprint.get(f"{TABLE}/standings")
def show() -> ResponseReturnValue:
    view = standings_view()
    page = render_template(
        "standings/show.html",
        **view,
        games={"": _("Every game")} | {key: game.name() for key, game in GAMES.items()},
        picture=_picture(view["found"], view["values"]["by"], view["heading"]),
        tabs=table_tabs(),
    )
    return page, status_of(view["refusal"]) if view["refusal"] else 200


@blueprint.app_template_global()
def standings_view() -> dict[str, Any]:
    """Read the standings that the address asks for: unless it says, the latest season's points."""
    offers, args, refusal = periods(), request.args, None
    by: RankedBy = next((one for one in _RANKINGS if one == args.get("by")), "points")
    preset, asked = args["game"] if args.get("game") in GAMES else "", asked_period(offers)
    offer, values = offers[asked], {"period": asked, "game": preset, "by": by}
    try:
        if asked == "dates":
            values |= {name: args.get(name, "") for name in ("from", "to")}
            offer = offer._replace(period=between_asked_dates())
        found = read_standings(access().table_id, offer.period, preset, by, offer.best)
    except Refusal as refused:
        found, refusal = Standings([], [], 0), refused
    days = [table_time(at).date() for at in found.nights]
    dated = asked in ("dates", "night") and days
    heading = days_text(days[0], days[-1]) if dated else offer.name
    return {
        "found": found,
        "values": values,
        "rankings": {one: words() for one, words in _RANKINGS.items()},
        "periods": {key: one.name for key, one in offers.items()},
        "heading": f"{heading} · {GAMES[preset].name()}" if preset else heading,
        "span": days_text(days[0], days[-1]) if days else "",
        "best": offer.best if by == "points" else 0,
        # Each night's index, with its date.
        "nights": [(n, day_and_month(day)) for n, day in [*enumerate(days)][-_MOST_NIGHT_COLUMNS:]],
        "for_money": by == "money" or any(one.net for _who, one in found.rows),
        "refusal": refusal,
    }


def _picture(found: Standings, by: RankedBy, heading: str) -> Picture | None:
    rows = [
        PictureRow(one.rank, who.name, who.colour, *_figures(one, by)) for who, one in found.rows
    ]
    subtitle = f"{heading} · {_RANKINGS[by]()}"
    return Picture(access().name, subtitle, rows) if rows else None


def _figures(one: Standing, by: RankedBy) -> tuple[str, str, int]:
    """Give what a player is ranked by, the line below it, and its sign if it is money."""
    wins = ngettext("{count} win", "{count} wins", one.wins)
    if by == "money":
        return money(one.net, with_plus=True), wins, (one.net > 0) - (one.net < 0)
    if by == "wins":
        return figure(one.wins), ngettext("{count} game", "{count} games", one.games), 0
    return _("{points} pts", points=points_text(one.points)), wins, 0
