"""Says what a correction changed, for its review and for the sheet."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from scorekeeper.engine.game.changes import Amendment, Correct, Insert, Resetup
from scorekeeper.engine.game.history import History, fold
from scorekeeper.engine.game.replay import Game, Step, replay
from scorekeeper.engine.game.state import Setup
from scorekeeper.refusal import Refusal
from scorekeeper.wording.narrator import Narrator
from scorekeeper.wording.phrases import _, in_quotes, isolated, ngettext
from scorekeeper.wording.rules_card import rules_card

# A correction may change the rules, so each side of it has a narrator of its own.
NarratorFor = Callable[[Setup], Narrator]


class WasAndNow(NamedTuple):
    was: list[str]
    now: list[str]
    dropped: list[str]


def was_and_now(change: Amendment, before: Game, after: Game, narrator: NarratorFor) -> WasAndNow:
    old, new = narrator(before.setup), narrator(after.setup)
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
            _("All that {wrong} did in this game was really {right}.", wrong=wrong, right=right)
            for wrong, right in map(new.voice.players, (change.really or {}).items())
        ]
    for absence in (one for one in change.sit_out if one.index <= len(after.steps)):
        now.append(
            ngettext(
                "{players} sits out round {number}.",
                "{players} sit out round {number}.",
                len(absence.players),
                players=new.voice.players(absence.players),
                number=after.steps[absence.index - 1].after.rounds,
            )
        )
    staying = len(before.steps) - (length - len(after.steps))
    return WasAndNow(was, now, [_line(step, old) for step in before.steps[max(staying, 0) :]])


def corrections(history: History, game: Game, narrator: NarratorFor, most: int) -> list[WasAndNow]:
    """Tell the latest corrections that stand, newest first.

    Each side is played only as far as the entry that changed, from the steps of the one before.
    """
    made, narrator, told = history.made, cache(narrator), []
    latest = [(n, one) for n, one in enumerate(made) if isinstance(one, Amendment)][-most:]
    new, folded = fold(history.first_setup, ()), 0
    for place, change in latest:
        was, now = _entries_needed(change)
        try:
            old = new.after(made[folded:place])
            new, folded = old.after([change]), place + 1
            before = replay(old.setup, old.log[:was], game)
            after = replay(new.setup, new.log[:now], before)
        except Refusal:
            # Merging two players can make an earlier version of a game unplayable.
            told.append(WasAndNow([], [_("The game was corrected.")], []))
        else:
            told.append(was_and_now(change, before, after, narrator))
            game = after
    return told[::-1]


def _entries_needed(change: Amendment) -> tuple[int | None, int | None]:
    if change.drop_from or change.sit_out:
        return None, None
    if isinstance(change, Resetup):
        return 0, 0
    return change.index - isinstance(change, Insert), change.index - (change.entry is None)


def _line(step: Step, narrator: Narrator) -> str:
    line = narrator.tell(step).text
    if hands := narrator.hands(step):
        shown = (" ".join(filter(None, (isolated(name), *hand))) for name, *hand in hands)
        line += " " + _("Hands: {hands}.", hands=", ".join(shown))
    if step.entry.note:
        line += f" ({in_quotes(step.entry.note)})"
    if step.outcome:
        return _("Round {number}: {result}", number=step.after.rounds, result=line)
    return line


def _setup_lines(setup: Setup, narrator: Narrator) -> list[str]:
    voice = narrator.voice
    return [
        _("The seats are {players}.", players=voice.players(setup.players)),
        _("{player} deals first.", player=voice.names[setup.dealer]),
        _("Played with cash on the table.") if setup.cash else _("Played on the tab."),
        *(line for section in rules_card(narrator) for line in (*section.choices, *section.lines)),
    ]
