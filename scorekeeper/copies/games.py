"""A game's versions: how those of two copies are merged, and which of them counts."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple, Self

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.clock import iso, seconds
from scorekeeper.copies.facts import Fact, Facts
from scorekeeper.copies.merge import Item, id_from
from scorekeeper.engine.game.changes import Change, reseated
from scorekeeper.engine.game.entries import ROUND_LISTS, Join, Reseat, Result, Round
from scorekeeper.engine.game.history import fold
from scorekeeper.engine.game.state import Setup
from scorekeeper.formats.game_file import FIRST_YEAR

MOST_VERSIONS = 50
# Of the dates that a file can have.
_EARLIEST, _LATEST = (seconds(f"{year}-01-01T00:00Z") for year in (FIRST_YEAR, 2999))
Choice = Literal["counted", "other", "both"]


class Play(Struct, frozen=True):
    """A game's first set-up and every write to it, with players' ids for seats."""

    setup: Setup
    changes: tuple[Change, ...]
    # Everyone whom it names, sorted.
    players: tuple[str, ...]

    @classmethod
    def of(cls, setup: Setup, changes: Iterable[Change], player_of: Reseat) -> Self:
        named: set[str] = set()

        def noting(seat: str) -> str:
            named.add(player := player_of(seat))
            return player

        setup, changes = setup.reseated(noting), tuple(reseated(one, noting) for one in changes)
        return cls(setup, changes, tuple(sorted(named)))

    def placed(self) -> set[str]:
        """Find who has a place in the game as it stands, after its undos and corrections."""
        history = fold(self.setup, self.changes)
        return {*history.setup.players, *(e.player for e in history.log if isinstance(e, Join))}

    def adds_nothing_to(self, other: Self) -> bool:
        """Whether the other has all that this has done since they parted, whatever was undone."""
        shared = replace(self, changes=self.changes[: max(shared_steps(self, other) - 1, 0)])
        start, ours, theirs = (play._as_it_stands() for play in (shared, self, other))
        return ours[: len(start)] == start and theirs[: len(ours)] == ours

    def _as_it_stands(self) -> list[object]:
        history = fold(self.setup, self.changes)
        return [history.setup, *map(_in_any_order, history.log)]

    def steps(self) -> list[object]:
        """List the set-up and the writes in a form that is equal if they say the same."""
        return [self.setup, *map(_in_any_order, self.changes)]


class Version(Struct, frozen=True):
    play: Play
    # Of each write. One that came in a game file may have no id.
    ids: tuple[str | None, ...]
    times: tuple[int, ...]
    # As the game's file spelled it.
    started: str
    played_from: int
    played_until: int
    # Orders games that began in the same second.
    order: int
    # The stamp of its last write.
    written: int


class Log(Struct, frozen=True):
    """The body of a game: one version, unless two copies have written different things to it."""

    versions: tuple[Version, ...]
    # Of writes that no version shows, such as another copy's log of the same round.
    other_ids: tuple[str, ...] = ()

    @classmethod
    def of(cls, versions: Sequence[Version], other_ids: Iterable[str] = ()) -> Self:
        """Keep only the versions that no other goes on from, and the write ids of them all."""
        longest = _longest(versions) if len(versions) > 1 else versions
        lost = {*other_ids, *_ids_in(versions)} - _ids_in(longest)
        return cls(tuple(longest), tuple(sorted(lost)))

    @property
    def write_ids(self) -> set[str]:
        return {*self.other_ids, *_ids_in(self.versions)}

    def merged(self, other: Self) -> Self:
        return self.of(self.versions + other.versions, self.other_ids + other.other_ids)

    def stamps(self) -> list[int]:
        return [stamp for one in self.versions for stamp in (one.written, one.order)]

    def players(self) -> set[str]:
        return {player for one in self.versions for player in one.play.players}


class ShownGame(NamedTuple):
    """A version as the table lists it."""

    id: str
    version: Version
    discarded: bool
    # The game that counts in its place.
    version_of: str | None = None
    # Whether a keeper has yet to choose: between those two, or else whether a game stays thrown
    # away that had more writes on another copy.
    disputed: bool = False


def fact_name(origin: str, game_id: str, fact: str) -> str:
    """Name a fact about one of the games that the game `origin` has come to be."""
    return fact if game_id == origin else f"{game_id}.{fact}"


def shown_games(origin: str, item: Item) -> list[ShownGame]:
    """List a game's versions as games: the one written last counts, and the others are thrown away.

    A version's id follows from its writes up to the first that no other has, so it stays as the
    version is played on. One that a keeper has set `apart` is a game of its own under that id.
    """
    log: Log = item.body

    def value(game_id: str, fact: str) -> int:
        return int(item.facts.get(fact_name(origin, game_id, fact), Fact(0, 0)).value)

    def dismissed(version: Version) -> bool:
        return value(_fork(origin, version, log)[0], "dismissed") >= _length(version)

    def rank(version: Version) -> tuple[object, ...]:
        play, others = version.play, (one.play for one in log.versions if one is not version)
        behind = any(play.adds_nothing_to(o) and not o.adds_nothing_to(play) for o in others)
        return not dismissed(version), not behind, version.written, version.times[-1:]

    shown: dict[str, ShownGame] = {}
    several = len(log.versions) > 1
    for version in sorted(log.versions, key=rank, reverse=True) if several else log.versions:
        game_id = _game_of(origin, version, item.facts)
        if game_id not in shown:
            discarded = bool(value(game_id, "discarded"))
            unseen = discarded and 0 < value(game_id, "seen") < _length(version)
            shown[game_id] = ShownGame(game_id, version, discarded, None, unseen)
        else:
            own_id, counted = _fork(origin, version, log)[0], shown[game_id]
            settled = counted.discarded or dismissed(version)
            disputed = not (settled or version.play.adds_nothing_to(counted.version.play))
            shown[own_id] = ShownGame(own_id, version, True, game_id, disputed)
    return list(shown.values())


def chosen(origin: str, item: Item, other_id: str, choice: Choice, stamp: int) -> Item:
    """Settle a dispute: for the version that counts now, for the other one, or for both."""
    log: Log = item.body
    shown = {game.id: game for game in shown_games(origin, item)}
    other, counted = shown[other_id].version, shown[shown[other_id].version_of or ""].version
    if choice == "both":
        apart = {f"{other_id}.apart": Fact(stamp, _fork(origin, other, log)[1])}
        return Item(item.facts | apart, log)
    winner, loser = (counted, other) if choice == "counted" else (other, counted)
    dismissed = {f"{_fork(origin, loser, log)[0]}.dismissed": Fact(stamp, _length(loser))}
    return Item(item.facts | dismissed, log.merged(Log((replace(winner, written=stamp),))))


def dated(item: Item, origin: str) -> Item:
    """Move a game's versions to the date that a keeper has given it, if they are not there.

    A merge keeps the longer log with its own times, which may be from a copy that lacked the date.
    """

    def moved(version: Version) -> Version:
        name = fact_name(origin, _game_of(origin, version, item.facts), "date")
        date = item.facts.get(name, Fact(0, 0))
        if date.value == version.played_from or not _EARLIEST <= date.value < _LATEST:
            return version
        length = min(version.played_until - version.played_from, date.stamp // 1000 - date.value)
        until = date.value + max(length, 0)
        return replace(version, started=iso(date.value), played_from=date.value, played_until=until)

    log: Log = item.body
    return Item(item.facts, Log.of([moved(one) for one in log.versions], log.other_ids))


def shared_steps(one: Play, other: Play) -> int:
    """Count how far two plays are the same, with the set-up as the first step."""
    ours, theirs = one.steps(), other.steps()
    pairs = enumerate(zip(ours, theirs, strict=False))
    return next((place for place, (a, b) in pairs if a != b), min(len(ours), len(theirs)))


def goes_on_from(later: Play, earlier: Play) -> bool:
    return shared_steps(later, earlier) == 1 + len(earlier.changes)


def _longest(versions: Sequence[Version]) -> list[Version]:
    found: list[Version] = []
    for version in sorted(versions, key=_preference):
        if not any(goes_on_from(longer.play, version.play) for longer in found):
            found.append(version)
    return found


def _preference(version: Version) -> tuple[object, ...]:
    # The earlier times, or a file without any would be news each time that it is merged.
    times = version.played_from, version.played_until, version.times
    encoded = msgspec.json.encode(version, order="deterministic")
    return -_length(version), -version.written, times, encoded


def _length(version: Version) -> int:
    return 1 + len(version.play.changes)


def _fork(origin: str, version: Version, log: Log) -> tuple[str, int]:
    """Find the first step that only this version has. Returns an id for it, and its number."""
    others = (one for one in log.versions if one is not version)
    step = 1 + max(shared_steps(version.play, one.play) for one in others)
    return id_from(origin, version.play.steps()[:step]), step


def _game_of(origin: str, version: Version, facts: Facts) -> str:
    """Find which game this is a version of: the last to be set apart on its way, if any was."""
    apart = [(fact.value, name) for name, fact in facts.items() if name.endswith(".apart")]
    for step, name in sorted(apart, reverse=True):
        if name == f"{(game_id := id_from(origin, version.play.steps()[:step]))}.apart":
            return game_id
    return origin


def _ids_in(versions: Iterable[Version]) -> set[str]:
    return {one for version in versions for one in version.ids if one}


def _in_any_order(change: Change) -> Change:
    """Sort an entry's lists, since two keepers may tap those who tied in another order."""
    if isinstance(change, Result):
        return replace(change, places=tuple(tuple(sorted(tied)) for tied in change.places))
    if not isinstance(change, Round):
        return change
    return replace(change, **{name: tuple(sorted(getattr(change, name))) for name in ROUND_LISTS})
