"""“Should I knock?” in words."""

from scorekeeper.engine.advice.knock import Advice
from scorekeeper.engine.scoring.interface import Scoring
from scorekeeper.wording.phrases import Phrase, Plural, Term, _, ngettext, percent

# By the turns that the others have had.
STAGES = {
    1: Term("in a round", "Early"),
    3: Term("in a round", "Midway"),
    6: Term("in a round", "Late"),
}
MIDWAY = 3
AFTER_TURNS = Plural("after {count} turn", "after {count} turns")
NO_KNOCK = Phrase("Nobody knocks in this game.")
_CHOICES = (Term("advice", "Wait"), Term("advice", "Knock"))
_EITHER = Term("advice: knock or wait", "Either")
_HOPELESS = Phrase("Waiting does no better, so it makes no difference.")
_HEADINGS = {
    "lowest": Phrase("Your chance of being lowest, if you knock"),
    "highest": Phrase("Your chance of being highest, if you knock"),
}
# By the end that decides a round, and whether to knock.
_VERDICTS = {
    ("lowest", False): Plural(
        "Knock after {count} turn and you are lowest {chance} of the time: "
        "another turn is the better bet.",
        "Knock after {count} turns and you are lowest {chance} of the time: "
        "another turn is the better bet.",
    ),
    ("lowest", True): Plural(
        "Knock after {count} turn and you are lowest {chance} of the time: "
        "waiting would do no better.",
        "Knock after {count} turns and you are lowest {chance} of the time: "
        "waiting would do no better.",
    ),
    ("highest", False): Plural(
        "Knock after {count} turn and you are highest {chance} of the time: "
        "another turn is the better bet.",
        "Knock after {count} turns and you are highest {chance} of the time: "
        "another turn is the better bet.",
    ),
    ("highest", True): Plural(
        "Knock after {count} turn and you are highest {chance} of the time: "
        "waiting would do no better.",
        "Knock after {count} turns and you are highest {chance} of the time: "
        "waiting would do no better.",
    ),
}
_CHANCES = {
    "lowest": Plural(
        "Knock after {count} turn and you are lowest {chance} of the time.",
        "Knock after {count} turns and you are lowest {chance} of the time.",
    ),
    "highest": Plural(
        "Knock after {count} turn and you are highest {chance} of the time.",
        "Knock after {count} turns and you are highest {chance} of the time.",
    ),
}
# By the advice's reason, and whether to knock.
_REASONS = {
    ("stuck", True): Phrase(
        "Your widow has nothing more for you, so waiting only helps the others."
    ),
    ("stuck", False): Phrase(
        "Your widow has nothing more for you, but a knock risks more: let someone else knock."
    ),
    ("never_pays", False): Phrase(
        "Under these points a knock does not pay, with any hand: let someone else knock."
    ),
}
ADD_YOUR_WIDOW = Phrase("Your widow never changes: add it to see whether waiting can help.")


def chance_of(advice: Advice, scoring: Scoring) -> float:
    """Pick the chance, of being lowest or highest, that matters under this scoring."""
    return advice.lowest if _end(scoring) == "lowest" else advice.highest


def chance_text(chance: float) -> str:
    # The model is not good to a decimal, and promises nothing.
    if chance < 0.01:
        return f"<{percent(1, 100)}"
    return f">{percent(99, 100)}" if chance > 0.99 else percent(round(chance * 100), 100)


def chance_heading(scoring: Scoring) -> str:
    return _HEADINGS[_end(scoring)]()


def is_hopeless(advice: Advice, scoring: Scoring) -> bool:
    """Say whether a knock is all but sure to lose, and waiting would do no better."""
    hopes: dict[tuple[str, ...], float] = {
        ("lowest",): 1 - advice.lowest,
        ("highest",): advice.highest,
    }
    return advice.knock and hopes.get(scoring.decided_by, 1) < 0.01


def choice(advice: Advice, scoring: Scoring) -> str:
    return _EITHER() if is_hopeless(advice, scoring) else _CHOICES[advice.knock]()


def verdict(advice: Advice, scoring: Scoring, turns: int) -> str:
    chance = chance_text(chance_of(advice, scoring))
    odds = _CHANCES[_end(scoring)](turns, chance=chance)
    if is_hopeless(advice, scoring):
        return f"{odds} {_HOPELESS()}"
    if advice.because:
        return f"{odds} {_REASONS[advice.because, advice.knock]()}"
    return _VERDICTS[_end(scoring), advice.knock](turns, chance=chance)


def model_line(players: int) -> str:
    return " ".join(
        [
            ngettext(
                "This supposes that the other player makes the best swap on each turn, "
                "and has one more after your knock.",
                "This supposes that the {count} others make the best swap on each turn, "
                "and have one more after your knock.",
                players - 1,
            ),
            _("Ties count."),
        ]
    )


def _end(scoring: Scoring) -> str:
    return scoring.decided_by[-1]
