"""What every page about one game is given."""

from typing import Any

from scorekeeper.store.games.log import StoredGame
from scorekeeper.web.shared.context import narrator_of
from scorekeeper.web.shared.tabs import game_tabs
from scorekeeper.wording.games import GAMES


def game_page(stored: StoredGame) -> dict[str, Any]:
    """Gather the values that any template about one game may use."""
    game = stored.game
    return {
        "stored": stored,
        "state": game.state,
        "names": stored.names,
        "away": stored.history.sitting_out(game.state),
        "rules": game.rules,
        "scoring": game.scoring,
        "game_name": GAMES[game.setup.game].name(),
        "narrator": narrator_of(stored),
        "tabs": game_tabs(stored),
    }
