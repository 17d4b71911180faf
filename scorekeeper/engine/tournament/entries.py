"""The entries of a tournament's log. Each says all that it did, so that no replay draws again."""

from collections.abc import Callable
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import replace

from scorekeeper.engine.scoring.scores import Seat, Seats

_GameId = Annotated[str, Meta(pattern=r"\A[A-Za-z0-9_\-]{1,64}\Z")]


class Group(Struct, frozen=True, forbid_unknown_fields=True):
    """The players at one card table in one sitting, and the ids of their games."""

    players: Seats
    games: Annotated[tuple[_GameId, ...], Meta(min_length=1)]


class TournamentItem(
    Struct,
    frozen=True,
    omit_defaults=True,
    forbid_unknown_fields=True,
    tag_field="type",
    tag=str.lower,
):
    """Anything that can be written to a tournament."""


class Enter(TournamentItem, frozen=True):
    player: Seat


class Withdraw(TournamentItem, frozen=True):
    player: Seat


class Paid(TournamentItem, frozen=True):
    player: Seat
    paid: bool


class Drawn(TournamentItem, frozen=True, tag="draw"):
    sitting: int
    groups: Annotated[tuple[Group, ...], Meta(min_length=1)]


class Swapped(TournamentItem, frozen=True, tag="swap"):
    """Two players change places. Their groups, known by their first games, get new games."""

    players: Seats
    replaces: tuple[str, ...]
    groups: tuple[Group, ...]


class Decided(TournamentItem, frozen=True, tag="decider"):
    group: Group


class Adjusted(TournamentItem, frozen=True, tag="setup"):
    settings: dict[str, Any]


class Undone(TournamentItem, frozen=True, tag="undo"):
    # Keys of writes.
    writes: tuple[str, ...]


class Redone(TournamentItem, frozen=True, tag="redo"):
    writes: tuple[str, ...]


Entry = Enter | Withdraw | Paid | Drawn | Swapped | Decided | Adjusted | Undone | Redone


class Write(Struct, frozen=True):
    id: str
    stamp: int
    at: int
    entry: Entry

    @property
    def key(self) -> str:
        """What an undo calls it. Scripts on two copies may have used the same id."""
        return f"{self.id}@{self.stamp}"


def groups_in(entry: Entry) -> tuple[Group, ...]:
    if isinstance(entry, Decided):
        return (entry.group,)
    return entry.groups if isinstance(entry, Drawn | Swapped) else ()


def renamed(entry: Entry, rename: Callable[[str], str]) -> Entry:
    """Copy an entry, with everyone in it passed through `rename`."""
    groups = tuple(Group(tuple(map(rename, one.players)), one.games) for one in groups_in(entry))
    match entry:
        case Enter() | Withdraw() | Paid():
            return replace(entry, player=rename(entry.player))
        case Drawn():
            return replace(entry, groups=groups)
        case Swapped():
            return replace(entry, players=tuple(map(rename, entry.players)), groups=groups)
        case Decided():
            return Decided(groups[0])
    return entry
