"""Which game is offered first, and how the others are grouped."""

from collections import Counter

from scorekeeper.engine.rules.presets import DEFAULT_GAME, PRESETS
from scorekeeper.store.games import listings
from scorekeeper.wording.languages import reader

# What people mean by "31", by locale or else by language.
_PLAYED_IN = {"de_CH": "hose-abe", "de_LI": "hose-abe", "de": "schwimmen", "nl": "eenendertigen"}
# Few enough that a table's new favourite soon takes over.
_GAMES_COUNTED = 12


def local_game() -> str:
    """Find the game that is played where the reader lives."""
    return _PLAYED_IN.get(reader().locale) or _PLAYED_IN.get(reader().language, DEFAULT_GAME)


def usual_game(table_id: int) -> str:
    """Find the game that a table has played most of late, or the local one if it has yet to."""
    played = Counter(game.preset for game in listings.latest_games(table_id, _GAMES_COUNTED))
    return played.most_common(1)[0][0] if played else local_game()


def latest_game(table_id: int) -> str:
    """Find the game that a table played last, in a tournament or not, or else the local one."""
    newest = listings.newest_game(table_id)
    return newest.preset if newest else local_game()


def games_by_scoring(besides: str = "") -> dict[str, list[str]]:
    """Group the games by what they are played for, with the local one first."""
    groups: dict[str, list[str]] = {preset.rules.scoring: [] for preset in PRESETS.values()}
    for name in sorted(PRESETS, key=lambda name: name != local_game()):
        if name != besides:
            groups[PRESETS[name].rules.scoring].append(name)
    return {scoring: names for scoring, names in groups.items() if names}
