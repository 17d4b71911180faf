"""The calculator's answer to “should I knock?”."""

from typing import NamedTuple

from scorekeeper.engine.advice.gains import SHOWN
from scorekeeper.engine.advice.knock import Adviser
from scorekeeper.engine.rules.presets import PRESETS
from scorekeeper.engine.rules.settings import Rules
from scorekeeper.engine.scoring import scoring_of
from scorekeeper.web.calculator.report import Report
from scorekeeper.web.shared.hand_address import HandAddress
from scorekeeper.wording import advice as words
from scorekeeper.wording.phrases import Term

_USUAL_PLAYERS = 4
# By whether to knock early, midway and late.
_IN_SHORT: dict[tuple[bool, ...], Term] = {
    (True, True, True): Term("should I knock?", "Yes"),
    (True, True, False): Term("should I knock?", "Yes, but not late"),
    (True, False, False): Term("should I knock?", "Only early"),
    (True, False, True): Term("should I knock?", "Early or late"),
    (False, True, True): Term("should I knock?", "Yes, but not early"),
    (False, True, False): Term("should I knock?", "Only midway"),
    (False, False, True): Term("should I knock?", "Only late"),
    (False, False, False): Term("should I knock?", "No"),
}
_NO_DIFFERENCE = Term("should I knock?", "It makes no difference")


class Bar(NamedTuple):
    stage: str
    turns: str
    percent: int
    chance: str
    knock: bool
    choice: str


class KnockAdvice(NamedTuple):
    players: int
    most_players: int
    in_short: str
    heading: str
    bars: list[Bar]
    verdict: str
    model: str


def knock_advice(address: HandAddress, rules: Rules, report: Report) -> KnockAdvice | None:
    preset, hand, widow = PRESETS[address.game], report.hand, report.widow
    # Hands that are being compared have been shown already.
    if not (address.advice and preset.has_knock and hand.worth) or report.others:
        return None
    if hand.worth.category in SHOWN:
        return None
    players = min(address.players or _USUAL_PLAYERS, rules.most_seats)
    adviser, scoring = Adviser(preset, rules, players), scoring_of(rules)
    seen = widow.cards if widow and not widow.fault else ()
    answers = {turns: adviser.advise(hand.cards, turns, seen) for turns in words.STAGES}
    bars = [
        Bar(
            words.STAGES[turns](),
            words.AFTER_TURNS(turns),
            round(100 * chance),
            words.chance_text(chance),
            advice.knock and not words.is_hopeless(advice, scoring),
            words.choice(advice, scoring),
        )
        for turns, advice in answers.items()
        for chance in [words.chance_of(advice, scoring)]
    ]
    hopeless = all(words.is_hopeless(advice, scoring) for advice in answers.values())
    model = words.model_line(players)
    if preset.source == "own_widow" and not seen:
        model = f"{words.ADD_YOUR_WIDOW()} {model}"
    return KnockAdvice(
        players,
        rules.most_seats,
        _NO_DIFFERENCE() if hopeless else _IN_SHORT[tuple(bar.knock for bar in bars)](),
        words.chance_heading(scoring),
        bars,
        words.verdict(answers[words.MIDWAY], scoring, words.MIDWAY),
        model,
    )
