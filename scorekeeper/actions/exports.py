"""A game, a whole table or its results, as files to keep."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from scorekeeper.actions.moments import iso, local
from scorekeeper.ledger.amounts import plain_amount
from scorekeeper.ledger.spreadsheet import csv_bytes, text_cell
from scorekeeper.ledger.table_file import (
    About,
    DatedTransfer,
    Member,
    Owing,
    TableFile,
    TableGame,
    write_table_file,
)
from scorekeeper.rules.game_file import GameFile, write_game_file
from scorekeeper.rules.presets import PRESETS
from scorekeeper.store import listings, payments
from scorekeeper.store.log import StoredGame, game_by_pk, game_pks
from scorekeeper.store.players import Roster
from scorekeeper.store.tables import Access, read_steadily


def export_game(stored: StoredGame) -> dict[str, Any]:
    return write_game_file(stored.history.setup, stored.history.log, stored.id, stored.started)


def export_table(access: Access) -> dict[str, Any]:
    return write_table_file(read_steadily(access.table_id, lambda: _table_file(access)))


def export_results(access: Access) -> bytes:
    return csv_bytes(read_steadily(access.table_id, lambda: list(_result_rows(access))))


def _table_file(access: Access) -> TableFile:
    roster = Roster(access.table_id)
    names = roster.names
    games = [
        TableGame(
            GameFile(stored.first_setup, id=stored.id, started=stored.started),
            stored.changes,
            iso(stored.started_at),
            iso(stored.played_until),
            stored.discarded,
        )
        for stored in map(game_by_pk, game_pks(access.table_id))
    ]
    return TableFile(
        About(access.name, access.currency, access.county_word),
        [Member(person.name, person.retired) for person in roster.people.values()],
        games,
        [
            DatedTransfer(
                paid.id,
                names[paid.payer_id],
                names[paid.payee_id],
                paid.amount,
                at=iso(paid.at),
                undone=paid.undone,
            )
            for paid in reversed(payments.payments(access.table_id))
        ],
        [
            Owing(names[line.payer_id], names[line.payee_id], line.owed)
            for line in payments.plan(access.table_id)
            if line.owed
        ],
    )


def _result_rows(access: Access) -> Iterator[list[str | int | Decimal]]:
    names = Roster(access.table_id).names
    yield [
        "started",
        "game",
        "game id",
        "rounds",
        "player",
        "won",
        "status",
        "score",
        "net",
        "currency",
        "paid",
    ]
    for game in reversed(listings.finished_games(access.table_id)):
        for seat in game.summary.seats:
            yield [
                f"{local(game.started_at):%Y-%m-%d %H:%M}",
                PRESETS[game.kind].name,
                text_cell(game.id),
                game.summary.rounds,
                text_cell(names[seat.player_id]),
                int(seat.won),
                seat.status,
                seat.score,
                Decimal(plain_amount(seat.net)),
                access.currency,
                "cash" if game.summary.cash else "tab",
            ]
