"""The table's own page, and its settings."""

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.actions import tables
from scorekeeper.ledger.amounts import currency_names
from scorekeeper.ledger.table_file import About
from scorekeeper.refusal import Refusal
from scorekeeper.rules.names import name_key
from scorekeeper.store import listings
from scorekeeper.store.players import Roster
from scorekeeper.web.context import TABLE, access
from scorekeeper.web.forms import go_to
from scorekeeper.web.guards import keeper_only
from scorekeeper.web.tabs import table_tabs
from scorekeeper.web.tonight import MOST_LISTED, tonight

blueprint = Blueprint("table", __name__, url_prefix=TABLE)


@blueprint.get("")
def show() -> str:
    table_id = access().table_id
    night = tonight(table_id)
    return render_template(
        "table.html",
        night=night,
        playing=listings.unfinished_games(table_id, MOST_LISTED + 1),
        most_listed=MOST_LISTED,
        finished=listings.finished_games(table_id, night.started_at, MOST_LISTED) if night else [],
        names=Roster(table_id).names,
        tabs=table_tabs(),
    )


@blueprint.route("/settings", methods=["GET", "POST"])
@keeper_only
def settings() -> ResponseReturnValue:
    table, refusal = access(), None
    values = {"name": table.name, "currency": table.currency, "county_word": table.county_word}
    if request.method == "POST":
        values = {field: request.form.get(field, "") for field in values}
        try:
            tables.describe_table(table, About(**values))
        except Refusal as refused:
            refusal = refused
        else:
            return go_to(url_for(".show"))
    page = render_template(
        "settings.html",
        values=values,
        currencies=currency_names(),
        refusal=refusal,
        tabs=table_tabs(),
    )
    return page, 422 if refusal else 200


@blueprint.route("/delete", methods=["GET", "POST"])
@keeper_only
def delete() -> ResponseReturnValue:
    table, refusal = access(), None
    if request.method == "POST":
        if name_key(request.form.get("name", "")) == name_key(table.name):
            tables.delete_table(table)
            return go_to(url_for("home.show", deleted=1))
        refusal = Refusal("That is not this table's name, so nothing was deleted.", field="name")
    page = render_template(
        "delete.html",
        games=listings.count_games(table.table_id),
        values=request.form,
        refusal=refusal,
    )
    return page, 422 if refusal else 200
