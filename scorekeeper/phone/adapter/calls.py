"""All that the service worker calls: see static/phone/worker/app.js."""

import random
from functools import cache
from pathlib import Path
from typing import Protocol

import msgspec
from flask import Flask
from jinja2 import FileSystemBytecodeCache
from sqlalchemy import func, select

from scorekeeper.clock import NIGHT_GAP
from scorekeeper.config import ASSETS, Config
from scorekeeper.phone.adapter import attachments, events
from scorekeeper.phone.adapter.exchange import Request, exchange
from scorekeeper.store.database.connection import run
from scorekeeper.store.database.migrate import migrate
from scorekeeper.store.models import Game, Table
from scorekeeper.web.app import create_app

# The worker migrates a copy, and keeps the original as the backup.
CONFIG = Config(Path("/data"), on_phone=True, migration_backup=False)
# Filled when the site is built.
_COMPILED_TEMPLATES = ASSETS / "compiled-templates"


class JsBytes(Protocol):
    def to_bytes(self) -> bytes: ...


@cache
def app() -> Flask:
    made = create_app(CONFIG)
    _COMPILED_TEMPLATES.mkdir(exist_ok=True)
    made.jinja_env.bytecode_cache = FileSystemBytecodeCache(str(_COMPILED_TEMPLATES))
    attachments.install(made)
    made.register_blueprint(events.blueprint)
    return made


def upgrade() -> None:
    """Migrates the database. `create_app` would too, but in a longer stretch of work."""
    migrate(CONFIG)


def start() -> None:
    """Readies the app, once the database is in place."""
    # Every start from a snapshot would otherwise draw the same numbers.
    random.seed()
    app()


def answer(request: str, body: JsBytes) -> tuple[str, bytes]:
    reply, content = exchange(app(), msgspec.json.decode(request, type=Request), body.to_bytes())
    return msgspec.json.encode(reply).decode(), content


def playing_until() -> int:
    """Returns when the last unfinished game will count as abandoned, or 0. Updates wait for it."""
    latest = select(func.max(Game.written_at)).where(
        # Naming the tables lets this use the index, however many games they have.
        Game.table_id.in_(select(Table.id)),
        ~Game.discarded,
        ~Game.finished,
    )
    with app().app_context():
        written: int | None = run(latest).scalar()
    return written + NIGHT_GAP if written else 0
