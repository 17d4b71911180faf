"""What is stored beside each log, so that lists, balances and statistics replay nothing."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import bindparam, delete, insert, select, update

from scorekeeper.engine.game.changes import Change
from scorekeeper.engine.game.entries import names_an_amount
from scorekeeper.engine.game.places import places
from scorekeeper.engine.game.replay import Game as Replayed
from scorekeeper.engine.game.tallies import knocks_by_total, tallies
from scorekeeper.engine.money.payouts import debts, payouts
from scorekeeper.engine.rules.settings import Rules
from scorekeeper.engine.scoring.scores import Seat, Status
from scorekeeper.store import models
from scorekeeper.store.database.connection import run
from scorekeeper.store.games.log import StoredGame
from scorekeeper.store.items import as_json
from scorekeeper.store.models import Game, Result

# Raise it when summaries or results would come out differently; they are rebuilt at start.
VERSION = 3
_SAVE = update(Game).where(Game.id == bindparam("game"))


class Standing(Struct, frozen=True):
    player_id: int
    status: Status
    score: int
    won: bool
    net: int
    bets: int
    # 0 until the game is over.
    place: int = 0


class Summary(Struct, frozen=True):
    rules: Rules
    cash: bool
    rounds: int
    first_dealer_id: int
    seats: tuple[Standing, ...]


read_summary = msgspec.json.Decoder(Summary).decode


class Summarised(NamedTuple):
    """All that is derived from a game's replay, still with seat numbers for players."""

    summary: Summary
    finished: bool
    for_money: bool
    # Empty until the game is over.
    by_seat: dict[Seat, dict[str, Any]]

    @property
    def placed(self) -> set[Seat]:
        return {str(seat.player_id) for seat in self.summary.seats}

    def columns(self, player_ids: Mapping[Seat, int]) -> dict[str, Any]:
        """Give the derived columns of the game's own row."""
        seats = tuple(
            replace(s, player_id=player_ids[str(s.player_id)]) for s in self.summary.seats
        )
        dealer_id = player_ids[str(self.summary.first_dealer_id)]
        return {
            "summary": as_json(replace(self.summary, seats=seats, first_dealer_id=dealer_id)),
            "summary_version": VERSION,
            "finished": self.finished,
            "for_money": self.for_money,
        }

    def results(self, player_ids: Mapping[Seat, int], pk: int, at: int) -> list[dict[str, Any]]:
        rows = [
            {"player_id": player_ids[seat], "game_id": pk, "started_at": at} | result
            for seat, result in self.by_seat.items()
        ]
        return sorted(rows, key=lambda row: row["player_id"])


def summarise(game: Replayed, changes: Sequence[Change]) -> Summarised:
    state, finish = game.state, places(game)
    seats = tuple(
        Standing(
            int(seat),
            state.status[seat],
            state.score[seat],
            seat in state.winners,
            payout.net if state.finished else 0,
            payout.bets,
            finish.get(seat, 0),
        )
        for seat, payout in payouts(state, game.scoring).items()
    )
    summary = Summary(game.rules, game.setup.cash, state.rounds, int(game.setup.dealer), seats)
    # A bet that was undone counts too, since a redo would bring its amount back.
    has_cents = any(names_an_amount(getattr(change, "entry", change)) for change in changes)
    results = _results(game, seats) if state.finished else {}
    return Summarised(summary, state.finished, game.scoring.for_money or has_cents, results)


def _results(game: Replayed, seats: Sequence[Standing]) -> dict[Seat, dict[str, Any]]:
    counted, owed, knocked = tallies(game), debts(game), knocks_by_total(game)
    return {
        seat: {
            "preset": game.setup.game,
            "won": int(standing.won),
            "net": standing.net,
            "debt": owed.get(seat, 0),
            "place": standing.place,
            "knock_totals": as_json(knocked[seat]) if seat in knocked else "",
            **msgspec.structs.asdict(counted[seat]),
        }
        for seat, standing in ((str(one.player_id), one) for one in seats)
    }


def results_of(stored: StoredGame, summarised: Summarised) -> list[dict[str, Any]]:
    if stored.discarded:
        return []
    return summarised.results(stored.player_ids, stored.pk, stored.started_at)


def stored_results(game_pk: int) -> list[dict[str, Any]]:
    rows = run(select(Result).where(Result.game_id == game_pk).order_by(Result.player_id))
    return [dict(row) for row in rows.mappings()]


def save_summary(stored: StoredGame, **also: Any) -> bool:
    """Store what is derived from a game, once for each load. Returns whether a debt has changed."""
    before = stored_results(stored.pk) if stored.row.finished else []
    summarised = summarise(stored.game, stored.changes)
    columns = (
        summarised.columns(stored.player_ids)
        | also
        | {
            "started_at": stored.started_at,
            "played_until": stored.played_until,
            "written_at": stored.written_at,
            "fingerprint": stored.writes.fingerprint,
        }
    )
    # Only what has changed, since each column that is set also rewrites its indexes.
    if changed := {name: one for name, one in columns.items() if getattr(stored.row, name) != one}:
        run(_SAVE, {"game": stored.pk} | changed)
    if summarised.placed != stored.placed:
        placed = models.Seat.number.in_([int(seat) for seat in summarised.placed])
        run(update(models.Seat).where(models.Seat.game_id == stored.pk).values(placed=placed))
    after = results_of(stored, summarised)
    if before:
        run(delete(Result).where(Result.game_id == stored.pk))
    if after:
        run(insert(Result), after)
    return _debts(before) != _debts(after)


def outdated(table_id: int) -> list[int]:
    stale = select(Game.id).where(Game.table_id == table_id, Game.summary_version != VERSION)
    return list(run(stale).scalars())


def _debts(results: list[dict[str, Any]]) -> dict[int, int]:
    return {row["player_id"]: row["debt"] for row in results if row["debt"]}
