"""The table's own page, and its settings."""

from typing import Any

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue
from msgspec.structs import replace

from scorekeeper.actions import players, tables
from scorekeeper.engine.standings import MOST_NIGHTS_COUNTED
from scorekeeper.formats.names import look_of
from scorekeeper.formats.time_zones import known_zone, zones_on_offer
from scorekeeper.refusal import Refusal
from scorekeeper.store.games import evening, listings
from scorekeeper.store.roster import Roster
from scorekeeper.store.tournaments import count_tournaments
from scorekeeper.web.access import keeper_only
from scorekeeper.web.errors import status_of
from scorekeeper.web.shared.context import TABLE, access
from scorekeeper.web.shared.forms import agreed_currency, go_to, seen_revision, whole_number
from scorekeeper.web.shared.picture import latest_picture
from scorekeeper.web.shared.tabs import table_tabs
from scorekeeper.web.shared.tonight import MOST_LISTED, tonight
from scorekeeper.wording.amounts import currency_names
from scorekeeper.wording.seasons import month_names

blueprint = Blueprint("table", __name__, url_prefix=TABLE)


@blueprint.get("")
def show() -> str:
    table_id = access().table_id
    night, roster = tonight(table_id), Roster(table_id)
    return render_template(
        "table/overview.html",
        night=night,
        playing=listings.unfinished_games(table_id, MOST_LISTED + 1),
        numbers={one.listing.id: one.number for one in evening.games_on(table_id)},
        most_listed=MOST_LISTED,
        finished=listings.finished_games(table_id, night.started_at, MOST_LISTED) if night else [],
        names=roster.names,
        people=[one for one in roster.listed if not one.retired],
        has_tournaments=bool(count_tournaments(table_id)),
        picture=latest_picture(),
        look_alikes=players.look_alikes(roster) if access().keeper else [],
        tabs=table_tabs(),
    )


@blueprint.route("/settings", methods=["GET", "POST"])
@keeper_only
def settings() -> ResponseReturnValue:
    table, refusal = access(), None
    values: dict[str, Any] = {
        "name": table.name,
        "currency": table.currency,
        "county_word": table.county_word,
    }
    advice = request.form.get("advice", "on" if table.advice else "off")
    zone = request.form.get("time_zone", table.time_zone)
    season = {
        "season_start": request.form.get("season_start", str(table.season_start)),
        "nights_counted": request.form.get("nights_counted", str(table.nights_counted or "")),
    }
    if request.method == "POST":
        values = {field: request.form.get(field, "") for field in values}
        try:
            changed = replace(table.settings, **values, advice=advice != "off", time_zone=zone)
            changed = replace(changed, **_season_settings(**season))
            tables.describe_table(table, changed, agreed_currency(), seen_revision())
        except Refusal as refused:
            refusal = refused
        else:
            return go_to(url_for(".show"))
    page = render_template(
        "table/settings.html",
        months=month_names(),
        values=values | season | {"advice": advice, "time_zone": zone},
        currencies=currency_names(table.currency),
        zones=sorted({*zones_on_offer(), table.time_zone, known_zone(zone)} - {""}),
        refusal=refusal,
    )
    return page, status_of(refusal) if refusal else 200


def _season_settings(season_start: str, nights_counted: str) -> dict[str, int]:
    counted = nights_counted.strip() or "0"
    return {
        "season_start": whole_number(season_start, "season_start", 1, 12),
        "nights_counted": whole_number(counted, "nights_counted", 0, MOST_NIGHTS_COUNTED),
    }


@blueprint.route("/delete", methods=["GET", "POST"])
@keeper_only
def delete() -> ResponseReturnValue:
    table, refusal = access(), None
    if request.method == "POST":
        if look_of(request.form.get("name", "")) == look_of(table.name):
            tables.delete_table(table, on_server_too="on_server" in request.form)
            return go_to(url_for("home.show", deleted=1))
        refusal = Refusal("wrong_table_name", field="name")
    page = render_template(
        "table/delete.html",
        games=listings.count_games(table.table_id),
        values=request.form,
        refusal=refusal,
    )
    return page, 422 if refusal else 200
