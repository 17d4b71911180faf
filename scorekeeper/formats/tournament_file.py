"""A tournament in a table's file: how it was opened, and every write to it."""

from collections.abc import Callable
from typing import Annotated, Any, Self, get_args

from msgspec import Meta, Struct
from msgspec.structs import replace

from scorekeeper.engine.tournament.entries import Adjusted, Entry, renamed
from scorekeeper.engine.tournament.history import MOST_WRITES
from scorekeeper.engine.tournament.settings import Settings
from scorekeeper.formats.checking import Id, Moment, Names, an_object, conform, read_later_as
from scorekeeper.formats.entries import read_by_type
from scorekeeper.formats.game_file import read_moment
from scorekeeper.formats.items import check_unique, read_each
from scorekeeper.formats.names import clean_name
from scorekeeper.formats.sync_info import LAST_STAMP
from scorekeeper.formats.tournaments import clean_entrants, cleaned
from scorekeeper.refusal import Refusal

MOST_TOURNAMENTS = 1000
_Whole = Annotated[int, Meta(ge=0, le=LAST_STAMP)]
_ENTRY_TYPES = {shape.__struct_config__.tag: shape for shape in get_args(Entry)}


class TournamentWrite(Struct, forbid_unknown_fields=True):
    id: Id
    stamp: _Whole
    at: Moment
    entry: Annotated[Any, read_later_as(Entry)]


class TableTournament(Struct, forbid_unknown_fields=True):
    id: Id
    seed: _Whole
    stamp: _Whole
    started: Moment
    # As they were at first.
    settings: Settings
    entrants: Names
    writes: Annotated[list[Any], read_later_as(list[TournamentWrite])] = []

    def renamed(self, rename: Callable[[str], str]) -> Self:
        writes = [replace(one, entry=renamed(one.entry, rename)) for one in self.writes]
        return replace(self, entrants=tuple(map(rename, self.entrants)), writes=writes)


def read_tournaments(written: list[Any], spell: Callable[[str], str]) -> list[TableTournament]:
    """Read a file's tournaments. `spell` gives the table's spelling of a name, or refuses it."""
    if len(written) > MOST_TOURNAMENTS:
        raise Refusal("too_many_tournaments", most=MOST_TOURNAMENTS)
    read = read_each("tournament", written, lambda one: _read_tournament(one).renamed(spell))
    check_unique("tournament", [one.id for one in read])
    return read


def _read_tournament(data: object) -> TableTournament:
    read = conform(data, TableTournament)
    if len(read.writes) > MOST_WRITES:
        raise Refusal("tournament_full", most=MOST_WRITES)
    read_moment(read.started, "started")
    read.settings, read.entrants = cleaned(read.settings), clean_entrants(read.entrants)
    read.writes = read_each("change", read.writes, _read_write)
    return read


def _read_write(data: object) -> TournamentWrite:
    write = conform(data, TournamentWrite)
    read_moment(write.at, "at")
    entry = write.entry = read_by_type(an_object(write.entry), _ENTRY_TYPES)
    if isinstance(entry, Adjusted) and "name" in entry.settings:
        entry.settings["name"] = clean_name(str(entry.settings["name"]))
    return write
