"""The app factory. The app needs no server of any kind, and works under any path prefix."""

from flask import Flask

from scorekeeper.actions.upkeep import rebuild_summaries
from scorekeeper.config import ASSETS, Config
from scorekeeper.formats.game_file import MEGABYTE
from scorekeeper.store.database.connection import attach, database_url
from scorekeeper.store.database.migrate import migrate
from scorekeeper.web import access, assets, chat_links, errors, language, templating
from scorekeeper.web.api import routes as api
from scorekeeper.web.calculator import routes as calculator
from scorekeeper.web.game import board, corrections, entries, sheet, showdown, television
from scorekeeper.web.home import routes as home
from scorekeeper.web.money import routes as money
from scorekeeper.web.results import routes as results
from scorekeeper.web.rules import routes as rules
from scorekeeper.web.setup import routes as setup
from scorekeeper.web.setup.visibility import hiding_rules
from scorekeeper.web.shared.bodies import InMemoryRequest
from scorekeeper.web.shared.prefix import PrefixedFlask
from scorekeeper.web.spreadsheets import routes as spreadsheets
from scorekeeper.web.standings import routes as standings
from scorekeeper.web.sync import courier, protocol, questions
from scorekeeper.web.sync import pages as sync
from scorekeeper.web.table import files, history, overview, players, share
from scorekeeper.web.television import routes as pairing
from scorekeeper.web.tournament import routes as tournament

_ROUTES = (
    home, setup, board, showdown, sheet, entries, corrections, calculator, rules, money,
    television, overview, players, history, share, files, sync, questions, api,
    results, standings, spreadsheets, tournament,
)  # fmt: skip
_ON_A_PHONE = (sync.phone_blueprint, courier.blueprint)
# No television can reach a phone.
_ON_A_SERVER = (protocol.blueprint, pairing.blueprint)


def create_app(config: Config) -> Flask:
    migrate(config)
    app = PrefixedFlask(
        "scorekeeper", template_folder=ASSETS / "templates", static_folder=ASSETS / "static"
    )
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
    # The language first, so that a guard refuses in it.
    for part in (language, access, chat_links, errors, templating):
        part.install(app)
    assets.install(app, generated_css=hiding_rules())
    everywhere = [routes.blueprint for routes in _ROUTES]
    for blueprint in (*everywhere, *(_ON_A_PHONE if config.on_phone else _ON_A_SERVER)):
        app.register_blueprint(blueprint)
    return app
