"""The table's record: its nights, and money over time."""

from flask import Blueprint, render_template, request

from scorekeeper.engine.rules.settings import MOST_SEATS
from scorekeeper.store.games import listings, totals
from scorekeeper.store.roster import Roster
from scorekeeper.web.shared.context import TABLE, access
from scorekeeper.web.shared.forms import page_number
from scorekeeper.web.shared.tabs import table_tabs
from scorekeeper.web.table.money_chart import money_chart

blueprint = Blueprint("history", __name__, url_prefix=TABLE)
PAGE = 30


@blueprint.get("/history")
def nights() -> str:
    table_id, page, thrown = access().table_id, page_number(), "thrown" in request.args
    games = listings.page_of_games(table_id, (page - 1) * PAGE, PAGE + 1, discarded=thrown)
    dated = [(night[-1].started_at, night) for night in listings.by_night(games[:PAGE])]
    if len(games) > PAGE and not thrown and (cut := listings.latest_night(table_id, dated[-1][0])):
        # The page's last night may go on overleaf, and have begun the day before.
        dated[-1] = (cut.started_at, dated[-1][1])
    roster = Roster(table_id)
    return render_template(
        "table/history.html",
        nights=dated,
        names=roster.every_name,
        colours={one.id: one.colour for one in (roster.people | roster.merged).values()},
        page=page,
        more=len(games) > PAGE,
        thrown=thrown,
        tabs=table_tabs(),
    )


@blueprint.get("/trend")
def trend() -> str:
    table_id = access().table_id
    records, names = totals.records(table_id), Roster(table_id).names
    regulars = sorted(records, key=lambda player_id: -records[player_id].games)[:MOST_SEATS]
    return render_template(
        "table/trend.html",
        chart=money_chart(
            {player_id: names[player_id] for player_id in names if player_id in regulars}
        ),
        left_out=len(records) - len(regulars),
        tabs=table_tabs(),
    )
