"""Points, ranks and prizes, from a tournament's history and the places in its games."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache

from msgspec import Struct

from scorekeeper.engine.tournament.entries import Group
from scorekeeper.engine.tournament.history import History

# For each game that is not thrown away, each seat's place: 0 until the game is over.
Places = Mapping[str, Mapping[str, int]]
# How a pool is usually split, in percent, by the fewest entrants for it.
_SPLITS = {8: (50, 30, 20), 4: (60, 40), 0: (100,)}


class Standing(Struct):
    player: str
    # None for a sitting of which they have finished no game.
    by_sitting: list[Fraction | None]
    paid: bool
    withdrawn: bool
    points: Fraction = Fraction()
    rank: int = 0
    prize: int = 0


class Standings(Struct):
    # Best first, and equals in the order in which they entered.
    rows: list[Standing]
    # Whether each decider counts.
    deciders: list[bool]
    pool: int

    @property
    def left_over(self) -> int:
        return self.pool - sum(row.prize for row in self.rows)

    @property
    def ranks(self) -> dict[str, int]:
        return {row.player: row.rank for row in self.rows}


def standings_of(history: History, places: Places) -> Standings:
    settings, sittings = history.settings, history.sittings
    rows = {
        player: Standing(player, [None] * len(sittings), player in history.paid, not present)
        for player, present in entrants_of(history, places).items()
    }
    for number, groups in enumerate(sittings):
        tables = card_tables_of(groups, places)
        games = ((table, game) for table, group in enumerate(groups, 1) for game in group.games)
        for table, game in games:
            for player, points in points_for(places.get(game, {}), settings.points).items():
                if table == tables[player][0]:
                    row = rows[player]
                    row.by_sitting[number] = points + (row.by_sitting[number] or 0)
                    row.points += points
    ranks: dict[str, int] = {}
    first_with: dict[Fraction, int] = {}
    for rank, row in enumerate(sorted(rows.values(), key=lambda r: r.points, reverse=True), 1):
        ranks[row.player] = first_with.setdefault(row.points, rank)
    deciders = [_decide(ranks, group, places) for group in history.deciders]
    sharing = Counter(ranks.values())
    for player, row in rows.items():
        row.rank, tied = ranks[player], sharing[ranks[player]]
        row.prize = sum(settings.prizes[row.rank - 1 : row.rank - 1 + tied]) // tied
    return Standings(
        sorted(rows.values(), key=lambda r: r.rank), deciders, settings.fee * len(rows)
    )


def entrants_of(history: History, places: Places) -> dict[str, bool]:
    """List the entrants, and whether each is still there. To join a game is to enter."""
    groups = (group for sitting in history.sittings for group in sitting)
    seated = dict.fromkeys(player for group in groups for player in seated_in(group, places))
    entered = {one: here for one, here in history.present.items() if here or one in seated}
    return entered | {one: True for one in seated if one not in entered}


def seated_in(group: Group, places: Places) -> list[str]:
    """List a group's players as its games have them, since someone may have joined one."""
    in_games = [player for game in group.games for player in places.get(game, ())]
    return list(dict.fromkeys(in_games or group.players))


def card_tables_of(sitting: Sequence[Group], places: Places) -> dict[str, list[int]]:
    """List the card tables at which each player sits. Only the first gives them points.

    There are several only if copies that had not met have each seated a latecomer.
    """
    found: dict[str, list[int]] = {}
    for number, group in enumerate(sitting, 1):
        for player in seated_in(group, places):
            found.setdefault(player, []).append(number)
    return found


def is_unfinished(game: str, places: Places) -> bool:
    return game in places and not any(places[game].values())


def points_for(places: Mapping[str, int], points: tuple[int, ...]) -> dict[str, Fraction]:
    """Give each seat of a finished game its points. Those who tie share what their places cover."""
    if not any(places.values()):
        return {}
    sharing = Counter(places.values())
    return {one: _share(points, len(places), at, sharing[at]) for one, at in places.items()}


def is_a_run(ranks: Mapping[str, int], players: Collection[str]) -> bool:
    """Whether these players are all of one or more neighbouring ranks."""
    if len(players) < 2 or not all(player in ranks for player in players):
        return False
    theirs = [ranks[player] for player in players]
    best, worst = min(theirs), max(theirs)
    return {one for one, rank in ranks.items() if best <= rank <= worst} == set(players)


def suggested_prizes(pool: int, entrants: int) -> tuple[int, ...]:
    """Split a pool into round prizes, such as 50, 30 and 20 out of 115."""
    split = next(split for fewest, split in _SPLITS.items() if entrants >= fewest)
    step = 10 ** max(len(str(pool)) - 1, 0)
    return tuple(prize for share in split if (prize := pool // step * step * share // 100))


@lru_cache(maxsize=1024)
def _share(points: tuple[int, ...], seats: int, place: int, tied: int) -> Fraction:
    total = Fraction()
    for seat in range(place - 1, place - 1 + tied):
        whole, part = divmod(Fraction(seat * (len(points) - 1), max(seats - 1, 1)), 1)
        total += points[whole] + (part and part * (points[whole + 1] - points[whole]))
    return total / tied


def _decide(ranks: dict[str, int], group: Group, places: Places) -> bool:
    """Put a decider's players in its order of places, if it counts. Returns whether it does."""
    placed = places.get(group.games[0], {})
    if not is_a_run(ranks, placed):
        return False
    if any(placed.values()):
        best = min(ranks[player] for player in placed)
        ranks |= {player: best + place - 1 for player, place in placed.items()}
    return True
