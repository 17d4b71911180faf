"""Sums over finished games, for balances and statistics."""

import msgspec
from msgspec import Struct
from sqlalchemy import ColumnElement, func, select

from scorekeeper.engine.game.tallies import KnocksOn
from scorekeeper.store.database.connection import run
from scorekeeper.store.models import Player, Result


class Record(Struct, frozen=True):
    games: int = 0
    won: int = 0
    net: int = 0
    knocks: int = 0
    knocks_held: int = 0
    blitzes: int = 0
    counties: int = 0
    county_wins: int = 0
    # Added up, like the rest.
    place: int = 0


_SUMS = (func.count(), *(func.sum(getattr(Result, name)) for name in Record.__struct_fields__[1:]))


def records(table_id: int, preset: str | None = None, since: int = 0) -> dict[int, Record]:
    query = select(Result.player_id, *_SUMS).where(_at(table_id)).group_by(Result.player_id)
    if preset:
        query = query.where(Result.preset == preset)
    if since:
        query = query.where(Result.started_at >= since)
    return {player_id: Record(*map(int, sums)) for player_id, *sums in run(query)}


def records_by_preset(player_id: int) -> dict[str, Record]:
    query = (
        select(Result.preset, *_SUMS).where(Result.player_id == player_id).group_by(Result.preset)
    )
    return {
        preset: Record(*map(int, sums)) for preset, *sums in run(query.order_by(_SUMS[0].desc()))
    }


def places_taken(player_id: int) -> dict[int, int]:
    """Count how often they finished in each place, best first."""
    query = select(Result.place, func.count()).where(Result.player_id == player_id)
    return dict(run(query.group_by(Result.place).order_by(Result.place)).all())


def knocks_by_total(player_id: int) -> list[KnocksOn]:
    """Add up their knocks by the total knocked on, highest first."""
    query = select(Result.knock_totals).where(Result.player_id == player_id)
    found: dict[float, KnocksOn] = {}
    for of_a_game in run(query.where(Result.knock_totals != "")).scalars():
        for one in msgspec.json.decode(of_a_game, type=list[KnocksOn]):
            so_far = found.setdefault(one.total, KnocksOn(one.total))
            so_far.knocks += one.knocks
            so_far.held += one.held
    return [found[total] for total in sorted(found, reverse=True)]


def nets(table_id: int, since: int) -> tuple[dict[int, int], bool]:
    """Add up what each player has won since then. Also returns whether any of it was in cash."""
    query = select(Result.player_id, func.sum(Result.net), func.sum(Result.debt))
    query = query.where(_at(table_id), Result.started_at >= since).group_by(Result.player_id)
    rows = run(query).all()
    with_cash = any(net != debt for _, net, debt in rows)
    return {player_id: int(net) for player_id, net, _ in rows}, with_cash


def game_debts(table_id: int) -> dict[int, int]:
    """Add up what games on the tab have added to each balance, before any payment."""
    query = select(Result.player_id, func.sum(Result.debt)).where(_at(table_id))
    return {player_id: int(debt) for player_id, debt in run(query.group_by(Result.player_id))}


def nets_in_order(player_ids: list[int]) -> list[tuple[int, int, int, int]]:
    """List the start, game, player and net of each of their results, oldest first."""
    query = select(Result.started_at, Result.game_id, Result.player_id, Result.net)
    return sorted(map(tuple, run(query.where(Result.player_id.in_(player_ids)))))


def _at(table_id: int) -> ColumnElement[bool]:
    return Result.player_id.in_(select(Player.id).where(Player.table_id == table_id))
