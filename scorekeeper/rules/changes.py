"""Everything that can be written to a game: an entry, or a change to what was written before."""

from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace

from scorekeeper.refusal import Refusal
from scorekeeper.rules.entries import (
    ENTRY_TYPES,
    Entry,
    Noted,
    Spell,
    by_type,
    read_entry,
    read_typed,
    respelled,
)
from scorekeeper.rules.names import clean_names
from scorekeeper.rules.shapes import MaybeName, an_object

_Index = Annotated[int, Meta(description="a whole number, counting the log from 1")]
# Where to cut the amended log off, when the keeper gives up the entries that no longer fit.
_DropFrom = Annotated[
    Annotated[int, Meta(ge=1)] | None, Meta(description="a whole number, counting the log from 1")
]


# For a seat that was given to the wrong person: the name in the log, and who it really was.
_Really = Annotated[
    dict[str, str] | None, Meta(description='an object of names, like {"Bob": "Rob"}')
]


class Undo(Noted, frozen=True):
    pass


class Redo(Noted, frozen=True):
    pass


class Correct(Noted, frozen=True):
    index: _Index
    entry: Entry | None
    really: _Really = None
    drop_from: _DropFrom = None


class Insert(Noted, frozen=True):
    index: _Index
    entry: Entry
    drop_from: _DropFrom = None


class Resetup(Noted, frozen=True, tag="setup"):
    rules: Annotated[dict[str, Any] | None, Meta(description="an object")] = None
    cash: Annotated[bool | None, Meta(description="true or false")] = None
    dealer: MaybeName = None
    players: Annotated[tuple[str, ...] | None, Meta(description="a list of names")] = None
    really: _Really = None
    drop_from: _DropFrom = None


Amendment = Correct | Insert | Resetup
Change = Entry | Undo | Redo | Amendment
_CHANGE_TYPES: dict[str, type[Change]] = by_type(Change)


def read_change(data: object) -> Change:
    fields = an_object(data, "an entry")
    kind = fields.get("type")
    if isinstance(kind, str) and kind in ENTRY_TYPES:
        return read_entry(fields)
    if kind in ("correct", "insert") and fields.get("entry") is not None:
        fields = fields | {"entry": read_entry(fields["entry"])}
    elif kind == "insert":
        raise Refusal("The insert entry needs “entry”.")
    change: Change = read_typed(fields, _CHANGE_TYPES)
    if isinstance(change, Resetup) and change.players is not None:
        return replace(change, players=clean_names(change.players))
    return change


def respelled_change(change: Change, spell: Spell) -> Change:
    if isinstance(change, Entry):
        return respelled(change, spell)
    if isinstance(change, Correct | Resetup) and change.really:
        really = {spell(wrong): spell(right) for wrong, right in change.really.items()}
        change = replace(change, really=really)
    if isinstance(change, Correct | Insert) and change.entry is not None:
        return replace(change, entry=respelled(change.entry, spell))
    if isinstance(change, Resetup):
        return replace(
            change,
            players=None if change.players is None else tuple(map(spell, change.players)),
            dealer=None if change.dealer is None else spell(change.dealer),
        )
    return change
