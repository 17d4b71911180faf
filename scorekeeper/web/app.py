"""The app factory."""

from flask import Flask
from flask_compress import Compress

from scorekeeper.actions.upkeep import rebuild_summaries
from scorekeeper.config import ASSETS, Config
from scorekeeper.rules.game_file import MOST_BYTES
from scorekeeper.store.database import attach, database_url
from scorekeeper.store.migrate import migrate
from scorekeeper.web import assets, errors, guards, templating
from scorekeeper.web.screens import (
    api,
    board,
    calculator,
    corrections,
    entries,
    files,
    history,
    home,
    money,
    players,
    rules_cards,
    setup,
    share,
    sheet,
    showdown,
    table,
)

_SCREENS = (
    api, board, calculator, corrections, entries, files, history, home, money, players,
    rules_cards, setup, share, sheet, showdown, table,
)  # fmt: skip


def create_app(config: Config) -> Flask:
    migrate(config)
    app = Flask(
        "scorekeeper", template_folder=ASSETS / "templates", static_folder=ASSETS / "static"
    )
    app.config.update(
        SCOREKEEPER=config,
        MAX_CONTENT_LENGTH=MOST_BYTES,
        SEND_FILE_MAX_AGE_DEFAULT=7 * 24 * 60 * 60,
        COMPRESS_ALGORITHM=["gzip"],
        COMPRESS_EVALUATE_CONDITIONAL_REQUEST=False,
    )
    app.json.sort_keys = False  # type: ignore[attr-defined]
    attach(app, database_url(config))
    with app.app_context():
        rebuild_summaries()
    Compress(app)
    for part in (guards, errors, assets, templating):
        part.install(app)
    for screen in _SCREENS:
        app.register_blueprint(screen.blueprint)
    return app
