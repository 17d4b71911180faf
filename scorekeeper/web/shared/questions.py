"""The house rules, grouped by the question that they answer."""

from collections.abc import Iterable
from typing import NamedTuple

from scorekeeper.engine.rules.declaring import ALWAYS, When
from scorekeeper.engine.rules.settings import LIVES, POINTS, POT, SETTINGS, SUIT
from scorekeeper.web.shared.house_rules import Field
from scorekeeper.wording.phrases import Phrase


class Question(NamedTuple):
    name: str
    words: Phrase
    # Settings, or groups of them. One that no question lists goes under "hands" or "winning".
    settings: str = ""
    when: When = ALWAYS


QUESTIONS = (
    Question("winning", Phrase("How is it won?")),
    Question("points", Phrase("Who scores what?"), "points knocker_points knock_bonus", POINTS),
    Question("county", Phrase("What happens after the last life?"), "county", LIVES),
    Question(
        "ties",
        Phrase("Who pays in a tie?"),
        "tied_knocker_loses tied_others_lose all_tied",
        LIVES,
    ),
    Question(
        "blitz",
        Phrase("What does a 31 do?"),
        "blitz blitzed_knocker_loses blitz_bonus",
        (LIVES | POT) & SUIT,
    ),
    Question("hands", Phrase("What is a hand worth?"), "traditional_brag"),
    Question("cards", Phrase("How are the cards played?"), "deck exchange"),
    Question("money", Phrase("What about money?"), "side_bets"),
)
_ASKED_UNDER = {name: one.name for one in QUESTIONS for name in one.settings.split()}


def by_question(fields: Iterable[Field]) -> dict[Question, list[Field]]:
    groups: dict[str, list[Field]] = {question.name: [] for question in QUESTIONS}
    for field in fields:
        listed = _ASKED_UNDER.get(field.name.partition(".")[0])
        groups[listed or ("hands" if SETTINGS[field.name].affects_hands else "winning")] += [field]
    return {question: groups[question.name] for question in QUESTIONS}
