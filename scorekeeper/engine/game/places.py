"""Where everyone finishes."""

from scorekeeper.engine.game.replay import Game
from scorekeeper.engine.game.state import State
from scorekeeper.engine.scoring.interface import Scoring
from scorekeeper.engine.scoring.scores import Seat


def places(game: Game) -> dict[Seat, int]:
    """Give each seat its place, once the game is over. Equals share the better: 1, 2, 2, 4."""
    return places_in(game.state, game.scoring)


def places_in(state: State, scoring: Scoring) -> dict[Seat, int]:
    if not state.finished:
        return {}
    if state.result:
        named: dict[Seat, int] = {}
        for tied in state.result.places:
            named |= dict.fromkeys(tied, len(named) + 1)
        return {seat: named.get(seat, len(named) + 1) for seat in state.status}
    # Later departures overwrite earlier ones, and being in now overwrites them all.
    merit = {seat: (0, turn) for turn, seats in enumerate(state.departures) for seat in seats}
    merit |= {seat: (1, scoring.standing(state, seat)) for seat in state.still_in}
    return {seat: 1 + sum(other > merit[seat] for other in merit.values()) for seat in state.status}
