"""Tournaments from several copies: the writes of them all, in the order of their stamps."""

from collections.abc import Callable, Iterable, Mapping
from typing import Self

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.clock import iso, seconds
from scorekeeper.engine.tournament.entries import Write, renamed
from scorekeeper.engine.tournament.history import History, fold
from scorekeeper.engine.tournament.settings import Settings
from scorekeeper.formats.tournament_file import TableTournament, TournamentWrite


class Opening(Struct, frozen=True):
    stamp: int
    at: int
    seed: int
    settings: Settings
    entrants: tuple[str, ...]


class Tournament(Struct, frozen=True):
    """The body of a tournament, with the ids of the players whom it first named."""

    opening: Opening
    writes: tuple[Write, ...] = ()

    @classmethod
    def of(cls, opening: Opening, writes: Iterable[Write]) -> Self:
        once = {(one.stamp, _encoded(one)): one for one in writes}
        return cls(opening, tuple(once[key] for key in sorted(once)))

    def merged(self, other: Self) -> Self:
        # They differ only if scripts gave one id to two tournaments.
        first = min(self.opening, other.opening, key=lambda one: (one.stamp, _encoded(one)))
        return self.of(first, self.writes + other.writes)

    def stamps(self) -> list[int]:
        return [self.opening.stamp, *(write.stamp for write in self.writes)]

    def players(self) -> set[str]:
        named: set[str] = set()

        def noting(player: str) -> str:
            named.add(player)
            return player

        self.renamed(noting)
        return named

    def renamed(self, rename: Callable[[str], str]) -> Self:
        opening = replace(self.opening, entrants=tuple(map(rename, self.opening.entrants)))
        writes = tuple(replace(one, entry=renamed(one.entry, rename)) for one in self.writes)
        return replace(self, opening=opening, writes=writes)

    def history(self) -> History:
        return fold(self.opening.settings, self.opening.entrants, self.writes)


def tournament_from_file(file: TableTournament, ids: Mapping[str, str], zone: str) -> Tournament:
    file = file.renamed(ids.__getitem__)
    return Tournament.of(
        Opening(file.stamp, seconds(file.started, zone), file.seed, file.settings, file.entrants),
        (Write(one.id, one.stamp, seconds(one.at, zone), one.entry) for one in file.writes),
    )


def tournament_to_file(its_id: str, body: Tournament, names: Mapping[str, str]) -> TableTournament:
    first = body.opening
    writes = [TournamentWrite(one.id, one.stamp, iso(one.at), one.entry) for one in body.writes]
    return TableTournament(
        its_id, first.seed, first.stamp, iso(first.at), first.settings, first.entrants, writes
    ).renamed(names.__getitem__)


def _encoded(value: Struct) -> bytes:
    return msgspec.json.encode(value, order="deterministic")
