"""The table's two links, as QR codes that other phones can follow."""

from functools import lru_cache
from urllib.parse import urlsplit

import segno
from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from scorekeeper.actions import tables
from scorekeeper.store.tables import now
from scorekeeper.web.addresses import is_only_here, listening_url
from scorekeeper.web.context import TABLE, access, config
from scorekeeper.web.forms import go_to
from scorekeeper.web.tabs import table_tabs

blueprint = Blueprint("share", __name__, url_prefix=f"{TABLE}/share")


@blueprint.get("")
def show() -> str:
    table, origin = access(), shared_origin()
    keys = {"watch": table.watch_key} | ({"keeper": table.key} if table.keeper else {})
    links = {role: origin + url_for("table.show", key=key) for role, key in keys.items()}
    return render_template(
        "share.html",
        links=links,
        codes={role: _code(link) for role, link in links.items()},
        unreachable=is_only_here(_host_name(origin)),
        replaced=request.args.get("replaced"),
        tabs=table_tabs(),
    )


@blueprint.post("/<any(watch, keeper):role>")
def replace_link(role: str) -> ResponseReturnValue:
    key = tables.replace_link(access(), keeper=role == "keeper")
    return go_to(url_for(".show", key=key, replaced=role))


def shared_origin() -> str:
    """The address in use, unless that means "this machine", as localhost does."""
    origin = config().public_url or request.host_url.rstrip("/")
    if config().public_url or not is_only_here(_host_name(origin)):
        return origin
    return _listening_url(config().host, int(request.environ["SERVER_PORT"]), now() // 5)


@lru_cache(maxsize=1)
def _listening_url(host: str, port: int, _for_a_few_seconds: int) -> str:
    # Listing the network adapters is slow, but a laptop's address can change.
    return listening_url(host, port)


def _host_name(origin: str) -> str:
    try:
        return urlsplit(origin).hostname or ""
    except ValueError:
        return ""


def _code(link: str) -> Markup:
    return Markup(
        segno.make(link, micro=False).svg_inline(omitsize=True, border=3, dark="#000", light="#fff")
    )
