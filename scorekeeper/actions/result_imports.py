"""Adding a spreadsheet's old results to a table, and undoing that."""

from collections import Counter
from collections.abc import Callable
from datetime import datetime
from functools import cache
from typing import NamedTuple

from scorekeeper.actions.dating import moment_on
from scorekeeper.actions.merges import check_limits
from scorekeeper.clock import iso, local, milliseconds, now
from scorekeeper.copies.facts import FILE, UNTOUCHED, Fact
from scorekeeper.copies.games import Log, Play, Version
from scorekeeper.copies.merge import GAME, PLAYER, Copy, Item, Key, id_from
from scorekeeper.copies.players import final_player, new_player_id
from scorekeeper.engine.game.entries import Result
from scorekeeper.engine.game.state import Setup
from scorekeeper.engine.rules.presets import DEFAULT_GAME, PRESETS, preset_for
from scorekeeper.engine.rules.settings import Rules, overridden
from scorekeeper.formats.names import NameIndex, look_of
from scorekeeper.formats.spreadsheets import grids
from scorekeeper.formats.spreadsheets.dates import Order
from scorekeeper.formats.spreadsheets.reading import Context, Numbers, Reading, SheetGame, day_of
from scorekeeper.formats.spreadsheets.results import read_results
from scorekeeper.formats.table_file import MOST_GAMES, MOST_PLAYERS
from scorekeeper.refusal import Refusal, Stale
from scorekeeper.store import items, tables, uploads, whole_tables
from scorekeeper.store.access import Access, full_access
from scorekeeper.store.database.transactions import lock_table, read_steadily, transaction, writing
from scorekeeper.store.games import imported
from scorekeeper.store.games.imported import ID_PREFIX
from scorekeeper.store.parts.players import StoredPlayers
from scorekeeper.wording.games import GAMES
from scorekeeper.wording.languages import LANGUAGES, read_by, reader_of


class Answers(NamedTuple):
    """What the person says of a spreadsheet, for where it does not say so itself."""

    game: str = DEFAULT_GAME
    numbers: Numbers | None = None
    dates: Order | None = None


class Preview(NamedTuple):
    reading: Reading
    # The games that the table lacks or has thrown away, by the id that each is to have.
    games: dict[str, SheetGame]
    new_names: list[str]

    @property
    def known(self) -> int:
        return len(self.reading.games) - len(self.games)


def preview(access: Access, raw: bytes, answers: Answers) -> Preview:
    """Work out what a spreadsheet would add. Its questions and faults are in the reading."""
    reading = _read(access, raw, answers)
    return read_steadily(access.table_id, lambda: _compared(access.table_id, reading, answers))


def import_results(access: Access, raw: bytes, answers: Answers) -> tuple[int, int]:
    """Add all of a spreadsheet's games or none. Returns how many were added, and how many known."""
    access.check_keeper()
    reading = _read(access, raw, answers)
    reading.check()
    added = _store(access, lambda stamp: _as_items(access, reading, answers, stamp))
    return added, len(reading.games) - added


def undo_import(access: Access, import_stamp: int) -> None:
    """Throw away the games that an import brought."""

    def thrown_away(stamp: int) -> Copy:
        ids = imported.games_of_import(access.table_id, import_stamp)
        return _with_discarded(access.table_id, ids, Fact(stamp, True))

    _store(access, thrown_away)


def offer_spreadsheet(access: Access, raw: bytes) -> str:
    """Store a spreadsheet while a keeper looks at its preview. Returns its token."""
    access.check_keeper()
    grids.check_size(len(raw))
    with transaction():
        lock_table(access.table_id)
        return uploads.add_upload(access.table_id, raw)


def offered_spreadsheet(access: Access, token: str) -> bytes:
    with transaction():
        return uploads.read_upload(access.table_id, token)


def _read(access: Access, raw: bytes, answers: Answers) -> Reading:
    preset_for(answers.game)
    players = StoredPlayers(access.table_id)
    ids = _ids_by_name(players)

    @cache
    def player_named(name: str) -> str | None:
        return (found := ids.find(name)) and players.rows[found].name

    moment = local(now(), access.time_zone)
    context = Context(access.currency, moment, answers.numbers, answers.dates, player_named)
    return read_results(raw, context)


def _ids_by_name(players: StoredPlayers) -> NameIndex[str]:
    """Index the players by name. One who was merged stands for whoever they are now."""
    rows = sorted(players.rows.values(), key=lambda row: not row.merged_into)
    return NameIndex((row.name, final_player(players.merges, row.public_id)) for row in rows)


def _compared(table_id: int, reading: Reading, answers: Answers) -> Preview:
    discarded = imported.whether_discarded(table_id)
    counting = {one for one, thrown in discarded.items() if not thrown}
    # Rows that name no game are the same results, whichever game they were said to be of.
    counting |= {one.partition("_")[0] for one in counting}
    repeats: Counter[str] = Counter()
    games = {}
    for game in reading.games:
        repeats[content := _content_of(game)] += 1
        stem, named = ID_PREFIX + id_from(content, repeats[content]), preset_named(game.title)
        if game.own_id in discarded:
            if discarded[game.own_id] and game.own_id.startswith(ID_PREFIX):
                games[game.own_id] = game
        elif (f"{stem}_{named}" if named else stem) not in counting:
            games[f"{stem}_{named or answers.game}"] = game
    if len(discarded.keys() | games.keys()) > MOST_GAMES:
        raise Refusal("too_many_games", most=MOST_GAMES)
    ids = _ids_by_name(StoredPlayers(table_id))
    # A game that comes back has the players that it had.
    names = (n for one, game in games.items() if one not in discarded for n in game.looks)
    return Preview(reading, games, [name for name in dict.fromkeys(names) if not ids.find(name)])


def _content_of(game: SheetGame) -> str:
    """Hash what a game's rows say, whatever their layout, order and spelling."""
    places = [sorted((game.looks[n], game.nets.get(n, 0)) for n in tied) for tied in game.places]
    return id_from(day_of(game.started), places)


def preset_named(title: str) -> str | None:
    """Find the game that has this name in any of the languages."""
    return _presets_by_title().get(look_of(title)) if title else None


@cache
def _presets_by_title() -> dict[str, str]:
    titles = {preset: preset for preset in PRESETS}
    for language in reversed(LANGUAGES):
        with read_by(reader_of(language)):
            titles |= {look_of(words.name()): preset for preset, words in GAMES.items()}
    return titles


def _as_items(access: Access, reading: Reading, answers: Answers, stamp: int) -> Copy:
    table_id, counts = access.table_id, Fact(stamp, False)
    _, games, new_names = _compared(table_id, reading, answers)
    players = StoredPlayers(table_id)
    if sum(not row.merged_into for row in players.rows.values()) + len(new_names) > MOST_PLAYERS:
        raise Refusal("too_many_players", most=MOST_PLAYERS)
    copy, ids = _with_discarded(table_id, list(games), counts), _ids_by_name(players)
    last = max((row.position for row in players.rows.values()), default=0)
    for order, name in enumerate(new_names, last + 1):
        ids.add(name, player := new_player_id(access.public_id, name, players.rows))
        facts = {"name": name, "order": min(order, 2**31 - 1)}
        copy[Key(PLAYER, player)] = Item({n: Fact(UNTOUCHED, value) for n, value in facts.items()})
    id_of = cache(lambda name: ids.find(name) or "")
    for order, (game_id, game) in enumerate(games.items()):
        if (key := Key(GAME, game_id)) not in copy:
            version = _version(game, game_id.partition("_")[2], id_of, access.time_zone, order)
            copy[key] = Item({"discarded": counts}, Log.of([version]))
    return copy


def _version(
    game: SheetGame, preset: str, id_of: Callable[[str], str], zone: str, order: int
) -> Version:
    # By name within a place, so that every copy makes the same game of the same result.
    places = tuple(tuple(sorted(tied, key=game.looks.__getitem__)) for tied in game.places)
    seats = tuple(name for tied in places for name in tied)
    setup = Setup(preset, _without_stakes(preset), seats, seats[0], cash=True)
    started = game.started
    times = [started.time()] if isinstance(started, datetime) else []
    at = moment_on(day_of(started), zone, *times)
    play = Play.of(setup, [Result(places, game.nets or None)], id_of)
    # With a file's stamp, so that every copy makes the same version of it.
    return Version(play, (None,), (at,), iso(at), at, at, order, FILE)


@cache
def _without_stakes(preset: str) -> Rules:
    return overridden(PRESETS[preset].rules, {"token_value": 0, "buy_in": 0, "side_bets": False})


def _with_discarded(table_id: int, ids: list[str], fact: Fact) -> Copy:
    """Read those of these games that the table has, with this as whether they are thrown away."""
    games = whole_tables.dump(table_id, (Key(GAME, one) for one in ids))
    return {key: Item(one.facts | {"discarded": fact}, one.body) for key, one in games.items()}


def _store(access: Access, make: Callable[[int], Copy]) -> int:
    """Store the items that `make` gives for a new stamp, and count the games among them.

    They are made and replayed before the lock is taken, and again only if they are out of date.
    """
    table_id = access.table_id

    def made() -> Copy:
        return make(max(milliseconds(), tables.stamp_of(table_id) + 1))

    def prepared(copy: Copy) -> dict[Key, whole_tables.Prepared]:
        ours = imported.whether_discarded(table_id)
        # A game that is new here has no seats to look up.
        new = {key: item for key, item in copy.items() if key.id not in ours}
        old = {key: item for key, item in copy.items() if key not in new}
        return whole_tables.prepare(None, new) | whole_tables.prepare(table_id, old)

    seen, ready = access.revision, prepared(read_steadily(table_id, made))
    with writing(access) as write:
        if full_access(table_id).currency != access.currency:
            raise Stale("changed_meanwhile")
        if any(key in ready or key.kind == PLAYER for key in items.changed_since(table_id, seen)):
            ready = prepared(made())
        whole_tables.load(table_id, ready)
        check_limits(table_id)
        write.repeated = not ready
    return sum(key.kind == GAME for key in ready)
