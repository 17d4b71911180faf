"""A game's rules card, generated from its settings so that it cannot drift from the scoring."""

from collections.abc import Iterator
from typing import NamedTuple

from scorekeeper.cards.working import ACE_TWO_THREE_PLACES, total_text
from scorekeeper.phrases import counted, isolated
from scorekeeper.rules import rule_lines
from scorekeeper.rules.narration import UNITS, Narrator
from scorekeeper.rules.presets import WIDOW_DEAL, WIDOW_TURN, Preset
from scorekeeper.rules.settings import Rules

_DECKS = {
    52: "Use one pack of 52, without jokers.",
    32: "Use 32 cards, seven up to ace.",
    104: "Use two packs shuffled together, without jokers.",
}
_SWAPS = {
    "one": "one card",
    "one_or_all": "one card or all three",
    "any": "one, two or all three cards",
}


class Section(NamedTuple):
    title: str
    lines: list[str]
    choices: tuple[str, ...] = ()


def rules_card(preset: Preset, narrator: Narrator) -> list[Section]:
    rules = narrator.rules
    deal, turn = _play(preset, rules)
    ending = [preset.ending]
    if not preset.knocks(rules):
        ending.append("There is no knocking.")
    if preset.on_31 and rules.ranking == "suit":
        ending.append(preset.on_31)
    scoring = {"lives": _lives, "pot": _pot, "points": _points}[rules.scoring]
    return [
        Section("The deal", [_players(preset, rules), deal]),
        Section("On your turn, do one of these", ending, turn),
        Section("How hands rank", list(_brag(rules) if rules.ranking == "brag" else _suit(rules))),
        Section(
            "Who scores" if rules.scoring == "points" else "Who pays",
            [*scoring(narrator), rule_lines.DRAWN, *_money(narrator)],
        ),
    ]


def _players(preset: Preset, rules: Rules) -> str:
    served = rules.deck // preset.cards_each
    beyond = f" That is enough cards for {served} players." if served < rules.most_seats else ""
    return f"For 2 to {rules.most_seats} players. {_DECKS[rules.deck]}{beyond}"


def _play(preset: Preset, rules: Rules) -> tuple[str, tuple[str, ...]]:
    deal, turn = preset.deal, preset.turn
    swap = _SWAPS[rules.exchange]
    if rules.exchange != preset.rules.exchange:
        if not preset.widow:
            deal, turn = WIDOW_DEAL, (WIDOW_TURN, *turn[1:])
        elif not any("{swap}" in choice for choice in turn):
            # Such a game lists its one-card choice first, and then its whole-hand one.
            wider = ("Trade {swap} with either table hand.",) if rules.exchange == "any" else ()
            turn = (turn[0], *wider, *turn[2:])
    if rules.scoring == "pot":
        deal = f"Everyone antes. {deal}"
    return deal, tuple(choice.format(swap=swap) for choice in turn)


def _suit(rules: Rules) -> Iterator[str]:
    yield "An ace is 11, a king, queen or jack 10, and any other card its number."
    yield "Add up one suit only: your best, even if that is one card. Equal totals tie."
    yield "An ace and two ten-cards of one suit make 31, a blitz."
    if rules.three_of_a_kind:
        yield f"Three of a kind counts {total_text(rules.three_of_a_kind)}, whatever its rank."
    else:
        yield "Three of a kind is nothing special."
    if rules.fire:
        yield "Three aces are fire: they count 32, and beat everything."
    if rules.deck == 104:
        yield "If two aces would take a suit past 31, one counts 1: A♠ A♠ 10♠ is 22."


def _brag(rules: Rules) -> Iterator[str]:
    yield "Best first: three of a kind, running flush, run, flush, pair, high card."
    yield "Between hands of one kind the higher card wins, then the next."
    yield "A pair counts before its odd card."
    yield f"Aces are high, and suits never decide. The best hand is three {rules.best_three}."
    yield f"A-2-3 is {ACE_TWO_THREE_PLACES[rules.ace_two_three]}. K-A-2 is not a run."


def _lives(narrator: Narrator) -> Iterator[str]:
    rules, county = narrator.rules, isolated(narrator.county)
    yield f"Everyone starts with {narrator.units(rules.lives)}. Lost lives go to the pot."
    yield f"{rule_lines.LOWEST} {rule_lines.LOWEST_TIED}"
    yield rule_lines.knocker_lowest(rules)
    yield rule_lines.knocker_tied(rules)
    if rules.ranking == "suit":
        yield rule_lines.blitz(rules)
    if rules.fire:
        yield f"{rule_lines.fire(rules)} That includes anyone with 31."
    yield {
        "everyone": f"With no lives left you are {county}. A loss you cannot pay puts you out.",
        "first": f"Only the first to run out of lives stays in, and is {county}. The rest go out.",
        "none": "With no lives left, you are out.",
    }[rules.county]
    yield f"Outlast the others to win the pot. {rule_lines.ALL_OUT}"


def _pot(narrator: Narrator) -> Iterator[str]:
    rules = narrator.rules
    yield f"Everyone starts with {narrator.units(rules.chips)}, and antes {rules.ante:,} a round."
    yield "If you are short, ante what you have and play for the whole pot."
    yield f"The best hand takes the pot. {rule_lines.POT_SPLIT}"
    if rules.blitz_bonus and rules.ranking == "suit":
        yield rule_lines.blitz_bonus(rules)
    yield "With no chips left, you are out" + (" until you buy more." if rules.rebuys else ".")
    if rules.ante_doubles:
        yield "The ante doubles after each round that puts anyone out."
    yield "Outlast the others to win, or be furthest ahead when the table stops."


def _points(narrator: Narrator) -> Iterator[str]:
    rules = narrator.rules
    for who, table in (
        ("A hand", rules.points),
        ("The knocker", rules.knocker_points),
    ):
        yield (
            f"{who} scores {table.highest} if highest, {table.middle} in the middle, "
            f"and {table.lowest} if lowest."
        )
    if rules.ranking == "suit":
        yield f"A 31 scores {rules.points.blitz}, and then nobody is highest."
    yield rule_lines.POINTS_TIED
    yield f"Reach {counted(rules.target, 'point')} to win. While the lead is shared, play goes on."


def _money(narrator: Narrator) -> Iterator[str]:
    rules = narrator.rules
    if rules.stake:
        yield f"Each {UNITS[rules.scoring][0]} is worth {narrator.money(rules.stake)}."
    elif rules.scoring != "points":
        yield f"No money rides on the {UNITS[rules.scoring][1]}."
    if rules.side_bets:
        yield "Any two players, in or out, may make a side bet on who will win."
