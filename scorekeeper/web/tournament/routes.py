"""Running a tournament: its views, and every tap that writes to it."""

from typing import Any

from flask import Blueprint, g, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.actions import tournaments
from scorekeeper.formats.tournaments import read_asked
from scorekeeper.refusal import Refusal
from scorekeeper.store.tournaments import latest_tournaments
from scorekeeper.web.access import keeper_only
from scorekeeper.web.shared.context import TABLE, access
from scorekeeper.web.shared.forms import go_to, seen_version, write_id
from scorekeeper.web.shared.tabs import table_tabs
from scorekeeper.web.tournament import groups, hooks, settings
from scorekeeper.web.tournament.pages import TOURNAMENT, render, viewed

blueprint = Blueprint("tournament", __name__)
for _module in (groups, hooks, settings):
    blueprint.register_blueprint(_module.blueprint)
for _rule in ("/new/tournament", f"{TABLE}/new/tournament"):
    blueprint.add_url_rule(_rule, "new", settings.new, methods=["GET", "POST"])
# These mean the same whatever another phone has written meanwhile.
_ANY_TIME = ("enter", "withdraw", "paid")
_TO_THE_TABLES = ("draw", "swap", "decider")


@blueprint.get(f"{TABLE}/tournaments")
def index() -> str:
    listed = latest_tournaments(access().table_id)
    return render_template("tournament/index.html", listed=listed, tabs=table_tabs())


@blueprint.route(TOURNAMENT, methods=["GET", "POST"])
def show() -> ResponseReturnValue:
    return _page("tables")


@blueprint.route(f"{TOURNAMENT}/standings", methods=["GET", "POST"])
def standings() -> ResponseReturnValue:
    return _page("standings")


@blueprint.route(f"{TOURNAMENT}/entrants", methods=["GET", "POST"])
def entrants() -> ResponseReturnValue:
    return _page("entrants")


@blueprint.route(f"{TOURNAMENT}/log", methods=["GET", "POST"])
def log() -> ResponseReturnValue:
    return _page("log")


@blueprint.route(f"{TOURNAMENT}/swap", methods=["GET", "POST"])
@keeper_only
def swap() -> ResponseReturnValue:
    return _page("swap")


@blueprint.route(f"{TOURNAMENT}/decider", methods=["GET", "POST"])
@keeper_only
def decider() -> ResponseReturnValue:
    return _page("decider")


def _page(name: str) -> ResponseReturnValue:
    """Draw a page, after making the write that was posted from it, if one was."""
    refusal = None
    if request.method == "POST":
        try:
            _write()
        except Refusal as refused:
            refusal = refused
        else:
            seated = request.form.get("do") in _TO_THE_TABLES
            return go_to(url_for(".show" if seated else request.endpoint or ""))
    return render(name, viewed(), refusal, values=request.form)


def _write() -> None:
    form, table, its_id = request.form, access(), g.tournament_id
    if form.get("do") == "seat":
        name, card_table = form.get("player", ""), form.get("card_table", 0, type=int)
        tournaments.seat_latecomer(table, its_id, write_id(), name, card_table)
    elif form.get("do") == "unseat":
        tournaments.unseat(table, its_id, write_id(), form.get("player", ""))
    else:
        version = None if form.get("do") in _ANY_TIME else seen_version()
        tournaments.record(table, its_id, write_id(), version, lambda: read_asked(_entry()))


def _entry() -> dict[str, Any]:
    """Read the posted form as the API's entry."""
    form = request.form
    entry: dict[str, Any] = {"type": form.get("do", "")}
    match entry["type"]:
        case "enter" | "withdraw":
            entry["player"] = form.get("player", "")
        case "paid":
            entry |= {"player": form.get("player", ""), "paid": form.get("paid") == "yes"}
        case "swap" | "decider":
            entry["players"] = form.getlist("player")
        case "setup":
            entry["prizes"] = form.getlist("prize", type=int)
    return entry
