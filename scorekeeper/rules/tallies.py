"""What each player did in one game, for the statistics."""

from msgspec import Struct

from scorekeeper.rules.replay import Game


class Tally(Struct):
    knocks: int = 0
    knocks_held: int = 0
    blitzes: int = 0
    counties: int = 0
    county_wins: int = 0


def tallies(game: Game) -> dict[str, Tally]:
    found = {name: Tally() for name in game.state.status}
    for step in game.steps:
        for name, status in step.after.status.items():
            if status == "county":
                found[name].counties = 1
        if step.outcome is None:
            continue
        showing, held = step.outcome.showing, step.outcome.knock_held
        if showing.knocker and held is not None:
            found[showing.knocker].knocks += 1
            found[showing.knocker].knocks_held += held
        for name in showing.blitz + showing.fire:
            found[name].blitzes += 1
    for name in game.state.winners:
        found[name].county_wins = int(game.state.status[name] == "county")
    return found
