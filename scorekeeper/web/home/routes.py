"""The first screen, the host's own, and the manifest for a phone's home screen."""

from flask import Blueprint, Response, g, jsonify, make_response, render_template, request, url_for

from scorekeeper.refusal import Missing
from scorekeeper.store.access import Access, accesses_for, every_table
from scorekeeper.web.access import is_host_key, may_open_tables
from scorekeeper.web.home.manifest import manifest as described
from scorekeeper.web.home.recent import known_tables
from scorekeeper.web.shared import cookies
from scorekeeper.web.shared.choosing import games_by_scoring, local_game, usual_game
from scorekeeper.web.shared.context import TABLE, config, own_origin
from scorekeeper.web.shared.links import is_only_here

blueprint = Blueprint("home", __name__)


@blueprint.app_context_processor
def _where_it_runs() -> dict[str, bool]:
    return {"on_phone": config().on_phone}


@blueprint.context_processor
def _phone_app() -> dict[str, bool]:
    return {
        "phone_app_built": (config().phone_site / "index.html").is_file(),
        # Browsers run a service worker only from these.
        "secure": own_origin().startswith("https:") or is_only_here(own_origin()),
    }


@blueprint.get("/")
def show() -> str:
    # A phone's tables are all its owner's, however they came and however many there are.
    known = every_table() if config().on_phone else accesses_for(set(cookies.table_keys().values()))
    host_key = cookies.host_key() if is_host_key(cookies.host_key()) else None
    return _first_screen(known, host=False, host_key=host_key, may_open=may_open_tables())


@blueprint.get("/host/<id:host_key>")
def host(host_key: str) -> Response:
    if not is_host_key(host_key):
        raise Missing("not_the_host")
    own_manifest = url_for(".host_manifest", host_key=host_key)
    page = _first_screen(
        every_table(), manifest=own_manifest, host=True, host_key=None, may_open=True
    )
    response = make_response(page)
    cookies.remember_host(response, host_key)
    return response


def _first_screen(known: list[Access], *, may_open: bool, **page: object) -> str:
    tables = known_tables(known)
    # The table at which a game that is picked here would be played.
    own = next((one for one in tables if one.access.keeper), None)
    if may_open and "new" in request.args:
        own = None
    usual = usual_game(own.access.table_id) if own else local_game()
    return render_template(
        "home/home.html",
        tables=tables,
        own=own,
        usual=usual,
        others=games_by_scoring(besides=usual),
        may_open=may_open,
        **page,
    )


@blueprint.get("/manifest.webmanifest")
def manifest(start_url: str = "") -> Response:
    root = url_for("home.show")
    usual = url_for("table.show") if "access" in g else root
    response = jsonify(described(root, start_url or usual))
    response.mimetype = "application/manifest+json"
    response.headers["Cache-Control"] = "private, max-age=604800"
    return response


@blueprint.get(f"{TABLE}/manifest.webmanifest")
def table_manifest() -> Response:
    """An iPhone's home-screen app has no cookies, so it must start at the table's own link."""
    return manifest()


@blueprint.get("/host/<id:host_key>/manifest.webmanifest")
def host_manifest(host_key: str) -> Response:
    """It only repeats the key that it was asked with, and so needs no check."""
    return manifest(url_for(".host", host_key=host_key))
