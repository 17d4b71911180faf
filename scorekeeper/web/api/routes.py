"""The JSON API. Its routes and shapes are public: see docs/api.md."""

from typing import Any

from flask import Blueprint, Response, g, request
from flask.typing import ResponseReturnValue
from msgspec import UNSET
from msgspec.structs import asdict

from scorekeeper.actions import exports, games, merges, tables
from scorekeeper.actions.payments import record_payment
from scorekeeper.actions.wallets import set_wallet
from scorekeeper.clock import seconds
from scorekeeper.formats import game_file, table_file
from scorekeeper.formats.checking import conform
from scorekeeper.formats.entries import read_change
from scorekeeper.formats.game_file import game_state, read_game_file, read_moment
from scorekeeper.formats.json_text import json_file
from scorekeeper.formats.table_file import TableFile, TableSettings, Transfer
from scorekeeper.formats.wallets import Wallet
from scorekeeper.store.access import host_key
from scorekeeper.store.database.transactions import read_steadily
from scorekeeper.store.games.log import StoredGame
from scorekeeper.store.parts import payments, plans
from scorekeeper.store.rate_limits import check_new_table_rate
from scorekeeper.store.roster import Roster
from scorekeeper.web.access import check_may_open_tables
from scorekeeper.web.api import results, tournaments
from scorekeeper.web.api.description import description
from scorekeeper.web.api.operations import TABLE_ROUTE, body, link, reply
from scorekeeper.web.api.shapes import (
    Balances,
    Game,
    Health,
    Links,
    Merged,
    SuggestedPayment,
    Write,
)
from scorekeeper.web.shared.bodies import allow_body
from scorekeeper.web.shared.context import access, client_address, stored_game

blueprint = Blueprint("api", __name__)
blueprint.register_blueprint(tournaments.blueprint)
blueprint.register_blueprint(results.blueprint)
_GAME = f"{TABLE_ROUTE}/games/<id:game_id>"


@blueprint.get("/healthz")
def health() -> ResponseReturnValue:
    return reply(Health(ok=bool(host_key())))


@blueprint.get("/api/v1/openapi.json")
def describe() -> ResponseReturnValue:
    return description(request.script_root)


@blueprint.post("/api/v1/tables")
def open_table() -> ResponseReturnValue:
    check_may_open_tables()
    check_new_table_rate(client_address())
    return _opened(tables.new_table(conform(body(), TableSettings)))


@blueprint.post("/api/v1/imports")
def import_table() -> ResponseReturnValue:
    check_may_open_tables()
    check_new_table_rate(client_address())
    allow_body(table_file.MOST_BYTES)
    return _opened(table_file.read_table_file(body()))


@blueprint.get(f"{TABLE_ROUTE}/file")
def export_table() -> ResponseReturnValue:
    return Response(json_file(exports.export_table(access())), mimetype="application/json")


@blueprint.post(f"{TABLE_ROUTE}/merges")
def merge() -> ResponseReturnValue:
    allow_body(table_file.MOST_BYTES)
    return reply(Merged(bool(merges.merge_file(access(), table_file.read_table_file(body())))))


@blueprint.post(f"{TABLE_ROUTE}/games")
def start_game() -> ResponseReturnValue:
    allow_body(game_file.MOST_BYTES)
    stored, new = games.start_game(access(), read_game_file(body()))
    return _state(stored), 201 if new else 200


@blueprint.get(_GAME)
def game() -> ResponseReturnValue:
    return _state(stored_game())


@blueprint.get(f"{_GAME}/file")
def export_game() -> ResponseReturnValue:
    return exports.export_game(stored_game())


@blueprint.post(f"{_GAME}/entries")
def record() -> ResponseReturnValue:
    write = conform(body(), Write)
    at = (
        None
        if write.at is None
        else seconds(read_moment(write.at, "at").isoformat(), access().time_zone)
    )
    stored = games.record(
        access(), g.game_id, write.id, write.version, lambda _: read_change(write.entry), at
    )
    return _state(stored)


@blueprint.get(f"{TABLE_ROUTE}/balances")
def balances() -> ResponseReturnValue:
    return reply(read_steadily(access().table_id, _balances))


@blueprint.post(f"{TABLE_ROUTE}/payments")
def pay() -> ResponseReturnValue:
    record_payment(access(), conform(body(), Transfer))
    return balances()


@blueprint.post(f"{TABLE_ROUTE}/wallets")
def share_wallet() -> ResponseReturnValue:
    set_wallet(access(), conform(body(), Wallet))
    return balances()


def _opened(table: TableFile) -> ResponseReturnValue:
    opened = tables.open_table(table, client_address())
    links = Links(
        key=opened.key,
        watch_key=opened.watch_key,
        url=link("table.show", key=opened.key),
        watch_url=link("table.show", key=opened.watch_key),
    )
    return reply(links), 201


def _state(stored: StoredGame) -> dict[str, Any]:
    return reply(
        Game(
            **asdict(game_state(stored.game, stored.names)),
            id=stored.id,
            version=stored.version,
            url=link("board.show", game_id=stored.id),
            discarded=stored.discarded,
            version_of=stored.version_of or UNSET,
        )
    )


def _balances() -> Balances:
    table_id = access().table_id
    # In the order that they first came, which scripts may rely on.
    roster, owed = Roster(table_id), payments.balances(table_id)
    names = {one.id: one.name for one in roster.people.values() if one.id not in roster.taken_back}
    return Balances(
        balances={name: owed[player_id] for player_id, name in names.items()},
        payments=[
            SuggestedPayment(names[line.payer_id], names[line.payee_id], line.owed)
            for line in plans.plan(table_id)
            if line.owed
        ],
    )
