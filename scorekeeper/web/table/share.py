"""The table's two links, as QR codes that other phones can follow."""

from contextlib import suppress

from flask import Blueprint, g, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.actions import syncing, tables
from scorekeeper.refusal import Missing, Refusal
from scorekeeper.store.access import access_for
from scorekeeper.store.syncs import Sync, sync_of
from scorekeeper.web.errors import refused
from scorekeeper.web.shared.context import TABLE, access, config
from scorekeeper.web.shared.forms import digest, go_to, write_id
from scorekeeper.web.shared.links import is_only_here, qr_code, shared_origin
from scorekeeper.web.shared.tabs import table_tabs

blueprint = Blueprint("share", __name__, url_prefix=f"{TABLE}/share")


@blueprint.get("")
def show() -> ResponseReturnValue:
    table, origin = access(), shared_origin()
    keys = {"watch": table.watch_key} | ({"keeper": table.key} if table.keeper else {})
    links = {role: origin + url_for("table.show", key=key) for role, key in keys.items()}
    # A phone's own links open nothing on any other, so it shows its server's.
    if sync := _running_sync():
        if not sync.links_work:
            return go_to(url_for("sync.show"))
        keys = {"watch": sync.watch_key, "keeper": sync.key}
        links = {role: f"{sync.address}/t/{key}" for role, key in keys.items()}
    return render_template(
        "table/share.html",
        keys=keys,
        links=links,
        codes={role: qr_code(link) for role, link in links.items()},
        unreachable=not sync and is_only_here(origin),
        synced=bool(sync),
        replaced=request.args.get("replaced"),
        tabs=table_tabs(),
    )


@blueprint.post("/<any(watch, keeper):role>")
def replace_link(role: str) -> ResponseReturnValue:
    if sync := _running_sync():
        syncing.replace_link(sync, role, request.form.get("old"))
        return go_to(url_for("sync.show"))
    if role == "watch":
        tables.replace_watch_link(access(), request.form.get("old"))
        return go_to(url_for(".show", replaced=role))
    tables.replace_keeper_link(access(), _next_key())
    return go_to(url_for(".show", key=_next_key(), replaced=role))


def _running_sync() -> Sync | None:
    sync = sync_of(access().table_id) if config().on_phone and access().keeper else None
    return sync if sync and sync.state == "syncing" else None


@blueprint.errorhandler(Missing)
def _replaced_already(missing: Missing) -> ResponseReturnValue:
    """Lead a keeper who sends the replacing form again, after a lost reply, to the new link."""
    with suppress(Refusal):
        if request.method == "POST":
            return go_to(url_for(".show", key=access_for(_next_key()).key, replaced="keeper"))
    return refused(missing)


def _next_key() -> str:
    """Derive the new keeper key from the form's random token, which only that page has."""
    return digest(g.key, write_id())
