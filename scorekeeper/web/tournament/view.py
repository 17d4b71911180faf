"""A tournament as its pages show it: with names, colours and each card table's progress."""

from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate, groupby
from typing import NamedTuple

from scorekeeper.engine.tournament.entries import Drawn, Group, groups_in
from scorekeeper.engine.tournament.history import Stage
from scorekeeper.engine.tournament.standings import Standing, card_tables_of, suggested_prizes
from scorekeeper.formats.names import alphabetical
from scorekeeper.store.tournaments import StoredTournament
from scorekeeper.web.shared.context import money
from scorekeeper.wording.phrases import _, ngettext, ordinal
from scorekeeper.wording.tournaments import points_text, stage_text

_FINALISTS = 4


class Entrant(NamedTuple):
    id: str
    name: str
    colour: int
    withdrawn: bool


class GameAtTable(NamedTuple):
    id: str
    number: int
    rounds: int
    finished: bool
    # By player, once it is over.
    places: dict[str, int]


class CardTable(NamedTuple):
    number: int
    players: list[Entrant]
    # Those that are not thrown away.
    games: list[GameAtTable]
    first_game: str
    begun: bool

    @property
    def current(self) -> GameAtTable | None:
        return next((game for game in self.games if not game.finished), None)

    @property
    def progress(self) -> str:
        if self.current is None:
            return _("Finished") if self.games else _("Thrown away")
        if len(self.games) > 1:
            return _("Game {number} of {count}", number=self.current.number, count=len(self.games))
        return _("Round {number}", number=self.current.rounds + 1)


class StageView(NamedTuple):
    # Among all the stages, from 1.
    number: int
    sitting: int
    tables: list[CardTable]

    @property
    def playing(self) -> list[CardTable]:
        return [table for table in self.tables if table.current]

    @property
    def by_name(self) -> list[tuple[Entrant, int]]:
        seats = ((one, table.number) for table in self.tables for one in table.players)
        return sorted(seats, key=lambda seat: alphabetical(seat[0].name))


class Finisher(NamedTuple):
    name: str
    colour: int
    place: int
    note: str


class TournamentView:
    def __init__(self, stored: StoredTournament) -> None:
        self.stored, self.settings, self.history = stored, stored.settings, stored.history

    def entrant(self, player: str) -> Entrant:
        withdrawn = not self.stored.entrants.get(player, True)
        return Entrant(player, self.stored.names[player], self.stored.colours[player], withdrawn)

    @property
    def held_at(self) -> int:
        """When it was first drawn, which may be long after its entrants were listed."""
        draws = (one.at for one in self.history.applied if isinstance(one.entry, Drawn))
        return next(draws, self.stored.body.opening.at)

    def stage(self, number: int) -> StageView:
        stage: Stage = self.history.stages[number - 1]
        tables = [self._card_table(*numbered) for numbered in enumerate(stage.groups, 1)]
        return StageView(number, stage.sitting, tables)

    @cached_property
    def latest(self) -> StageView | None:
        return self.stage(len(self.history.stages)) if self.history.stages else None

    @cached_property
    def latest_sitting(self) -> StageView | None:
        numbers = [number for number, one in enumerate(self.history.stages, 1) if one.sitting]
        return self.stage(numbers[-1]) if numbers else None

    @property
    def status(self) -> str:
        drawn, every = len(self.history.sittings), self.settings.sittings
        if self.stored.finished:
            return _("Finished")
        if self.latest is None:
            entered = len(self.stored.entrants)
            return ngettext("{count} entrant", "{count} entrants", entered)
        if not self.stored.unfinished:
            return _("After sitting {number} of {count}", number=drawn, count=every)
        if self.latest.sitting:
            return _("Sitting {number} of {count}", number=drawn, count=every)
        return stage_text(0)

    @cached_property
    def rows(self) -> list[tuple[Entrant, Standing]]:
        """The standings, with equals in alphabetical order."""
        rows = ((self.entrant(row.player), row) for row in self.stored.standings.rows)
        return sorted(rows, key=lambda one: (one[1].rank, alphabetical(one[0].name)))

    @property
    def alphabetically(self) -> list[tuple[Entrant, Standing]]:
        return sorted(self.rows, key=lambda one: alphabetical(one[0].name))

    @cached_property
    def has_points(self) -> bool:
        return any(points is not None for _, row in self.rows for points in row.by_sitting)

    @property
    def finishers(self) -> list[Finisher]:
        """Those for the podium, unless ties make them too many."""
        best = [(one, row) for one, row in self.rows if row.rank <= 3]
        return [
            Finisher(
                one.name,
                one.colour,
                row.rank,
                money(row.prize)
                if row.prize
                else _("{points} pts", points=points_text(row.points)),
            )
            for one, row in best
            if len(best) <= 6
        ]

    @property
    def winners(self) -> list[str]:
        return [one.name for one, row in self.rows if row.rank == 1]

    @property
    def waiting(self) -> list[Entrant]:
        """The latecomers who have no seat in the sitting that is on."""
        if not (self.latest and self.latest.sitting and self.latest.playing):
            return []
        seated = {one.id for table in self.latest.tables for one in table.players}
        return [self.entrant(player) for player in self.stored.present if player not in seated]

    @property
    def ties(self) -> list[tuple[int, list[str]]]:
        """Each rank that is shared by no more than can play it off, with their names."""
        seats = self.settings.game_rules.most_seats
        return [(rank, names) for rank, names in self._by_rank() if 2 <= len(names) <= seats]

    @property
    def tie_to_settle(self) -> tuple[int, list[str]] | None:
        """The best tie that decides the winner or a prize."""
        return next((tie for tie in self.ties if tie[0] <= max(len(self.settings.prizes), 1)), None)

    @property
    def at_stake(self) -> str:
        """What the decider that is on is played for. Empty if none is, or it will not count."""
        stage, standings = self.latest, self.stored.standings
        if not stage or stage.sitting or not stage.playing or not standings.deciders[-1]:
            return ""
        ranks = [standings.ranks[one.id] for one in stage.tables[0].players]
        if min(ranks) == 1 < max(ranks):
            return _("A final for the top {count}", count=len(ranks))
        return _("Play-off for {place} place", place=ordinal(min(ranks)))

    @property
    def finals(self) -> list[list[str]]:
        """Each run of ranks from the top that could play a final, the nearest to four first."""
        runs = list(accumulate(names for _, names in list(self._by_rank())[:12]))[1:]
        playable = (run for run in runs if len(run) <= self.settings.game_rules.most_seats)
        return sorted(playable, key=lambda run: abs(len(run) - _FINALISTS))

    @property
    def deciders_settled(self) -> Iterator[list[str]]:
        unfinished = self.stored.unfinished
        return (n for game, n, counts in self._deciders() if counts and game not in unfinished)

    @property
    def deciders_not_counting(self) -> Iterator[list[str]]:
        return (names for _game, names, counts in self._deciders() if not counts)

    def _deciders(self) -> Iterator[tuple[str, list[str], bool]]:
        """Each decider's game, its players' names, and whether it counts."""
        stored = self.stored
        for group, counts in zip(self.history.deciders, stored.standings.deciders, strict=True):
            yield group.games[0], [stored.names[one] for one in stored.seated_in(group)], counts

    @property
    def seated_twice(self) -> Iterator[tuple[int, str, list[int]]]:
        """Each sitting's number, a player who is at several of its card tables, and those."""
        for number, groups in enumerate(self.history.sittings, 1):
            for player, tables in card_tables_of(groups, self.stored.places).items():
                if len(tables) > 1:
                    yield number, self.stored.names[player], tables

    @property
    def undo_drops_play(self) -> bool:
        """Whether an undo would throw away a game that has begun."""
        groups = (group for one in self.history.applied[-1:] for group in groups_in(one.entry))
        return any(map(self.stored.has_begun, groups))

    @property
    def fees_paid(self) -> int:
        return self.settings.fee * sum(row.paid for _, row in self.rows)

    @property
    def left_over(self) -> int:
        """What the club keeps. The odd cents of shared prizes count only at the end."""
        standings, prizes = self.stored.standings, self.settings.prizes[: len(self.rows)]
        return standings.left_over if self.stored.finished else standings.pool - sum(prizes)

    @property
    def suggested_prizes(self) -> tuple[int, ...]:
        return suggested_prizes(self.stored.standings.pool, len(self.rows))

    def _by_rank(self) -> Iterator[tuple[int, list[str]]]:
        for rank, rows in groupby(self.rows, lambda one: one[1].rank):
            yield rank, [one.name for one, _ in rows]

    def _card_table(self, number: int, group: Group) -> CardTable:
        stored = self.stored
        games = [
            GameAtTable(
                game,
                place,
                stored.games[game].summary.rounds,
                all(stored.places[game].values()),
                dict(stored.places[game]),
            )
            for place, game in enumerate((one for one in group.games if one in stored.games), 1)
        ]
        players = list(map(self.entrant, stored.seated_in(group)))
        return CardTable(number, players, games, group.games[0], stored.has_begun(group))
