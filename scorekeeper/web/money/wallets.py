"""Who settles as one."""

import re

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from scorekeeper.actions.wallets import set_wallet
from scorekeeper.formats.wallets import Wallet, members_by_holder
from scorekeeper.refusal import Refusal, Stale
from scorekeeper.store.parts import wallets
from scorekeeper.store.roster import Roster
from scorekeeper.web.access import keeper_only
from scorekeeper.web.errors import status_of
from scorekeeper.web.shared.context import access
from scorekeeper.web.shared.forms import go_to
from scorekeeper.web.shared.tabs import table_tabs

blueprint = Blueprint("wallets", __name__)


@blueprint.route("/wallets", methods=["GET", "POST"])
@blueprint.route("/<int:player_id>/wallet", methods=["GET", "POST"])
@keeper_only
def edit(player_id: int | None = None) -> ResponseReturnValue:
    """Show or change a player's wallet. With no player, list them all and offer a new one."""
    roster, refusal = Roster(access().table_id), None
    holder = None if player_id is None else roster.person(player_id)
    if request.method == "POST":
        try:
            asked = Wallet(holder.name) if holder and "end" in request.form else _posted()
            set_wallet(access(), asked, player_id, _seen_holders())
        except Refusal as refused:
            refusal = refused
        else:
            return go_to(url_for("money.show"))
    names, holders = roster.names, wallets.holders(access().table_id)
    members = members_by_holder(holders)
    taken = {one for pair in holders.items() if pair[1] != player_id for one in pair}
    stored = MultiDict(("members", names[one]) for one in members.get(player_id or 0, []))
    if holder:
        # Ticked too, so that handing the wallet to a member keeps them in it.
        stored.update({"holder": holder.name, "members": holder.name})
    seen = " ".join(f"{member}:{by}" for member, by in holders.items())
    # A stale form starts again from the wallet as it is now.
    values = stored if isinstance(refusal, Stale) else request.form or stored
    page = render_template(
        "money/wallets.html",
        holder=holder,
        names=names,
        people=roster.people,
        members=members,
        free=[name for one, name in names.items() if one not in taken],
        values=values,
        seen=values.get("seen", seen),
        refusal=refusal,
        tabs=table_tabs(),
    )
    return page, status_of(refusal) if refusal else 200


def _seen_holders() -> dict[int, int] | None:
    """Read who had whose wallet when the form was drawn."""
    if "seen" not in request.form:
        return None
    pairs = re.findall(r"(\d{1,18}):(\d{1,18})", request.form["seen"])
    return {int(member): int(holder) for member, holder in pairs}


def _posted() -> Wallet:
    holder, members = request.form.get("holder", ""), request.form.getlist("members")
    if not holder:
        raise Refusal("player_unchosen", field="holder")
    if not set(members) - {holder}:
        raise Refusal("members_unchosen", field="members")
    return Wallet(holder, tuple(members))
