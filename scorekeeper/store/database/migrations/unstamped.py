"""For migration 0009: turns what each table holds into items and facts, as a file of it would be.

It knows only the schema of that moment, and the pure rules by which files of that time are read.
"""

from collections import Counter
from typing import Any

import msgspec
from sqlalchemy import Connection, text

from scorekeeper.clock import seconds
from scorekeeper.copies.facts import FILE, HOME, READ_ONLY_COPY
from scorekeeper.copies.merge_lists import first_payments, first_players, give_back
from scorekeeper.copies.payments import Payment, numbered
from scorekeeper.copies.players import final_player
from scorekeeper.formats.merges import Merge

_SETTINGS = ("name", "currency", "county_word", "advice", "time_zone")
_HANDLES = ("paypal", "venmo", "cash_app", "iban", "account_name")


def convert_tables(connection: Connection) -> None:
    homes = set()
    for table in connection.execute(text("SELECT * FROM tables ORDER BY id")).all():
        if table.kept != "here":
            stamp = READ_ONLY_COPY
        else:
            # A later table with the same id was made from a file of the first.
            stamp = FILE if table.public_id and table.public_id in homes else HOME
            homes.add(table.public_id)
        _Conversion(connection, table, stamp).convert()


class _Conversion:
    def __init__(self, connection: Connection, table: Any, stamp: int) -> None:
        self.connection, self.table, self.stamp = connection, table, stamp
        self.players = self.read("SELECT * FROM players WHERE table_id = :table ORDER BY id")
        self.public_id = {row.id: row.public_id for row in self.players}
        self.row_id = {row.public_id: row.id for row in self.players}
        notes = self.read("SELECT body FROM merges WHERE table_id = :table ORDER BY id")
        self.merges = [msgspec.json.decode(row.body, type=Merge) for row in notes]

    def read(self, query: str) -> list[Any]:
        return list(self.connection.execute(text(query), {"table": self.table.id}))

    def write(self, statement: str, rows: list[dict[str, Any]]) -> None:
        if rows:
            self.connection.execute(text(statement), [{"table": self.table.id} | r for r in rows])

    def convert(self) -> None:
        settings = {name: getattr(self.table, name) for name in _SETTINGS}
        for kind, items in (
            ("settings", {"": settings | {"advice": bool(self.table.advice)}}),
            ("player", self.convert_players()),
            ("game", self.convert_games()),
            ("plan", {"": {"plan": self.plan()}}),
            ("payment", self.convert_payments()),
        ):
            self.write(
                "INSERT INTO items (table_id, kind, id, revision, server_digest) "
                "VALUES (:table, :kind, :id, 0, 0)",
                [{"kind": kind, "id": item_id} for item_id in items],
            )
            self.write(
                "INSERT INTO facts (table_id, kind, id, name, stamp, value) "
                "VALUES (:table, :kind, :id, :name, :stamp, :value)",
                [
                    {"kind": kind, "id": item_id, "name": name, "stamp": self.stamp}
                    | {"value": msgspec.json.encode(value).decode()}
                    for item_id, values in items.items()
                    for name, value in values.items()
                ],
            )

    def convert_players(self) -> dict[str, dict[str, Any]]:
        # Empty ones are facts too, or an older file would bring back what was cleared.
        values: dict[str, dict[str, Any]] = {
            row.public_id: dict.fromkeys(("merged", "wallet", *_HANDLES), "")
            | {"name": row.name, "order": order, "retired": bool(row.retired)}
            for order, row in enumerate(self.players, 1)
        }
        at_table = "JOIN players ON id = {} WHERE table_id = :table"
        for row in self.read("SELECT * FROM pay_handles " + at_table.format("player_id")):
            values[row.public_id] |= {name: getattr(row, name) for name in _HANDLES}
        for row in self.read("SELECT * FROM wallet_members " + at_table.format("member_id")):
            values[row.public_id]["wallet"] = self.public_id[row.holder_id]
        for merge in self.merges:
            values[merge.player]["merged"] = merge.into
        give_back(self.merges, values)
        self.write(
            "UPDATE players SET position = :order, merged_into = :into WHERE id = :id",
            [
                {"id": self.row_id[one], "order": facts["order"], "into": facts["merged"] or None}
                for one, facts in values.items()
            ],
        )
        return values

    def convert_games(self) -> dict[str, dict[str, Any]]:
        columns = "id, public_id, started_at, discarded"
        games = self.read(f"SELECT {columns} FROM games WHERE table_id = :table ORDER BY id")
        rows, in_that_second = [], Counter[int]()
        for game in games:
            rows.append({"id": game.id, "order": in_that_second[game.started_at]})
            in_that_second[game.started_at] += 1
        self.write(
            f"UPDATE games SET origin = public_id, position = :order, stamp = {self.stamp} "
            "WHERE id = :id",
            rows,
        )
        first_player = first_players(self.merges)
        seats = self.read(
            "SELECT game_id, number, player_id, public_id FROM seats "
            "JOIN games ON id = game_id WHERE table_id = :table"
        )
        self.write(
            "UPDATE seats SET named_id = :named WHERE game_id = :game AND number = :number",
            [
                {"game": seat.game_id, "number": seat.number}
                | {
                    "named": self.row_id[
                        first_player(seat.public_id, self.public_id[seat.player_id])
                    ]
                }
                for seat in seats
            ],
        )
        return {game.public_id: {"discarded": bool(game.discarded)} for game in games}

    def plan(self) -> list[Any]:
        paid = self.read(
            "SELECT * FROM payments WHERE table_id = :table AND NOT undone ORDER BY id"
        )
        lines = self.read(
            "SELECT * FROM plan_lines WHERE table_id = :table AND owed > 0 ORDER BY id"
        )
        return [
            (
                self.public_id[line.payer_id],
                self.public_id[line.payee_id],
                line.owed,
                [one.client_id for one in paid if one.line_token == line.token],
            )
            for line in lines
        ]

    def convert_payments(self) -> dict[str, dict[str, Any]]:
        rows = self.read("SELECT * FROM payments WHERE table_id = :table ORDER BY id")
        ids = self.public_id
        shown = {
            row.client_id: Payment(
                row.client_id, ids[row.payer_id], ids[row.payee_id], row.amount, row.at
            )
            for row in rows
        }
        first, left_out = first_payments(self.merges, shown, seconds)
        undone = {row.client_id: bool(row.undone) for row in rows}
        undone |= {one.id: one.undone for one in left_out.values()}
        into = {merge.player: merge.into for merge in self.merges}
        self.write(
            "INSERT INTO payments (table_id, client_id, payer_id, payee_id, amount, at, undone, "
            "revision) VALUES (:table, :id, :stays, :stays, :amount, :at, :undone, 0)",
            [
                {"id": one, "amount": first[one].amount, "at": first[one].at, "undone": undone[one]}
                | {"stays": self.row_id[final_player(into, first[one].payer)]}
                for one in left_out
            ],
        )
        payments = numbered(first.values())
        self.write(
            "UPDATE payments SET key = :key, given_id = client_id, named_payer_id = :payer, "
            "named_payee_id = :payee, position = :order, number = :number "
            "WHERE table_id = :table AND client_id = :id",
            [
                {"id": one.id, "key": one.key, "order": one.order, "number": one.number}
                | {"payer": self.row_id[one.payer], "payee": self.row_id[one.payee]}
                for one in payments
            ],
        )
        return {one.key: {"undone": undone[one.id]} for one in payments}
