"""Says what a correction changed, for its review and for the sheet."""

from collections.abc import Iterator
from typing import NamedTuple

from scorekeeper.phrases import isolated, listed
from scorekeeper.refusal import Refusal
from scorekeeper.rules.changes import Amendment, Change, Correct, Insert, Resetup
from scorekeeper.rules.history import fold
from scorekeeper.rules.narration import Narrator
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.replay import Game, Step
from scorekeeper.rules.rules_card import rules_card
from scorekeeper.rules.state import Setup


class Account(NamedTuple):
    was: list[str]
    now: list[str]
    dropped: list[str]


def account_of(change: Amendment, before: Game, after: Game, narrator: Narrator) -> Account:
    old, new = narrator.of(before.rules), narrator.of(after.rules)
    was: list[str] = []
    now: list[str] = []
    length = len(before.steps)
    if isinstance(change, Resetup):
        old_lines, new_lines = _setup_lines(before.setup, old), _setup_lines(after.setup, new)
        was = [line for line in old_lines if line not in new_lines]
        now = [line for line in new_lines if line not in old_lines]
    else:
        if isinstance(change, Correct):
            was, length = [_line(before.steps[change.index - 1], old)], length - 1
        if change.entry is not None:
            now = [_line(step, new) for step in after.steps[change.index - 1 : change.index]]
            length += 1
    if not isinstance(change, Insert):
        now += [
            f"All that {isolated(wrong)} did in this game was really {isolated(right)}."
            for wrong, right in (change.really or {}).items()
        ]
    kept = len(before.steps) - (length - len(after.steps))
    return Account(was, now, [_line(step, old) for step in before.steps[max(kept, 0) :]])


def accounts(setup: Setup, made: list[Change], narrator: Narrator) -> Iterator[Account]:
    """Of each correction among the changes that stand, newest first. Each costs two replays."""
    for place, change in reversed(list(enumerate(made))):
        if isinstance(change, Amendment):
            try:
                before, after = (fold(setup, made[:end]).replayed() for end in (place, place + 1))
            except Refusal:
                # Merging two players can make an earlier version of a game unplayable.
                yield Account([], ["The game was corrected."], [])
            else:
                yield account_of(change, before, after, narrator)


def _line(step: Step, narrator: Narrator) -> str:
    line = narrator.tell(step).text
    if step.entry.note:
        line += f" (“{isolated(step.entry.note)}”)"
    return f"Round {step.after.rounds}: {line}" if step.outcome else line


def _setup_lines(setup: Setup, narrator: Narrator) -> list[str]:
    card = rules_card(PRESETS[setup.game], narrator)
    return [
        f"The seats are {listed(setup.players)}.",
        f"{isolated(setup.dealer)} deals first.",
        "Played with cash on the table." if setup.cash else "Played on the tab.",
        *(line for section in card for line in (*section.choices, *section.lines)),
    ]
