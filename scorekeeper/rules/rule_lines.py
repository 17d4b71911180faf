"""Each rule as one sentence. Results and rules cards both use these, so they cannot disagree."""

from scorekeeper.phrases import counted, isolated
from scorekeeper.rules.outcome import Outcome
from scorekeeper.rules.replay import Step
from scorekeeper.rules.settings import Rules

DRAWN = "In a drawn round nobody pays or scores."
ALL_OUT = "A round that would put everyone out is drawn."
LOWEST = "The lowest hand loses a life."
LOWEST_TIED = "Everyone tied for lowest loses a life."
POT_SPLIT = "Tied hands split the pot; odd chips stay in it."
POINTS_TIED = "A tie counts as the higher place."


def applied(outcome: Outcome, rules: Rules) -> str:
    showing = outcome.showing
    match outcome.rule:
        case "drawn":
            return DRAWN
        case "all_out":
            return ALL_OUT
        case "fire":
            return fire(rules)
        case "blitz":
            return blitz(rules)
        case "knocker_lowest":
            return knocker_lowest(rules)
        case "knocker_tied":
            return knocker_tied(rules)
        case "lowest" if showing.blitz:
            return blitz(rules)
        case "lowest":
            return LOWEST if len(showing.lowest) == 1 else LOWEST_TIED
        case "pot" if showing.blitz and rules.blitz_bonus:
            return blitz_bonus(rules)
        case "pot":
            return "The best hand takes the pot." if len(showing.highest) == 1 else POT_SPLIT
        case "points":
            return _points_applied(outcome, rules)


def closing(step: Step, rules: Rules, county: str) -> str:
    """Why someone went out, or why these are the winners, where that is not plain."""
    if step.after.ended_early:
        best = "most chips over those bought" if rules.scoring == "pot" else "best score"
        return f"When a game is stopped, the {best} wins."
    if rules.scoring != "lives" or rules.county == "none" or not step.now("out"):
        return ""
    if step.short or step.before.county_open:
        return "A loss that cannot be paid puts a player out."
    return f"Only the first to run out is {isolated(county)}."


def fire(rules: Rules) -> str:
    return _everyone_pays("Fire", rules)


def blitz(rules: Rules) -> str:
    if rules.blitz == "lowest_pays":
        return "A 31 costs only the lowest hand."
    return _everyone_pays("A 31", rules)


def knocker_lowest(rules: Rules) -> str:
    return f"A knocker who is lowest alone loses {rules.knocker_loses}."


def knocker_tied(rules: Rules) -> str:
    knocker = f"loses {rules.tied_knocker_loses}" if rules.tied_knocker_loses else "is safe"
    others = "lose 1" if rules.tied_others_lose else "are safe"
    return f"A knocker tied for lowest {knocker}; the others there {others}."


def blitz_bonus(rules: Rules) -> str:
    return (
        f"A 31 takes the pot, and {counted(rules.blitz_bonus, 'chip')} more from each other player."
    )


def _everyone_pays(hand: str, rules: Rules) -> str:
    knocker = ", and a knocker 2" if rules.blitzed_knocker_loses == 2 else ""
    return f"{hand} costs everyone else a life{knocker}."


def _points_applied(outcome: Outcome, rules: Rules) -> str:
    showing, lines = outcome.showing, []
    if showing.blitz:
        lines.append(f"A 31 scores {rules.points.blitz}, and nobody is highest.")
    elif len(showing.highest) > 1 or len(showing.lowest) > 1:
        lines.append(POINTS_TIED)
    if showing.knocker and (place := outcome.places[showing.knocker]) != "blitz":
        where = "in the middle" if place == "middle" else f"who is {place}"
        lines.append(f"A knocker {where} scores {outcome.amounts[showing.knocker]}.")
    points = rules.points
    usual = f"Highest scores {points.highest}, middle {points.middle}, lowest {points.lowest}."
    return " ".join(lines) or usual
