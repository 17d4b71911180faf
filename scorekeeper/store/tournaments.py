"""Reading tournaments: one as it stands, a table's list, and where a game belongs in one."""

from functools import cached_property, partial
from typing import Any, NamedTuple

from msgspec.structs import replace
from sqlalchemy import Row, bindparam, false, func, select

from scorekeeper.clock import NIGHT_GAP, now
from scorekeeper.copies.players import final_player
from scorekeeper.engine.tournament.entries import Entry, Group, Paid, Withdraw
from scorekeeper.engine.tournament.history import History
from scorekeeper.engine.tournament.standings import (
    Standings,
    entrants_of,
    is_unfinished,
    seated_in,
    standings_of,
)
from scorekeeper.refusal import Missing
from scorekeeper.store.database.connection import run
from scorekeeper.store.database.transactions import read_steadily
from scorekeeper.store.games.summaries import Summary, read_summary
from scorekeeper.store.models import Game, Tournament, TournamentGame
from scorekeeper.store.parts.players import StoredPlayers
from scorekeeper.store.parts.tournaments import read_body

_Made = TournamentGame
_ITS_GAME = (Game.table_id == _Made.table_id) & (Game.public_id == _Made.game)
_COUNTING = select(Game.public_id).select_from(_Made).join(Game, _ITS_GAME)
_COUNTING = _COUNTING.where(_Made.tournament_id == bindparam("pk"), Game.discarded == false())
_SUMMARIES = _COUNTING.add_columns(Game.preset, Game.summary, Game.played_until)
# Built once, since every board asks.
_PLACE = (
    select(
        Tournament.public_id,
        Tournament.name,
        _Made.sitting,
        _Made.card_table,
        _Made.number,
        _Made.dropped,
    )
    .join(_Made)
    .where(_Made.table_id == bindparam("table"), _Made.game == bindparam("game"))
    .order_by(_Made.dropped.desc())
)
_LATEST = (
    select(Tournament.public_id, Tournament.name, Tournament.written_at)
    .where(Tournament.table_id == bindparam("table"))
    .order_by(Tournament.written_at.desc(), Tournament.id.desc())
)


class Place(NamedTuple):
    """Where a game belongs in a tournament. The numbers are 0 for a game that it has dropped."""

    tournament_id: str
    name: str
    # 0 for a decider.
    sitting: int
    card_table: int
    number: int
    dropped: bool


class Played(NamedTuple):
    preset: str
    summary: Summary


class TournamentListing(NamedTuple):
    id: str
    name: str
    written_at: int


class StoredTournament:
    """A tournament as it stands, with players' public ids, after any merges of players."""

    def __init__(self, row: Row[*tuple[Any, ...]]) -> None:
        self.pk: int = row.id
        self.id: str = row.public_id
        self.body = read_body(row.body)
        players = StoredPlayers(row.table_id)
        self.names: dict[str, str] = {one: theirs.name for one, theirs in players.rows.items()}
        self.colours: dict[str, int] = {one: theirs.colour for one, theirs in players.rows.items()}
        self._final = partial(final_player, players.merges)
        self.history = self.body.renamed(self._final).history()
        if players.merges:
            # Whoever was entered twice is still there, or has paid, if that is so of either name.
            here = {self._final(one) for one, present in self._unmerged.present.items() if present}
            self.history.present = {one: one in here for one in self.history.present}
            self.history.paid = set(map(self._final, self._unmerged.paid))
        self.settings = self.history.settings
        games = run(_SUMMARIES, {"pk": self.pk}).all()
        # Those that are not thrown away.
        self.games = {one[0]: Played(one.preset, read_summary(one.summary)) for one in games}
        self.places = {
            game: {players.public_id[seat.player_id]: seat.place for seat in played.summary.seats}
            for game, played in self.games.items()
        }
        self.active_at: int = max([row.written_at, *(one.played_until for one in games)])

    @cached_property
    def _unmerged(self) -> History:
        return self.body.history()

    def under_each_name(self, entry: Entry) -> list[Entry]:
        """Repeat a withdrawal, or a fee's untick, for each merged player that it must reach."""
        if isinstance(entry, Withdraw):
            marked = {one for one, present in self._unmerged.present.items() if present}
        elif isinstance(entry, Paid) and not entry.paid:
            marked = self._unmerged.paid
        else:
            return [entry]
        theirs = sorted(one for one in marked if self._final(one) == entry.player)
        return [replace(entry, player=one) for one in theirs or [entry.player]]

    @property
    def version(self) -> int:
        return len(self.body.writes)

    @cached_property
    def entrants(self) -> dict[str, bool]:
        """Each entrant, and whether they are still there."""
        return entrants_of(self.history, self.places)

    @property
    def present(self) -> list[str]:
        return [player for player, here in self.entrants.items() if here]

    @cached_property
    def standings(self) -> Standings:
        return standings_of(self.history, self.places)

    @cached_property
    def unfinished(self) -> list[str]:
        return [game for game in self.history.games if is_unfinished(game, self.places)]

    @property
    def all_drawn(self) -> bool:
        return len(self.history.sittings) >= self.settings.sittings

    @property
    def finished(self) -> bool:
        return self.all_drawn and not self.unfinished

    def seated_in(self, group: Group) -> list[str]:
        return seated_in(group, self.places)

    def seated_elsewhere(self, game_id: str) -> set[str]:
        """Find who sits at the other card tables of this game's sitting."""
        for groups in self.history.sittings:
            if len(others := [one for one in groups if game_id not in one.games]) < len(groups):
                return {player for group in others for player in self.seated_in(group)}
        return set()

    def has_begun(self, group: Group) -> bool:
        games = (game for game in group.games if game in self.places)
        return any(self.games[game].summary.rounds or game not in self.unfinished for game in games)


def find_tournament(table_id: int, tournament_id: str) -> StoredTournament | None:
    theirs = (Tournament.table_id == table_id, Tournament.public_id == tournament_id)
    row = run(select(Tournament).where(*theirs)).first()
    return StoredTournament(row) if row else None


def load_tournament(table_id: int, tournament_id: str) -> StoredTournament:
    """Read a tournament outside a write, with games that agree with its log."""
    if found := read_steadily(table_id, partial(find_tournament, table_id, tournament_id)):
        return found
    raise Missing("no_tournament")


def tournament_at(table_id: int, place: Place) -> StoredTournament:
    """Read the tournament that a game belongs in."""
    if found := find_tournament(table_id, place.tournament_id):
        return found
    raise Missing("no_tournament")


def shared_sitting(table_id: int, players: set[str]) -> tuple[str, int] | None:
    """Find a tournament's name, and the number of a sitting in it that seats all these players."""
    for row in run(select(Tournament).where(Tournament.table_id == table_id)).all():
        stored = StoredTournament(row)
        for number, groups in enumerate(stored.history.sittings, 1):
            if players <= {player for group in groups for player in stored.seated_in(group)}:
                return stored.settings.name, number
    return None


def latest_tournaments(table_id: int) -> list[TournamentListing]:
    """List a table's tournaments, from the one that was written to last."""
    return [TournamentListing(*row) for row in run(_LATEST, {"table": table_id})]


def count_tournaments(table_id: int) -> int:
    return int(run(select(func.count()).where(Tournament.table_id == table_id)).scalar_one())


def tournament_id_of(pk: int) -> str:
    found: str = run(select(Tournament.public_id).where(Tournament.id == pk)).scalar_one()
    return found


def place_of(table_id: int, game_id: str) -> Place | None:
    row = run(_PLACE, {"table": table_id, "game": game_id}).first()
    return Place(*row) if row else None


def current_game(tournament_pk: int, card_table: int) -> str | None:
    """Find a card table's first unfinished game in the latest stage, or else tonight's last one."""
    latest = select(func.max(_Made.stage)).where(_Made.tournament_id == bindparam("pk"))
    theirs = _COUNTING.add_columns(Game.finished, Game.written_at).order_by(_Made.number)
    theirs = theirs.where(
        _Made.card_table == card_table, _Made.stage == latest.correlate(None).scalar_subquery()
    )
    games = run(theirs, {"pk": tournament_pk}).all()
    tonight = [game for game in games[-1:] if now() - game.written_at <= NIGHT_GAP]
    found = [game for game in games if not game.finished] or tonight
    return found[0].public_id if found else None
