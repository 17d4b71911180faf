"""The app factory. The app needs no server of any kind, and works under any path prefix."""

from collections.abc import Callable
from typing import Any

from flask import Flask

from scorekeeper.actions.upkeep import rebuild_summaries
from scorekeeper.config import ASSETS, Config
from scorekeeper.formats.game_file import MEGABYTE
from scorekeeper.store.database import attach, database_url
from scorekeeper.store.hidden_tables import clear_away
from scorekeeper.store.migrate import migrate
from scorekeeper.web import access, assets, errors, language, templating
from scorekeeper.web.api import routes as api
from scorekeeper.web.calculator import routes as calculator
from scorekeeper.web.game import board, corrections, entries, sheet, showdown, television
from scorekeeper.web.home import routes as home
from scorekeeper.web.mirror import courier, fetch, mirroring, moving, protocol
from scorekeeper.web.money import routes as money
from scorekeeper.web.rules import routes as rules
from scorekeeper.web.setup import routes as setup
from scorekeeper.web.setup.visibility import hiding_rules
from scorekeeper.web.shared.bodies import InMemoryRequest
from scorekeeper.web.shared.prefix import PrefixedFlask
from scorekeeper.web.shared.saving import SavingFlask
from scorekeeper.web.table import files, history, overview, players, share, update
from scorekeeper.web.television import routes as pairing

_ROUTES = (
    home, setup, board, showdown, sheet, entries, corrections, calculator, rules, money,
    television, overview, players, history, share, files, update, moving, api,
)  # fmt: skip
_ON_A_PHONE = (mirroring, fetch, courier)
# No television can reach a phone.
_ON_A_SERVER = (protocol, pairing)


class _App(PrefixedFlask, SavingFlask):
    def ensure_sync(self, func: Callable[..., Any]) -> Callable[..., Any]:
        # Nothing here is async, which Flask would check a dozen times for each request.
        return func


def create_app(config: Config) -> Flask:
    migrate(config)
    app = _App("scorekeeper", template_folder=ASSETS / "templates", static_folder=ASSETS / "static")
    app.request_class = InMemoryRequest
    app.config.update(
        SCOREKEEPER=config,
        # A route that takes a file raises this for itself.
        MAX_CONTENT_LENGTH=2 * MEGABYTE,
        SEND_FILE_MAX_AGE_DEFAULT=7 * 24 * 60 * 60,
    )
    app.json.sort_keys = app.json.ensure_ascii = False  # type: ignore[attr-defined]
    attach(app, database_url(config))
    with app.app_context():
        rebuild_summaries()
        clear_away()
    # The language first, so that a guard refuses in it.
    for part in (language, access, errors, templating):
        part.install(app)
    assets.install(app, generated_css=hiding_rules())
    for routes in (*_ROUTES, *(_ON_A_PHONE if config.on_phone else _ON_A_SERVER)):
        app.register_blueprint(routes.blueprint)
    return app
