"""The page that shows a television's code, and the one where a keeper types it."""

from flask import Blueprint, make_response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.actions import screens
from scorekeeper.refusal import Refusal
from scorekeeper.store.access import accesses_for
from scorekeeper.store.screens import CODE_MINUTES
from scorekeeper.web.access import keeper_only
from scorekeeper.web.errors import status_of
from scorekeeper.web.shared import cookies
from scorekeeper.web.shared.context import TABLE, access, client_address
from scorekeeper.web.shared.forms import go_to
from scorekeeper.web.shared.links import shared_origin
from scorekeeper.web.shared.tabs import table_tabs

blueprint = Blueprint("pairing", __name__)
_COOKIE = "screen"
# The watch key of the table that this television was given.
_PAIRED = "television"


@blueprint.get("/tv")
def code() -> ResponseReturnValue:
    paired = request.cookies.get(_PAIRED, "")
    if "new" not in request.args and paired.isalnum() and accesses_for({paired}):
        return _show_table(paired)
    secret = request.cookies.get(_COOKIE, "")
    screen = screens.call_at(secret if secret.isalnum() else "", client_address())
    if screen.watch_key:
        return _show_table(screen.watch_key)
    page = render_template("television/code.html", code=screen.code, minutes=CODE_MINUTES)
    response = make_response(page)
    # Not a script, which an old television might not run.
    response.headers["Refresh"] = "2"
    cookies.remember(response, _COOKIE, screen.secret)
    if paired:
        cookies.remember(response, _PAIRED, "")
    return response


def _show_table(watch_key: str) -> ResponseReturnValue:
    response = redirect(url_for("television.show", key=watch_key), 303)
    cookies.remember(response, _PAIRED, watch_key)
    return response


@blueprint.route(f"{TABLE}/pair", methods=["GET", "POST"])
@keeper_only
def enter() -> ResponseReturnValue:
    refusal = None
    if request.method == "POST":
        try:
            screens.show_table(access(), request.form.get("code", ""), client_address())
        except Refusal as refused:
            refusal = refused
        else:
            return go_to(url_for("share.show", paired=1))
    page = render_template(
        "television/enter.html",
        address=(shared_origin() + url_for(".code")).partition("://")[2],
        values=request.form,
        refusal=refusal,
        tabs=table_tabs(),
    )
    return page, status_of(refusal) if refusal else 200
