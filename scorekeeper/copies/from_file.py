"""Turns a table's file into a copy.

The file's ordinary fields show what counts. Each `sync` gives their stamps, and any fact that they
do not show as it is. So an edit to an ordinary field has its effect in a new table.
"""

from collections import Counter
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from scorekeeper.clock import iso, seconds
from scorekeeper.copies.facts import (
    FILE,
    HOME,
    UNTOUCHED,
    Fact,
    Facts,
    GameFacts,
    PaymentFacts,
    PlanFacts,
    PlayerFacts,
    plain,
    values_of,
)
from scorekeeper.copies.games import MOST_VERSIONS, Log, Play, Version, fact_name
from scorekeeper.copies.merge import (
    GAME,
    PAYMENT,
    PLAN,
    PLAYER,
    SETTINGS,
    TOURNAMENT,
    Copy,
    Item,
    Key,
    id_from,
)
from scorekeeper.copies.merge_lists import first_payments, first_players, give_back
from scorekeeper.copies.payments import Payment, numbered
from scorekeeper.copies.tournaments import tournament_from_file
from scorekeeper.formats.checking import conform
from scorekeeper.formats.items import blaming_item
from scorekeeper.formats.names import NameIndex, clean_name
from scorekeeper.formats.pay_handles import Handles
from scorekeeper.formats.sync_info import SyncInfo
from scorekeeper.formats.table_file import TableFile, TableGame, TableSettings
from scorekeeper.refusal import Refusal


def copy_of(file: TableFile, ids: Mapping[str, str], now: int) -> Copy:
    """`ids` has the id for each of the file's names. `now` stands for any time that it lacks."""
    copy = _table(file, ids) | _players(file, ids) | _games(file, ids, now) | _payments(file, ids)
    return copy | {
        Key(TOURNAMENT, one.id): Item(body=tournament_from_file(one, ids, file.settings.time_zone))
        for one in file.tournaments
    }


def plan_shown(file: TableFile, ids: Mapping[str, str]) -> list[Any]:
    """Read the plan as the value of its fact, passing over lines that name a stranger."""
    known = NameIndex(ids.items())
    lines = [(known.find(o.payer), known.find(o.payee), o.amount, o.payments) for o in file.plan]
    return [plain(line) for line in lines if line[0] and line[1]]


def players_shown(file: TableFile, ids: Mapping[str, str]) -> dict[str, dict[str, Any]]:
    """Collect what the ordinary fields say of each player."""
    shown: dict[str, dict[str, Any]] = {
        ids[one.name]: {"name": one.name, "retired": one.retired} | plain(one.pay or {})
        for one in file.everyone
    }
    names = {one.id: one.name for one in file.everyone}
    for gone, merge in file.merges:
        shown[ids[gone.name]]["merged"] = ids[names[merge.into]]
    for wallet in file.wallets:
        for member in wallet.members:
            shown[ids[member]]["wallet"] = ids[wallet.holder]
    return shown


def _facts(shown: Mapping[str, Any], sync: SyncInfo | None, shape: type[Struct]) -> Facts:
    if sync is None:
        return {name: Fact(FILE, value) for name, value in shown.items()}
    values = {**shown, **sync.values}
    facts = {name: Fact(sync.stamps.get(name, UNTOUCHED), value) for name, value in values.items()}
    for name, fact in facts.items():
        # A game's fact may have a version's id before it.
        conform({name.rpartition(".")[2] if shape is GameFacts else name: fact.value}, shape)
    return {name: fact for name, fact in facts.items() if fact.stamp or fact.value}


def _with_values(facts: Facts, clean: Mapping[str, Any]) -> Facts:
    return {name: Fact(fact.stamp, clean.get(name, fact.value)) for name, fact in facts.items()}


def _table(file: TableFile, ids: Mapping[str, str]) -> Copy:
    stamps = file.sync.stamps if file.sync else {}
    settings = {}
    # The ordinary fields always show the settings as they are.
    for name in file.settings_given:
        stamp, value = stamps.get(name), getattr(file.settings, name)
        if stamp:
            settings[name] = Fact(stamp, value)
        elif not file.sync or value != getattr(TableSettings(""), name):
            settings[name] = Fact(FILE, value)
    of_plan = file.sync and replace(
        file.sync, values={n: v for n, v in file.sync.values.items() if n == "plan"}
    )
    plan = _facts({"plan": plan_shown(file, ids)}, of_plan, PlanFacts)
    plan = _with_values(plan, {"plan": plain(values_of(plan, PlanFacts).plan)})
    return {SETTINGS: Item(settings)} | ({PLAN: Item(plan)} if plan else {})


def _players(file: TableFile, ids: Mapping[str, str]) -> Copy:
    shown = players_shown(file, ids)
    give_back(
        [merge for _, merge in file.merges], {o.id or "": shown[ids[o.name]] for o in file.everyone}
    )
    items = {}
    for number, one in enumerate(file.everyone, 1):
        theirs = shown[ids[one.name]]
        with blaming_item("player", number):
            unstamped = {} if one.sync else {"order": number, "merged": ""}
            facts = _facts(unstamped | theirs, one.sync, PlayerFacts)
            values = asdict(values_of(facts, PlayerFacts))
            handles = Handles(*(values[field] for field in Handles.__struct_fields__)).cleaned()
            clean = asdict(handles) | {"name": clean_name(values["name"])}
        items[Key(PLAYER, ids[one.name])] = Item(_with_values(facts, clean))
    return items


def _games(file: TableFile, ids: Mapping[str, str], now: int) -> Copy:
    first_player = first_players([merge for _, merge in file.merges])
    as_here = {one.id or one.name: ids[one.name] for one in file.everyone}
    as_there = {one.name: one.id or one.name for one in file.everyone}
    by_origin: dict[str, list[tuple[int, TableGame, Version]]] = {}
    alike: Counter[object] = Counter()
    # The clock that gave a game its date may be ahead of this one.
    stamps = (stamp for game in file.games if game.sync for stamp in game.sync.stamps.values())
    now = max(now, max(stamps, default=0) // 1000)
    for number, game in enumerate(file.games, 1):
        names = game.file.seating.names.items()
        players = {
            s: as_here[first_player(game.file.id or "", as_there[name])] for s, name in names
        }
        version = version_of(game, players.__getitem__, file.settings.time_zone, now)
        if not game.sync:
            version = replace(version, order=alike[version.played_from])
            alike[version.played_from] += 1
        origin = (game.sync and game.sync.origin) or game.version_of or game.file.id
        if not origin:
            alike[content := id_from(version.play, game.file.started)] += 1
            origin = id_from(content, alike[content])
        by_origin.setdefault(origin, []).append((number, game, version))
    return {Key(GAME, origin): _game(origin, games) for origin, games in by_origin.items()}


def version_of(game: TableGame, player_of: Callable[[str], str], zone: str, now: int) -> Version:
    """Read one game of a file. `player_of` gives the id of the player in each of its seats."""
    file, sync, at = game.file, game.sync, partial(seconds, zone=zone)
    started = file.started or iso(now)
    played_from, until = at(game.played_from or started), at(game.played_until or started)
    # A date that is still to come, from a slip, would hide every real night. One that another
    # copy's clock vouches for stays, or a slow clock here would move that copy's games.
    if not sync or sync.written > HOME:
        latest = max(now, sync.written // 1000 if sync else 0)
        played_from, until = min(played_from, latest), min(until, latest)
    return Version(
        Play.of(file.setup, game.changes, player_of),
        tuple(one.id for one in file.writes) or (None,) * len(game.changes),
        tuple(seconds(one.at) for one in file.writes) or (now,) * len(game.changes),
        started,
        played_from,
        max(played_from, until),
        sync.order if sync else 0,
        sync.written if sync else FILE,
    )


def _game(origin: str, games: list[tuple[int, TableGame, Version]]) -> Item:
    shown = {
        fact_name(origin, game.file.id or origin, "discarded"): game.discarded
        for _, game, _ in games
        if not game.version_of
    }
    syncs = [game.sync for _, game, _ in games if game.sync]
    stamps = {name: stamp for sync in syncs for name, stamp in sync.stamps.items()}
    values = {name: value for sync in syncs for name, value in sync.values.items()}
    with blaming_item("game", games[0][0]):
        if len(games) > MOST_VERSIONS:
            raise Refusal("too_many_versions", most=MOST_VERSIONS)
        facts = _facts(shown, SyncInfo(stamps, values) if syncs else None, GameFacts)
    other_ids = [one for _, game, _ in games for one in game.file.other_write_ids]
    return Item(facts, Log.of([version for _, _, version in games], other_ids))


def _payments(file: TableFile, ids: Mapping[str, str]) -> Copy:
    at = partial(seconds, zone=file.settings.time_zone)
    as_here = {one.id or one.name: ids[one.name] for one in file.everyone}
    as_there = {one.name: one.id or one.name for one in file.everyone}
    shown = {
        one.id: Payment(one.id, as_there[one.payer], as_there[one.payee], one.amount, at(one.at))
        for one in file.payments
    }
    first, left_out = first_payments([merge for _, merge in file.merges], shown, at)
    written = {one.id: one for one in file.payments} | left_out
    payments, given, facts = [], {}, {}
    for number, (shown_id, payment) in enumerate(first.items(), 1):
        sync = written[shown_id].sync
        payment = replace(payment, payer=as_here[payment.payer], payee=as_here[payment.payee])
        if sync and sync.origin and sync.key == shown_id:
            payment = replace(payment, id=sync.origin)
        if sync and sync.key == payment.key:
            given[payment.key] = replace(payment, order=sync.order, number=sync.number)
        else:
            # It was copied or edited by hand, and is another payment now.
            sync = None
        payments.append(payment)
        with blaming_item("payment", number):
            facts[payment.key] = _facts({"undone": written[shown_id].undone}, sync, PaymentFacts)
    return {Key(PAYMENT, one.key): Item(facts[one.key], one) for one in numbered(payments, given)}
