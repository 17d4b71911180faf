"""A sentence for each refusal's code, in a file for each area.

The fact `given` is always what somebody typed or sent, and is quoted; `choices` are listed with
"or"; and `reason` is another refusal, which this one places.
"""

from collections.abc import Callable
from typing import Any

from scorekeeper.refusal import Refusal
from scorekeeper.wording.phrases import _, listed, quoted
from scorekeeper.wording.refusals import (
    currency,
    files,
    game,
    hosting,
    pages,
    phone,
    spreadsheets,
    sync,
    table,
    tournament,
    typed,
)
from scorekeeper.wording.setting_words import Words

SENTENCES: dict[str, Words] = {
    code: words
    for area in (
        currency,
        files,
        game,
        hosting,
        sync,
        pages,
        phone,
        spreadsheets,
        table,
        tournament,
        typed,
    )
    for code, words in area.SENTENCES.items()
}


def reason(refusal: Refusal) -> str:
    """For beside the entry or field at fault."""
    facts = {
        name: _SHOWN[name](fact) if name in _SHOWN else fact for name, fact in refusal.facts.items()
    }
    if "known" in facts:
        facts["typed"] = refusal.facts["given"]
    return SENTENCES[refusal.code](**facts)


def sentence(refusal: Refusal) -> str:
    """With the entry that is at fault, if one is."""
    if refusal.entry is None:
        return reason(refusal)
    return _("Entry {number}: {reason}", number=str(refusal.entry), reason=reason(refusal))


def _one_of(choices: tuple[object, ...]) -> str:
    return listed((one if isinstance(one, str) else quoted(one) for one in choices), "or")


_SHOWN: dict[str, Callable[[Any], str]] = {"given": quoted, "choices": _one_of, "reason": sentence}
