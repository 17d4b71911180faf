"""Turns a copy, or some of its items, into a table's file. `from_file` reads it back unchanged."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import UNSET
from msgspec.structs import replace

from scorekeeper.clock import iso
from scorekeeper.copies.facts import Fact, Facts, PlanLine, values_of
from scorekeeper.copies.from_file import plan_shown, players_shown
from scorekeeper.copies.games import Log, fact_name, shown_games
from scorekeeper.copies.merge import (
    GAME,
    PAYMENT,
    PLAN,
    PLAYER,
    SETTINGS,
    TOURNAMENT,
    Copy,
    Item,
    of_kind,
)
from scorekeeper.copies.payments import ShownPayment, shown_payments
from scorekeeper.copies.players import Merges, Players, seats_after
from scorekeeper.copies.tournaments import tournament_to_file
from scorekeeper.formats.game_file import GameFile
from scorekeeper.formats.merges import Merge, PaidBetween
from scorekeeper.formats.seating import Seating
from scorekeeper.formats.sync_info import SyncInfo
from scorekeeper.formats.table_file import (
    DatedTransfer,
    Member,
    Owing,
    TableFile,
    TableGame,
    TableSettings,
)
from scorekeeper.formats.wallets import wallets_by_name
from scorekeeper.formats.write_infos import WriteInfo

# For each merged player, the lists of their `Merge`.
_Moved = dict[str, dict[str, list[Any]]]


def file_of(table: str, copy: Copy, merges: Merges, plan: Sequence[PlanLine]) -> TableFile:
    """`table` is its id, and `merges` and `plan` are those that it shows."""
    players = Players({one: item.facts for one, item in of_kind(copy, PLAYER).items()})
    names, handles = players.names(merges), players.handles(merges)
    members = {
        one: Member(name, players.values[one].retired, one, handles.get(one, UNSET))
        for one, name in names.items()
    }
    paid = of_kind(copy, PAYMENT)
    moved: _Moved = {gone: {} for gone in merges}
    tournaments = {one: item.body for one, item in sorted(of_kind(copy, TOURNAMENT).items())}
    dropped = {game for body in tournaments.values() for game in body.history().games_dropped}
    file = TableFile(
        values_of(copy[SETTINGS].facts, TableSettings),
        [member for one, member in members.items() if one not in merges],
        _games(of_kind(copy, GAME), names, merges, moved, dropped),
        _payments(shown_payments(paid, players, merges), paid, names, merges, moved),
        [Owing(names[line.payer], names[line.payee], line.owed, line.payments) for line in plan],
        table or None,
        wallets_by_name(players.holders(merges), names),
        [(members[gone], _merge(gone, into, moved[gone])) for gone, into in merges.items()],
        tournaments=[tournament_to_file(one, body, names) for one, body in tournaments.items()],
    )
    ids = {name: one for one, name in names.items()}
    for one, shown in players_shown(file, ids).items():
        members[one].sync = _sync(players.facts[one], shown)
    file.sync = _sync(copy.get(PLAN, Item()).facts, {"plan": plan_shown(file, ids)})
    file.sync.stamps |= {name: fact.stamp for name, fact in sorted(copy[SETTINGS].facts.items())}
    return file


def _sync(facts: Facts, shown: Mapping[str, Any]) -> SyncInfo:
    """Give each fact's stamp, and its value unless the ordinary fields show that."""
    unknown = {name: Fact(0, type(value)()) for name, value in shown.items()}
    every = sorted((unknown | facts).items())
    return SyncInfo(
        {name: fact.stamp for name, fact in every if fact.stamp},
        {name: fact.value for name, fact in every if shown.get(name) != fact.value},
    )


def _merge(gone: str, into: str, moved: dict[str, list[Any]]) -> Merge:
    lists: dict[str, Any] = {name: tuple(listed) for name, listed in moved.items()}
    lists["games"] = tuple(sorted(moved.get("games", ())))
    return Merge(gone, into, **lists)


def _games(
    items: Mapping[str, Item],
    names: Mapping[str, str],
    merges: Merges,
    moved: _Moved,
    dropped: set[str],
) -> list[TableGame]:
    found: list[tuple[tuple[int, int, str], TableGame]] = []
    for origin, item in items.items():
        log: Log = item.body
        games = [
            g._replace(discarded=g.discarded or g.id in dropped) for g in shown_games(origin, item)
        ]
        shown = {
            fact_name(origin, g.id, "discarded"): g.discarded for g in games if not g.version_of
        }
        # What is about all the versions goes with the first.
        shared, other_ids = _sync(item.facts, shown), log.other_ids
        for game_id, version, discarded, version_of, _ in games:
            play = version.play
            placed = play.placed() if merges.keys() & play.players else set()
            seats, movers = seats_after(merges, play.players, placed)
            for gone in movers:
                moved[gone].setdefault("games", []).append(game_id)
            writes = zip(version.ids, version.times, strict=True)
            file = GameFile(
                Seating({seat: names[one] for seat, one in seats.items()}),
                play.setup,
                id=game_id,
                started=version.started,
                writes=tuple(WriteInfo(id=write_id, at=iso(at)) for write_id, at in writes),
                other_write_ids=other_ids,
            )
            sync = replace(shared, order=version.order, written=version.written)
            sync.origin = None if origin == (version_of or game_id) else origin
            played = iso(version.played_from), iso(version.played_until)
            game = TableGame(file, play.changes, *played, discarded, version_of, sync)
            found.append(((version.played_from, version.order, game_id), game))
            shared, other_ids = SyncInfo(), ()
    return [game for _, game in sorted(found, key=lambda one: one[0])]


def _payments(
    shown: Mapping[str, ShownPayment],
    items: Mapping[str, Item],
    names: Mapping[str, str],
    merges: Merges,
    moved: _Moved,
) -> list[DatedTransfer]:
    found = []
    for key, (shown_id, payment, undone, _) in shown.items():
        sync = _sync(items[key].facts, {"undone": undone})
        sync.order, sync.number, sync.key = payment.order, payment.number, key
        sync.origin = None if shown_id == payment.id else payment.id
        for gone, into in merges.items():
            if {payment.payer, payment.payee} == {gone, into}:
                outward, at = payment.payer == gone, iso(payment.at)
                between = PaidBetween(shown_id, outward, payment.amount, at, undone, sync)
                moved[gone].setdefault("between", []).append(between)
                break
            for side, listed in (("payer", "paid"), ("payee", "received")):
                if getattr(payment, side) == gone:
                    payment = replace(payment, **{side: into})
                    moved[gone].setdefault(listed, []).append(shown_id)
        else:
            ends = names[payment.payer], names[payment.payee]
            found.append(
                DatedTransfer(
                    shown_id, *ends, payment.amount, at=iso(payment.at), undone=undone, sync=sync
                )
            )
    return found
