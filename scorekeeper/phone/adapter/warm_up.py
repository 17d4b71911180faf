"""Plays a little on a scratch database, so that imports, templates and SQL are compiled once.

The build does this to try the app out, and the phone before it takes its snapshot.
"""

import gc
import shutil
from typing import Any

from flask import Flask
from werkzeug.test import Client

from scorekeeper.phone.adapter import calls
from scorekeeper.store.database.connection import db
from scorekeeper.wording.languages import LANGUAGES

_GAME = {"format": 1, "game": "scat", "players": ["A", "B", "C"], "rules": {"token_value": 25}}
_ROUND = {"type": "round", "knocker": "A", "lowest": ["B"]}


def warm_up() -> None:
    app = calls.app()
    for name in app.jinja_env.list_templates():
        app.jinja_env.get_template(name)
    visit_every_page(app)
    calls.playing_until()
    # A snapshot holds no files, so it must hold no connections.
    with app.app_context():
        db.engine.dispose()
    shutil.rmtree(calls.CONFIG.data_dir)
    gc.collect()
    # What is left lives for good, and later collections need not walk it.
    gc.freeze()


def visit_every_page(app: Flask) -> None:
    client = Client(app)

    def visit(path: str, method: str = "GET", **options: Any) -> dict[str, str]:
        with client.open(path, method=method, **options) as reply:
            if reply.status_code >= 500:
                raise RuntimeError(f"{method} {path} answered {reply.status_code}.")
            return reply.get_json(silent=True) or {}

    key = visit("/api/v1/tables", "POST", json={"name": "Scratch"})["key"]
    games = f"/api/v1/tables/{key}/games"
    visit(games, "POST", json=_GAME | {"log": [_ROUND, {"type": "end"}]})
    game = visit(games, "POST", json=_GAME)
    taps = {"token": "x" * 22, "version": game["version"], "knocker": "A", "lowest": "B"}
    visit(game["url"], "POST", data=taps, headers={"HX-Request": "true"})

    known = {"key": key, "game_id": game["id"]}
    addresses = app.url_map.bind("localhost")
    for rule in app.url_map.iter_rules():
        # The spreadsheet library is large and seldom used, so it stays out of the snapshot.
        if rule.rule.endswith(".xlsx"):
            continue
        if "GET" in (rule.methods or ()) and rule.arguments <= known.keys():
            visit(addresses.build(rule.endpoint, {name: known[name] for name in rule.arguments}))
    for language in LANGUAGES:
        visit(game["url"], headers={"Accept-Language": language})
