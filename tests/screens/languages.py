"""Pages whose words are longest in German and Dutch."""

from scorekeeper.engine.rules.presets import PRESETS
from tests.cases import round_
from tests.serving import Table


def screens(send, names):
    table, five = Table(send), ["Jürgen", "Anna", "Willem", "Marijke", "Kim"]
    rules = {"lives": 1, "token_value": 5}
    game = table.start(*[round_(fire="Kim")] * 2, game="schwimmen", players=five, rules=rules)
    pages = {f"fire{page}": f"{table.page}/g/{game}{page}" for page in ("", "/sheet", "/setup")}
    # These have no players, so once is enough.
    return pages | {game: f"/new/{game}" for game in PRESETS if len(names) == 2}
