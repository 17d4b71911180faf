"""The page that says where else a table is kept, and on a phone starts, stops and fetches."""

from urllib.parse import urlsplit

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.actions import syncing
from scorekeeper.formats.server_address import LOOPBACK, ServerLink, read_server_link
from scorekeeper.refusal import Refusal
from scorekeeper.store import syncs
from scorekeeper.store.access import full_access
from scorekeeper.web.access import keeper_only
from scorekeeper.web.shared.context import TABLE, access, config, own_origin
from scorekeeper.web.shared.forms import go_to, load_afresh
from scorekeeper.web.shared.tabs import table_tabs
from scorekeeper.web.sync import status

blueprint = Blueprint("sync", __name__)
phone_blueprint = Blueprint("syncing", __name__)
for _function in (status.running_syncs, status.sync_status, status.state_of_syncs):
    blueprint.add_app_template_global(_function)


@blueprint.get(f"{TABLE}/sync")
@keeper_only
def show(refusal: Refusal | None = None) -> str:
    origin = urlsplit(own_origin())
    return render_template(
        "sync/on_phone.html" if config().on_phone else "sync/on_server.html",
        keeper_link=own_origin() + url_for("table.show"),
        reachable=origin.scheme == "https" or origin.hostname in LOOPBACK,
        values=request.form or {"address": _likely_server()},
        refusal=refusal,
        tabs=table_tabs(),
    )


@phone_blueprint.post(f"{TABLE}/sync")
def start() -> ResponseReturnValue:
    try:
        syncing.start(access(), _typed_link())
    except Refusal as refusal:
        return show(refusal), 422
    # A phone that syncs nothing has not loaded the courier.
    return load_afresh(url_for("sync.show"))


@phone_blueprint.post(f"{TABLE}/sync/stop")
def stop() -> ResponseReturnValue:
    syncing.stop(access())
    return go_to(url_for("sync.show"))


@phone_blueprint.route("/fetch", methods=["GET", "POST"])
def fetch() -> ResponseReturnValue:
    if request.method != "POST":
        return render_template("sync/fetch.html", values={})
    try:
        sync = syncing.fetch(_typed_link())
    except Refusal as refusal:
        return render_template("sync/fetch.html", values=request.form, refusal=refusal), 422
    return go_to(url_for(".progress", token=sync.token))


@phone_blueprint.route("/fetch/<id:token>", methods=["GET", "POST"])
def progress(token: str) -> ResponseReturnValue:
    """Show how a fetch, or a deletion on the server, is getting on. A post gives either up."""
    if request.method == "POST":
        syncing.give_up(token)
        return go_to(url_for(".fetch" if "again" in request.form else "home.show"))
    sync = syncs.find_sync(token)
    if sync is None:
        return redirect(url_for("home.show"), 303)
    if sync.table_id is None:
        return render_template("sync/progress.html", sync=sync)
    return redirect(url_for("table.show", key=full_access(sync.table_id).key), 303)


def _typed_link() -> ServerLink:
    link = read_server_link(request.form.get("address", ""))
    # The one address that everybody knows, but a message to it never leaves the phone.
    if f"{link.address}/" == request.url_root:
        raise Refusal("own_address", field="address")
    return link


def _likely_server() -> str:
    """Suggest the table's own server, one that this phone uses, or the one that gave it the app."""
    if known := syncs.sync_of(access().table_id) or next(iter(syncs.every_sync()), None):
        return known.address
    return (
        request.url_root.removesuffix("/phone/") if request.script_root.endswith("/phone") else ""
    )
