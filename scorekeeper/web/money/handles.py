"""Where each player is paid."""

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue
from msgspec.structs import asdict

from scorekeeper.actions.wallets import set_handles
from scorekeeper.formats.iban import in_fours
from scorekeeper.formats.pay_handles import Handles
from scorekeeper.formats.pay_links import SERVICE_NAMES, services_for
from scorekeeper.refusal import Refusal
from scorekeeper.store.parts import pay_handles, wallets
from scorekeeper.store.roster import Roster
from scorekeeper.web.access import keeper_only
from scorekeeper.web.shared.context import access
from scorekeeper.web.shared.forms import changed_fields, go_to
from scorekeeper.web.shared.tabs import table_tabs

blueprint = Blueprint("handles", __name__)


@blueprint.get("/links")
@keeper_only
def index() -> str:
    table = access()
    given = {
        player_id: [name for service, name in SERVICE_NAMES.items() if getattr(theirs, service)]
        for player_id, theirs in pay_handles.handles(table.table_id).items()
    }
    return render_template(
        "money/links.html",
        people=Roster(table.table_id).listed,
        given=given,
        offered=services_for(table.currency),
        tabs=table_tabs(),
    )


@blueprint.route("/<int:player_id>/links", methods=["GET", "POST"])
@keeper_only
def edit(player_id: int) -> ResponseReturnValue:
    table, refusal, form = access(), None, request.form
    roster = Roster(table.table_id)
    person = roster.person(player_id)
    if request.method == "POST":
        try:
            set_handles(table, person.id, changed_fields(*Handles.__struct_fields__))
        except Refusal as refused:
            refusal = refused
        else:
            return go_to(url_for(".index"))
    theirs = pay_handles.handles(table.table_id).get(person.id, Handles())
    stored = asdict(theirs) | {"iban": in_fours(theirs.iban)}
    offered = services_for(table.currency)
    page = render_template(
        "money/handles.html",
        person=person,
        holder=roster.names.get(wallets.holders(table.table_id).get(person.id, 0)),
        offered=offered,
        # One from before a change of currency can still be removed.
        unused=[one for one in SERVICE_NAMES if getattr(theirs, one) and one not in offered],
        values=form or stored,
        stored=stored,
        refusal=refusal,
        tabs=table_tabs(),
    )
    return page, 422 if refusal else 200
