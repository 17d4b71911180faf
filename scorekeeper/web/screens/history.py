"""The table's record: its nights, the leaderboard, and money over time."""

from itertools import groupby

from flask import Blueprint, render_template, request

from scorekeeper.actions.moments import date_text, local
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.settings import MOST_SEATS
from scorekeeper.store import listings, totals
from scorekeeper.store.players import Roster
from scorekeeper.store.tables import now
from scorekeeper.web.charts import Chart, line_chart
from scorekeeper.web.context import TABLE, access
from scorekeeper.web.forms import page_number
from scorekeeper.web.tabs import table_tabs
from scorekeeper.web.templating import money

blueprint = Blueprint("history", __name__, url_prefix=TABLE)
PAGE = 30
PERIODS = {"all": "All time", "year": "This year", "month": "Last 30 days", "night": "Latest night"}


@blueprint.get("/history")
def nights() -> str:
    table_id, page, thrown = access().table_id, page_number(), "thrown" in request.args
    games = listings.page_of_games(table_id, (page - 1) * PAGE, PAGE + 1, discarded=thrown)
    dated = [(night[-1].started_at, night) for night in listings.by_night(games[:PAGE])]
    if len(games) > PAGE and not thrown and (cut := listings.latest_night(table_id, dated[-1][0])):
        # The page's last night may go on overleaf, and have begun the day before.
        dated[-1] = (cut.started_at, dated[-1][1])
    return render_template(
        "history.html",
        nights=dated,
        names=Roster(table_id).names,
        page=page,
        more=len(games) > PAGE,
        thrown=thrown,
        tabs=table_tabs(),
    )


@blueprint.get("/leaderboard")
def leaderboard() -> str:
    table_id = access().table_id
    kind, period = request.args.get("game", ""), request.args.get("period", "all")
    records = totals.records(table_id, kind if kind in PRESETS else None, _since(period))
    return render_template(
        "leaderboard.html",
        records=sorted(
            records.items(), key=lambda item: (-item[1].won, item[1].games, -item[1].net)
        ),
        names=Roster(table_id).names,
        values={"game": kind, "period": period},
        kinds={"": "Every game"} | {preset.key: preset.name for preset in PRESETS.values()},
        periods=PERIODS,
        tabs=table_tabs(),
    )


@blueprint.get("/trend")
def trend() -> str:
    table_id = access().table_id
    records, names = totals.records(table_id), Roster(table_id).names
    regulars = sorted(records, key=lambda player_id: -records[player_id].games)[:MOST_SEATS]
    return render_template(
        "trend.html",
        chart=money_chart({player_id: names[player_id] for player_id in sorted(regulars)}),
        left_out=len(records) - len(regulars),
        tabs=table_tabs(),
    )


def money_chart(names: dict[int, str]) -> Chart | None:
    results = totals.nets_in_order(list(names))
    if not any(net for *_, net in results):
        return None
    series = {player_id: [0] for player_id in names}
    for _, game in groupby(results, key=lambda result: result[1]):
        nets = {player_id: net for _, _, player_id, net in game}
        for player_id, running in series.items():
            running.append(running[-1] + nets.get(player_id, 0))
    return line_chart(
        "Money won and lost, game by game",
        {names[player_id]: running for player_id, running in series.items()},
        lambda cents: money(cents).replace(".00", ""),
        (date_text(results[0][0]), date_text(results[-1][0])),
    )


def _since(period: str) -> int:
    if period == "year":
        return int(local(now()).replace(month=1, day=1, hour=0, minute=0, second=0).timestamp())
    if period == "month":
        return now() - 30 * 24 * 60 * 60
    night = listings.latest_night(access().table_id) if period == "night" else None
    return night.started_at if night else 0
