"""What a view needs to know about its request: whose link, which game, and where it was sent."""

from collections.abc import Mapping
from datetime import datetime
from functools import partial

from flask import current_app, g, request

from scorekeeper.clock import local
from scorekeeper.config import Config
from scorekeeper.engine.game.state import Setup
from scorekeeper.engine.rules.presets import PRESETS
from scorekeeper.engine.scoring.scores import Seat
from scorekeeper.formats.currencies import DEFAULT_CURRENCY
from scorekeeper.store.access import Access
from scorekeeper.store.games.log import StoredGame, load_game
from scorekeeper.web.shared.prefix import as_in_links
from scorekeeper.web.shared.suits import show_suits_of
from scorekeeper.wording.amounts import amount_text
from scorekeeper.wording.narrator import Narrator

TABLE = "/t/<id:key>"
GAME = f"{TABLE}/g/<id:game_id>"
PRESET = f"<any({', '.join(map(repr, PRESETS))}):preset>"


def config() -> Config:
    found: Config = current_app.config["SCOREKEEPER"]
    return found


def access() -> Access:
    found: Access = g.access
    return found


def stored_game() -> StoredGame:
    stored = load_game(access().table_id, g.game_id)
    show_suits_of(stored.game.setup.game)
    return stored


def money(cents: int, with_plus: bool = False) -> str:
    return amount_text(cents, access().currency, with_plus)


def table_time(at: int) -> datetime:
    return local(at, access().time_zone)


def narrator_for(setup: Setup, names: Mapping[Seat, str]) -> Narrator:
    table: Access | None = g.get("access")
    amounts = partial(amount_text, currency=table.currency if table else DEFAULT_CURRENCY)
    return Narrator(setup.game, setup.rules, names, amounts, table.county_word if table else "")


def narrator_of(stored: StoredGame) -> Narrator:
    return narrator_for(stored.game.setup, stored.names)


def by_script() -> bool:
    """Whether a page's script is asking, and so wants the page without its shell."""
    return "HX-Request" in request.headers


def for_a_program() -> bool:
    """Whether the answer is to be JSON."""
    return request.path.startswith(("/api/", "/healthz"))


def own_origin() -> str:
    return config().public_url or request.host_url.rstrip("/")


def own_path() -> str:
    """Unlike `request.path`, with the prefix that the app is served under."""
    return as_in_links(request.script_root + request.path)


def client_address() -> str:
    return request.remote_addr or ""
