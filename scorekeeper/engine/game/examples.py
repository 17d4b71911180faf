"""Rounds that show the rules at work, dealt from cards that every deck has and then played."""

from collections.abc import Iterator
from typing import NamedTuple

from scorekeeper.engine.game.entries import End, Penalty, Round
from scorekeeper.engine.game.replay import Step, play
from scorekeeper.engine.game.state import Setup, State, opening
from scorekeeper.engine.rules.presets import PRESETS
from scorekeeper.engine.rules.settings import LIVES, SETTINGS, WITH_A_COUNTY, Rules, values_of
from scorekeeper.engine.scoring import scoring_of
from scorekeeper.engine.scoring.scores import Seat

SEATS = FIRST, SECOND, THIRD = "0", "1", "2"
# They stand in this order by suit and in Brag alike. Those of one name tie under any tie-break.
_STRONG, _STRONG_TOO = "KH 10H 8H", "KS 10S 8S"
_FAIR = "QS 10S 7S"
_WEAK, _WEAK_TOO, _WEAK_AS_WELL = "AD 9D 7C", "AC 9C 7D", "AS 9S 7H"
_BLITZ, _THREE_ACES = "AH QH JH", "AH AS AC"
# The first wins the tie, and the last is clear of both at whichever end counts.
_TIE_BREAKS = {
    ("high_card", "lowest"): (_WEAK, "KC QC 8D", _STRONG),
    ("high_card", "highest"): (_STRONG, "QS 10S 8S", _WEAK),
    ("three_of_a_kind", "lowest"): ("KH KS KD", "8H 8S 8D"),
    ("three_of_a_kind", "highest"): ("KH KS KD", "8H 8S 8D", _WEAK),
}


class Example(NamedTuple):
    hands: dict[Seat, str]
    step: Step
    # Who began the round with less than a game starts with.
    short: tuple[Seat, ...]


def examples(preset: str, rules: Rules, seats: int) -> dict[str, Example]:
    """Play the example rounds, keyed by what each shows. Two `seats` leave the third hand out."""
    scoring, players = scoring_of(rules), SEATS[:seats]
    found = {}
    for name, hands, lowered in _deals(preset, rules, len(players)):
        seated = players[: len(hands)]
        state = opening(Setup(preset, rules, seated, FIRST))
        state.score |= dict.fromkeys(lowered, 1)
        for seat in (seat for seat in lowered if not lowered[seat]):
            state = play(state, scoring, Penalty(seat, 1)).after
        shown = dict(zip(seated, hands, strict=False))
        knocker = FIRST if PRESETS[preset].has_knock else None
        short = tuple(seat for seat in lowered if lowered[seat] < scoring.starting_score)
        found[name] = Example(shown, play(state, scoring, Round(knocker, hands={**shown})), short)
    return found


def stopped_after(example: Example, rules: Rules) -> State:
    """Give the state of a game that ends after this example."""
    state = example.step.after
    return state if state.finished else play(state, scoring_of(rules), End()).after


def _deals(
    preset: str, rules: Rules, seats: int
) -> Iterator[tuple[str, tuple[str, ...], dict[Seat, int]]]:
    """Yield each example's name, its hands, and the score of anyone who is down to 1 or 0."""
    scoring, values, knock = scoring_of(rules), values_of(rules), PRESETS[preset].has_knock
    ranking, end = rules.hand_ranking, scoring.decided_by[-1]
    ahead, behind = (_STRONG, _WEAK, _FAIR), (_WEAK, _FAIR, _STRONG)

    def differs(setting: str, usual: object) -> bool:
        return SETTINGS[setting].when.holds(values) and values[setting] != usual

    yield "plain", ahead, {}
    if knock:
        yield "bad_knock", behind, {}
    tied = (_WEAK, _WEAK_TOO, _STRONG) if end == "lowest" else (_STRONG, _STRONG_TOO, _WEAK)
    yield "tie", tied, {}
    if differs("all_tied", "pay") and seats > 2:
        yield "all_tied", (_WEAK, _WEAK_TOO, _WEAK_AS_WELL), {}
    if ranking.tie_break != "none":
        yield "tie_break", _TIE_BREAKS[ranking.tie_break, end], {}
    if not ranking.brag:
        yield "blitz", (_FAIR, _BLITZ, _WEAK), {}
    if ranking.aces_total:
        yield "three_aces", (_FAIR, _THREE_ACES, "KD 9D 7C"), {}
    if scoring.starting_score:
        yield "last_token", ahead, {SECOND: 1}
    if knock and differs("knocker_loses", 1):
        yield "cannot_pay", behind, {FIRST: 1}
    if WITH_A_COUNTY.holds(values):
        yield "on_the_county", ahead, {SECOND: 0}
    if LIVES.holds(values) and rules.county == "first" and seats > 2:
        yield "shared_county", (_STRONG, _WEAK, _WEAK_TOO), {SECOND: 1, THIRD: 1}
        yield "county_taken", ahead, {SECOND: 1, THIRD: 0}
