"""A table's players: each one's record, and adding, changing and merging them."""

from typing import Any

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.actions import players
from scorekeeper.copies.facts import COLOURS
from scorekeeper.formats.name_lists import split_names
from scorekeeper.refusal import Refusal, blaming_field
from scorekeeper.store.games import totals
from scorekeeper.store.roster import Roster
from scorekeeper.web.access import keeper_only
from scorekeeper.web.errors import status_of
from scorekeeper.web.shared.context import TABLE, access
from scorekeeper.web.shared.forms import go_to, seen_revision
from scorekeeper.web.shared.tabs import table_tabs
from scorekeeper.web.table.money_chart import money_chart
from scorekeeper.wording.county import ON_THE_COUNTY, county_words
from scorekeeper.wording.hands import total_text

blueprint = Blueprint("players", __name__, url_prefix=f"{TABLE}/players")


@blueprint.route("", methods=["GET", "POST"])
def index() -> ResponseReturnValue:
    table_id = access().table_id
    roster, refusal = Roster(table_id), None
    if request.method == "POST":
        try:
            with blaming_field("players"):
                names = split_names(request.form.get("players", ""), roster.find)
                players.add_players(access(), names or [""])
        except Refusal as refused:
            refusal = refused
        else:
            return go_to(url_for(".index"))
    page = render_template(
        "table/players.html",
        people=sorted(roster.listed, key=lambda one: one.retired),
        look_alikes=players.look_alikes(roster) if access().keeper else [],
        records=totals.records(table_id),
        values=request.form,
        refusal=refusal,
        tabs=table_tabs(),
    )
    return page, status_of(refusal) if refusal else 200


@blueprint.get("/<int:player_id>")
def show(player_id: int) -> str:
    table_id = access().table_id
    roster = Roster(table_id)
    person = roster.person(player_id)
    return render_template(
        "table/player.html",
        person=person,
        way=_way_here(),
        merged=players.merged_into(roster, person) if access().keeper else [],
        prevented=players.merges_prevented(roster, person),
        record=totals.records(table_id).get(person.id),
        by_preset=totals.records_by_preset(person.id),
        places=totals.places_taken(person.id),
        knocks=[(total_text(on.total), on) for on in totals.knocks_by_total(person.id)],
        county=county_words(ON_THE_COUNTY, access().county_word),
        chart=money_chart({person.id: person.name}),
        tabs=table_tabs(),
    )


@blueprint.route("/<int:player_id>/edit", methods=["GET", "POST"])
@keeper_only
def edit(player_id: int) -> ResponseReturnValue:
    roster = Roster(access().table_id)
    if player_id not in roster.people and request.form.get("into", type=int) in roster.people:
        # A merge whose reply was lost.
        return go_to(url_for(".show", player_id=request.form["into"], **_way_here()))
    person, refusal = roster.person(player_id), None
    if request.method == "POST":
        try:
            return go_to(url_for(".show", player_id=_change(player_id), **_way_here()))
        except Refusal as refused:
            refusal = refused
    page = render_template(
        "table/player_edit.html",
        person=person,
        others={other: name for other, name in roster.names.items() if other != person.id},
        wearers={
            colour: [one.name for one in roster.listed if one.colour == colour and not one.retired]
            for colour in range(1, COLOURS + 1)
        },
        values={"name": person.name} | request.form.to_dict(),
        way=_way_here(),
        refusal=refusal,
        tabs=table_tabs(),
    )
    return page, status_of(refusal) if refusal else 200


def _way_here() -> dict[str, Any]:
    """Give what is carried from page to page, so that Back finds the standings as they were."""
    if request.args.get("via") != "standings":
        return {}
    return {name: request.args.get(name) for name in ("via", "period", "game", "by", "from", "to")}


def _change(player_id: int) -> int:
    """Make the change that was posted, and return whose page to show next."""
    form = request.form
    if "unmerge" in form:
        players.undo_merge(access(), gone := form.get("unmerge", 0, type=int))
        return gone
    if "into" in form:
        with blaming_field("into"):
            if not (into := form.get("into", type=int)):
                raise Refusal("merge_unchosen")
            players.merge(access(), player_id, into)
        return into
    if "colour" in form:
        players.set_colour(access(), player_id, form.get("colour", 0, type=int))
    elif "gone_home" in form:
        players.set_gone_home(access(), player_id, form["gone_home"] == "yes")
    elif "retired" in form:
        players.set_retired(access(), player_id, form["retired"] == "yes", seen_revision())
    else:
        with blaming_field("name"):
            players.rename(access(), player_id, form.get("name", "").strip(), seen_revision())
    return player_id
