"""Turns what an organiser asks for, by name, into the entry that a tournament's log stores."""

from collections.abc import Sequence
from itertools import count

from msgspec import Struct

from scorekeeper.copies.merge import PLAYER, id_from
from scorekeeper.engine.game.changes import Redo, Undo
from scorekeeper.engine.game.state import Setup
from scorekeeper.engine.tournament import draws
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
)
from scorekeeper.engine.tournament.history import adjusted
from scorekeeper.engine.tournament.settings import MOST_ENTRANTS
from scorekeeper.engine.tournament.standings import is_a_run
from scorekeeper.formats.tournaments import Decider, Draw, Swap, changed_settings
from scorekeeper.refusal import Refusal, blaming_field
from scorekeeper.store import whole_tables
from scorekeeper.store.roster import Roster
from scorekeeper.store.tournaments import StoredTournament


class Resolver:
    """Works out one entry, or refuses it. `new_games` then has the set-ups of its games, by id."""

    def __init__(self, table_id: int, stored: StoredTournament) -> None:
        self.stored, self.history, self.settings = stored, stored.history, stored.settings
        self.roster, self.rules = Roster(table_id), stored.settings.game_rules
        self.new_games: dict[str, Setup] = {}

    def entry_for(self, asked: Struct) -> Entry:
        match asked:
            case Enter():
                with blaming_field("player"):
                    return self._enter(asked.player)
            case Withdraw():
                return Withdraw(self._still_there(asked.player))
            case Paid():
                return Paid(self.entrant(asked.player), asked.paid)
            case Draw():
                return self._draw(asked.groups)
            case Swap():
                return self._swap(self._each_once(asked.players))
            case Decider():
                return self._decider(self._each_once(asked.players))
            case Undo():
                if not self.history.to_undo:
                    raise Refusal("nothing_to_undo")
                return Undone(self.history.to_undo)
            case Redo():
                if not self.history.to_redo:
                    raise Refusal("nothing_to_redo")
                return Redone(self.history.to_redo)
        change = Adjusted(changed_settings(self.settings, asked))
        adjusted(self.settings, change, len(self.history.sittings))
        return change

    def entrant(self, name: str) -> str:
        person = self.roster.find(name)
        if person is None or person.public_id not in self.stored.entrants:
            raise Refusal("not_an_entrant", given=name)
        return person.public_id

    def _still_there(self, name: str) -> str:
        if not self.stored.entrants[player := self.entrant(name)]:
            raise Refusal("has_withdrawn", player=self.stored.names[player])
        return player

    def _each_once(self, names: Sequence[str]) -> list[str]:
        players: list[str] = []
        for player in map(self.entrant, names):
            if player in players:
                raise Refusal("seated_twice", player=self.stored.names[player])
            players.append(player)
        return players

    def _enter(self, name: str) -> Enter:
        (person,) = self.roster.admit_all([self.roster.spell(name)])
        whole_tables.derive(self.roster.table_id, PLAYER)
        entrants = self.stored.entrants
        if entrants.get(person.public_id):
            raise Refusal("entered_already", player=person.name)
        if (entered := len({*entrants, person.public_id})) > MOST_ENTRANTS:
            raise Refusal("entrant_count", most=MOST_ENTRANTS, count=entered)
        return Enter(person.public_id)

    def _check_none_unfinished(self) -> None:
        if self.stored.unfinished:
            raise Refusal("games_unfinished", count=len(self.stored.unfinished))

    def _draw(self, by_hand: Sequence[Sequence[str]] | None) -> Drawn:
        if self.stored.all_drawn:
            raise Refusal("all_sittings_drawn")
        self._check_none_unfinished()
        if len(self.stored.present) < 2:
            raise Refusal("too_few_to_draw")
        seats = self._drawn_seats() if by_hand is None else self._given_seats(by_hand)
        sitting = len(self.history.sittings) + 1
        return Drawn(sitting, tuple(self._group(sitting, players) for players in seats))

    def _drawn_seats(self) -> list[list[str]]:
        stored, settings, seed = self.stored, self.settings, self.stored.body.opening.seed
        past = [[stored.seated_in(group) for group in one] for one in self.history.sittings]
        if settings.draw == "lots" or not past:
            by_lot = settings.sittings if settings.draw == "lots" else 1
            return draws.by_lots(stored.present, settings.size, by_lot, past, seed)
        ranks = stored.standings.ranks
        present = {player: ranks[player] for player in stored.present}
        return draws.by_standing(present, settings.size, seed + len(past))

    def _given_seats(self, groups: Sequence[Sequence[str]]) -> list[list[str]]:
        seated = self._each_once([name for group in groups for name in group])
        if left_out := [self.stored.names[p] for p in self.stored.present if p not in seated]:
            raise Refusal("entrants_unseated", players=left_out)
        return [list(map(self._still_there, group)) for group in groups]

    def _swap(self, players: list[str]) -> Swapped:
        latest = [group for sitting in self.history.sittings[-1:] for group in sitting]
        groups = [one for one in latest if {*players} & {*self.stored.seated_in(one)}]
        seated = {player for group in groups for player in self.stored.seated_in(group)}
        if len(players) != 2 or not seated.issuperset(players):
            raise Refusal("swap_needs_two", field="players")
        if any(map(self.stored.has_begun, groups)):
            raise Refusal("swap_too_late", field="players")
        other, sitting = dict(zip(players, players[::-1], strict=True)), len(self.history.sittings)
        after = (
            self._group(sitting, [other.get(p, p) for p in self.stored.seated_in(one)], like=one)
            for one in groups
        )
        return Swapped(tuple(players), tuple(one.games[0] for one in groups), tuple(after))

    def _decider(self, players: list[str]) -> Decided:
        self._check_none_unfinished()
        ranks = self.stored.standings.ranks
        if not is_a_run(ranks, players):
            raise Refusal("decider_not_a_run", field="players")
        return Decided(self._group(0, players))

    def _group(self, sitting: int, players: Sequence[str], like: Group | None = None) -> Group:
        """Make a group's games. Their ids follow from it, so two copies make the same ones."""
        game, rules, games = self.settings.game, self.rules, self.settings.games if sitting else 1
        if like:
            # Settings that were changed since the draw are for later draws.
            games, known = len(like.games), self.stored.games
            first = next((known[one] for one in like.games if one in known), None)
            game, rules = (first.preset, first.summary.rules) if first else (game, rules)
        if not 2 <= len(players) <= rules.most_seats:
            raise Refusal("group_size", field="players", most=rules.most_seats, count=len(players))
        ids = []
        for number in range(games):
            setup = Setup(game, rules, tuple(players), players[number % len(players)])
            # The games of a draw that was undone stay thrown away.
            tries = (id_from(self.stored.id, sitting, number, setup, again) for again in count())
            ids.append(next(one for one in tries if one not in self.history.games_made))
            self.new_games[ids[-1]] = setup
        return Group(tuple(players), tuple(ids))
