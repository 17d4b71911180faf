"""Folds a tournament's writes into who has entered and who sits where.

Folding refuses nothing, since the writes may come from copies that had not met. One that no longer
fits is noted as not applied.
"""

from collections.abc import Iterable, Sequence

import msgspec
from msgspec import Struct
from msgspec.structs import asdict

from scorekeeper.engine.tournament.entries import (
    Adjusted,
    Decided,
    Drawn,
    Enter,
    Entry,
    Group,
    Paid,
    Redone,
    Swapped,
    Undone,
    Withdraw,
    Write,
    groups_in,
)
from scorekeeper.engine.tournament.settings import Settings
from scorekeeper.refusal import Refusal

MOST_WRITES = 2000


class Stage(Struct):
    """A sitting, or a decider with its one group."""

    # 0 for a decider.
    sitting: int
    groups: list[Group]


class History(Struct):
    settings: Settings
    # Everyone who has entered, in that order, and whether they are still there.
    present: dict[str, bool]
    paid: set[str] = set()
    stages: list[Stage] = []
    applied: list[Write] = []
    not_applied: list[Write] = []
    # Every game that any write has made, even one that was undone.
    games_made: set[str] = set()
    # The keys that an undo, and a redo, would name now.
    to_undo: tuple[str, ...] = ()
    to_redo: tuple[str, ...] = ()

    @property
    def sittings(self) -> list[list[Group]]:
        return [stage.groups for stage in self.stages if stage.sitting]

    @property
    def deciders(self) -> list[Group]:
        return [stage.groups[0] for stage in self.stages if not stage.sitting]

    @property
    def games(self) -> list[str]:
        return [game for stage in self.stages for group in stage.groups for game in group.games]

    @property
    def games_dropped(self) -> set[str]:
        """The games of writes that were undone, replaced or not applied."""
        return self.games_made.difference(self.games)


def fold(settings: Settings, entrants: Iterable[str], writes: Sequence[Write]) -> History:
    history = History(settings, dict.fromkeys(entrants, True))
    undone, history.to_redo = _undone(writes)
    seated: set[str] = set()
    for write in writes:
        games = {game for group in groups_in(write.entry) for game in group.games}
        history.games_made |= games
        if write.key in undone or isinstance(write.entry, Undone | Redone):
            continue
        if not games & seated and _apply(history, write.entry):
            seated |= games
            history.applied.append(write)
            # What was done on two copies is undone on both.
            again = [one.key for one in history.applied[-2:] if one.entry == write.entry]
            history.to_undo = tuple(again)
            continue
        # Or an undo would put this one in the place of the write that it lost to.
        history.to_undo += (write.key,)
        if not (games and games <= seated):
            history.not_applied.append(write)
    return history


def adjusted(settings: Settings, change: Adjusted, sittings_drawn: int) -> Settings:
    """Give the settings after a change, or refuse it."""
    after = msgspec.convert(asdict(settings) | change.settings, Settings)
    after.check()
    if after.sittings < sittings_drawn:
        raise Refusal("sittings_drawn_already", field="sittings", count=sittings_drawn)
    return after


def _undone(writes: Sequence[Write]) -> tuple[set[str], tuple[str, ...]]:
    """Find the keys of the writes that are undone, and those that a redo would bring back."""
    undone: set[str] = set()
    redoable: list[tuple[str, ...]] = []
    for entry in (write.entry for write in writes):
        if isinstance(entry, Undone):
            undone.update(entry.writes)
            redoable.append(entry.writes)
        elif isinstance(entry, Redone):
            undone.difference_update(entry.writes)
        else:
            redoable.clear()
    return undone, next((keys for keys in reversed(redoable) if undone.issuperset(keys)), ())


def _apply(history: History, entry: Entry) -> bool:
    """Change the history as an entry says, if it can. Returns whether it could."""
    sittings = history.sittings
    match entry:
        case Enter() | Withdraw():
            history.present[entry.player] = isinstance(entry, Enter)
        case Paid():
            (history.paid.add if entry.paid else history.paid.discard)(entry.player)
        case Drawn():
            if not len(sittings) + 1 == entry.sitting <= history.settings.sittings:
                return False
            history.stages.append(Stage(entry.sitting, list(entry.groups)))
        case Swapped():
            return bool(sittings) and _swap(sittings[-1], entry)
        case Decided():
            history.stages.append(Stage(0, [entry.group]))
        case Adjusted():
            try:
                history.settings = adjusted(history.settings, entry, len(sittings))
            except (Refusal, msgspec.ValidationError):
                return False
    return True


def _swap(groups: list[Group], swap: Swapped) -> bool:
    places = {group.games[0]: place for place, group in enumerate(groups)}
    if len(swap.replaces) != len(swap.groups) or not places.keys() >= set(swap.replaces):
        return False
    for first_game, group in zip(swap.replaces, swap.groups, strict=True):
        groups[places[first_game]] = group
    return True
