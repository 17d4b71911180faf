"""What each seat did in one game, for the statistics."""

from msgspec import Struct

from scorekeeper.engine.game.replay import Game
from scorekeeper.engine.scoring.scores import Seat


class Tally(Struct):
    knocks: int = 0
    knocks_held: int = 0
    blitzes: int = 0
    counties: int = 0
    county_wins: int = 0


class KnocksOn(Struct, array_like=True):
    total: float
    knocks: int = 0
    held: int = 0


def tallies(game: Game) -> dict[Seat, Tally]:
    found = {seat: Tally() for seat in game.state.status}
    for step in game.steps:
        for seat in step.who_became("county"):
            found[seat].counties = 1
        if step.outcome is None:
            continue
        showdown = step.outcome.showdown
        if showdown.knocker and not step.outcome.drawn:
            found[showdown.knocker].knocks += 1
            held = game.scoring.knock_held(step.outcome, showdown.knocker)
            found[showdown.knocker].knocks_held += held
        for seat in showdown.blitz + showdown.fire:
            found[seat].blitzes += 1
    for seat in game.state.winners:
        found[seat].county_wins = int(game.state.status[seat] == "county")
    return found


def knocks_by_total(game: Game) -> dict[Seat, list[KnocksOn]]:
    """Count each seat's knocks by its total, in rounds told by hands. Brag has no totals."""
    found: dict[Seat, dict[float, KnocksOn]] = {}
    for outcome in (step.outcome for step in game.steps):
        if outcome is None or outcome.drawn:
            continue
        knocker, worths = outcome.showdown.knocker, outcome.showdown.worths
        if knocker and worths and (total := worths[knocker].value):
            on = found.setdefault(knocker, {}).setdefault(total, KnocksOn(total))
            on.knocks += 1
            on.held += game.scoring.knock_held(outcome, knocker)
    return {seat: list(totals.values()) for seat, totals in found.items()}


def rounds_gone_out_in(game: Game) -> dict[Seat, int]:
    """Find the round in which, or after which, each seat that is now out last went out."""
    gone = {seat for seat, status in game.state.status.items() if status == "out"}
    rounds = {}
    for step in reversed(game.steps):
        if not gone:
            break
        if step.after.status is step.before.status:
            continue
        for seat in gone.intersection(step.who_became("out")):
            rounds[seat] = step.after.rounds
            gone.remove(seat)
    return rounds
