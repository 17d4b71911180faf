"""What the board says of the latest change, and what it shows moving."""

from typing import NamedTuple

from scorekeeper.engine.game.changes import Amendment, Away, Change, Correct, Redo, Undo
from scorekeeper.engine.game.entries import Round
from scorekeeper.engine.game.replay import Step
from scorekeeper.engine.money.payouts import debts
from scorekeeper.engine.scoring.scores import Seat
from scorekeeper.refusal import Refusal
from scorekeeper.store.games.log import StoredGame
from scorekeeper.web.shared.context import narrator_of
from scorekeeper.wording.phrases import _, ngettext
from scorekeeper.wording.scoring.interface import Narration

# The characters of the large line. Any more would move the seats in play.
_ROOM = 64


class Moment(NamedTuple):
    """What a page animates when it sees a round happen: each seat's gain, and a 31 or fire."""

    gains: dict[Seat, int]
    rare: str


def news_of(stored: StoredGame) -> Narration:
    """Say what the latest change to a game did."""
    history, game = stored.history, stored.game
    if isinstance(history.latest, Undo):
        return _undone(stored, history.undone[-1])
    if step := fresh_step(stored):
        return _told(stored, step)
    if not history.made:
        return Narration(_("{player} deals first.", player=stored.names[game.setup.dealer]))
    if isinstance(history.made[-1], Away):
        return Narration(_who_sits_out(stored))
    return Narration(_("The game was corrected."), _("The sheet marks what changed."))


def fresh_step(stored: StoredGame) -> Step | None:
    """Find the last entry, if the latest change made it or corrected that round alone."""
    history, steps = stored.history, stored.game.steps
    if isinstance(history.latest, Undo) or not (history.made and steps):
        return None
    change = history.made[-1]
    if isinstance(change, Correct):
        alone = change.index == len(steps) and not change.drop_from
        return steps[-1] if alone and isinstance(change.entry, Round) else None
    return None if isinstance(change, Amendment | Away) else steps[-1]


def moment_of(stored: StoredGame) -> Moment:
    step = fresh_step(stored)
    if not (step and step.outcome):
        return Moment({}, "")
    showdown = step.outcome.showdown
    gains = {seat: step.gain(seat) for seat in showdown.players}
    return Moment(gains, "fire" if showdown.fire else "blitz" if showdown.blitz else "")


def _told(stored: StoredGame, step: Step) -> Narration:
    narrator = narrator_of(stored)
    told = narrator.tell(step)
    if step.outcome and len(told.brief) > _ROOM:
        return told._replace(brief=narrator.in_short(step, step.outcome, _ROOM))
    return told


def _undone(stored: StoredGame, change: Change) -> Narration:
    if isinstance(change, Away):
        return Narration(" ".join([_("Undone."), _who_sits_out(stored)]))
    try:
        undone = stored.with_change(Redo())[1]
    except Refusal:
        return Narration(_("Undone."))
    reopened = debts(undone) and not stored.game.state.finished
    warning = _("The game is open again, so its money is no longer counted.") if reopened else ""
    if isinstance(change, Amendment):
        text = brief = _("Undone: the last correction.")
    else:
        told = _told(stored, undone.steps[-1])
        text, brief = (_("Undone: {result}", result=one) for one in (told.text, told.brief))
    return Narration(text, warning, " ".join([_("Undone."), warning]) if warning else brief)


def _who_sits_out(stored: StoredGame) -> str:
    away = [stored.names[seat] for seat in stored.history.sitting_out(stored.game.state)]
    if not away:
        return _("Everyone is dealt in.")
    return ngettext(
        "{players} sits out until dealt in.",
        "{players} sit out until dealt in.",
        len(away),
        players=away,
    )
