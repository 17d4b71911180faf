"""Folds every write to a game, undos and corrections included, into the log as it now stands."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.phrases import counted, quoted
from scorekeeper.refusal import Refusal
from scorekeeper.rules.changes import Amendment, Change, Correct, Insert, Redo, Resetup, Undo
from scorekeeper.rules.entries import Entry, Join, Spell, respelled
from scorekeeper.rules.replay import Game, check_length, replay
from scorekeeper.rules.settings import overridden
from scorekeeper.rules.state import Setup


class History(Struct):
    setup: Setup
    log: list[Entry] = []
    # Beside each entry: "", "corrected" or "added".
    marks: list[str] = []
    # What undo would take back, and what redo would make again, are last in these.
    made: list[Change] = []
    undone: list[Change] = []
    latest: Change | None = None

    def replayed(self) -> Game:
        return replay(self.setup, self.log)


def fold(setup: Setup, changes: Iterable[Change]) -> History:
    history = History(setup)
    made, undone = history.made, history.undone
    for change in changes:
        if isinstance(change, Undo):
            if not made:
                raise Refusal("There is nothing to undo.")
            undone.append(made.pop())
        elif isinstance(change, Redo):
            if not undone:
                raise Refusal("There is nothing to redo.")
            made.append(undone.pop())
        else:
            made.append(change)
            undone.clear()
        history.latest = change
    for change in made:
        if isinstance(change, Amendment):
            _amend(history, change)
        elif not isinstance(change, Undo | Redo):
            history.log.append(change)
            history.marks.append("")
        check_length(len(history.log))
    return history


def respelled_setup(setup: Setup, spell: Spell) -> Setup:
    return replace(setup, players=tuple(map(spell, setup.players)), dealer=spell(setup.dealer))


def _amend(history: History, change: Amendment) -> None:
    log, marks = history.log, history.marks
    if not isinstance(change, Insert) and (really := change.really):
        joined = (entry.player for entry in log if isinstance(entry, Join))
        if unseated := really.keys() - {*history.setup.players, *joined}:
            raise Refusal(f"Nobody called {quoted(min(unseated))} has a seat in this game.")
        history.setup = respelled_setup(history.setup, lambda name: really.get(name, name))
        log[:] = [respelled(entry, lambda name: really.get(name, name)) for entry in log]
    if isinstance(change, Resetup):
        history.setup = _set_up_again(history.setup, change)
    elif not 1 <= change.index <= len(log) + isinstance(change, Insert):
        has = counted(len(log), "entry", "entries")
        raise Refusal(f"There is no entry {quoted(change.index)}: the log has {has}.")
    else:
        place = change.index - 1
        if isinstance(change, Correct):
            del log[place], marks[place]
        if change.entry is not None:
            log.insert(place, change.entry)
            marks.insert(place, "corrected" if isinstance(change, Correct) else "added")
    if change.drop_from:
        kept = min(change.drop_from - 1, len(log))
        del log[kept:], marks[kept:]


def _set_up_again(setup: Setup, change: Resetup) -> Setup:
    if change == Resetup(note=change.note):
        raise Refusal("A setup entry needs “rules”, “cash”, “dealer” or “players”.")
    players = setup.players if change.players is None else change.players
    kept_dealer = setup.dealer if setup.dealer in players or not players else players[0]
    return replace(
        setup,
        rules=overridden(setup.rules, change.rules or {}),
        players=players,
        dealer=change.dealer or kept_dealer,
        cash=setup.cash if change.cash is None else change.cash,
    )
