"""Everything that can be written to a game: an entry, or a change to what was written before."""

from typing import Annotated, Any, TypeVar, cast

from msgspec import Meta, Struct
from msgspec.structs import replace

from scorekeeper.engine.game.entries import Entry, LogItem, Reseat, reseated_entry
from scorekeeper.engine.scoring.scores import Seat, Seats

_Index = Annotated[int, Meta(extra={"holds": "index"})]
# Where to cut the amended log off, when the keeper gives up the entries that no longer fit.
_DropFrom = Annotated[int, Meta(ge=1, extra={"holds": "index"})]
# For what was put down to the wrong person: their seat, and that of who it really was.
_Really = Annotated[dict[str, str], Meta(extra={"holds": "handovers"})]


class Undo(LogItem, frozen=True):
    pass


class Redo(LogItem, frozen=True):
    pass


class Away(LogItem, frozen=True):
    """Who sits out from now on. It is no entry: each round still says who was away for it."""

    players: Seats = ()


class Absence(Struct, frozen=True, forbid_unknown_fields=True):
    """Who is to have sat out a later round, counted in the log as amended."""

    index: _Index
    players: Seats


class Correct(LogItem, frozen=True):
    index: _Index
    entry: Entry | None
    really: _Really | None = None
    drop_from: _DropFrom | None = None
    sit_out: tuple[Absence, ...] = ()


class Insert(LogItem, frozen=True):
    index: _Index
    entry: Entry
    drop_from: _DropFrom | None = None
    sit_out: tuple[Absence, ...] = ()


class Resetup(LogItem, frozen=True, tag="setup"):
    rules: dict[str, Any] | None = None
    cash: bool | None = None
    dealer: Seat | None = None
    players: Seats | None = None
    really: _Really | None = None
    drop_from: _DropFrom | None = None
    sit_out: tuple[Absence, ...] = ()


Amendment = Correct | Insert | Resetup
Change = Entry | Undo | Redo | Away | Amendment
C = TypeVar("C", bound=Change)


def reseated(change: C, reseat: Reseat) -> C:
    """Copy a change, with everyone in it passed through `reseat`."""
    if isinstance(change, Entry):
        return cast(C, reseated_entry(change, reseat))
    changed: dict[str, Any] = {}
    if isinstance(change, Correct | Resetup) and change.really:
        changed["really"] = {reseat(wrong): reseat(right) for wrong, right in change.really.items()}
    if isinstance(change, Correct | Insert) and change.entry is not None:
        changed["entry"] = reseated_entry(change.entry, reseat)
    if isinstance(change, Amendment):
        changed["sit_out"] = tuple(
            Absence(one.index, tuple(map(reseat, one.players))) for one in change.sit_out
        )
    if isinstance(change, Resetup | Away) and change.players is not None:
        changed["players"] = tuple(map(reseat, change.players))
    if isinstance(change, Resetup) and change.dealer is not None:
        changed["dealer"] = reseat(change.dealer)
    return replace(change, **changed)
