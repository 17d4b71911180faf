"""What a view needs to know about its request: whose link, which game, and how to speak."""

from functools import partial

from flask import current_app, g, request

from scorekeeper.config import Config
from scorekeeper.ledger.amounts import DEFAULT_CURRENCY, amount_text
from scorekeeper.rules.narration import Narrator
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.settings import Rules
from scorekeeper.store.log import StoredGame, load_game
from scorekeeper.store.tables import Access

TABLE = "/t/<id:key>"
GAME = f"{TABLE}/g/<id:game_id>"


def config() -> Config:
    found: Config = current_app.config["SCOREKEEPER"]
    return found


def access() -> Access:
    found: Access = g.access
    return found


def stored_game() -> StoredGame:
    return load_game(access().table_id, g.game_id)


def narrator_for(kind: str, rules: Rules) -> Narrator:
    table: Access | None = g.get("access")
    county = (table and table.county_word) or PRESETS[kind].county_word
    currency = table.currency if table else DEFAULT_CURRENCY
    return Narrator(rules, county, partial(amount_text, currency=currency))


def narrator_of(stored: StoredGame) -> Narrator:
    return narrator_for(stored.game.setup.game, stored.game.rules)


def by_script() -> bool:
    """Whether a page's script is asking, and so wants the page without its shell."""
    return "HX-Request" in request.headers


def own_origin() -> str:
    return config().public_url or request.host_url.rstrip("/")


def client_address() -> str:
    return request.remote_addr or ""
