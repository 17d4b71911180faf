"""The API in OpenAPI 3.1. A test holds it to the routes, and real replies to its schemas."""

from typing import Any

from scorekeeper.formats.checking import Id
from scorekeeper.formats.game_file import WrittenGameFile
from scorekeeper.formats.table_file import TableSettings, Transfer, WrittenTableFile
from scorekeeper.formats.wallets import Wallet
from scorekeeper.web.api import results, tournaments
from scorekeeper.web.api.operations import TABLE, Operation
from scorekeeper.web.api.schemas import Schema, components, schema_of
from scorekeeper.web.api.shapes import Balances, Error, Game, Health, Links, Merged, Write

_GAME = f"{TABLE}/games/{{game_id}}"
_OPERATIONS = {
    "GET /healthz": Operation("health", "Whether the database answers", None, Health),
    "GET /api/v1/openapi.json": Operation("describe", "This file", None, dict),
    "POST /api/v1/tables": Operation(
        "openTable", "Make a table", TableSettings, Links, (201,), "hostKey"
    ),
    "POST /api/v1/imports": Operation(
        "importTable", "Make a table from an export", WrittenTableFile, Links, (201,), "hostKey"
    ),
    f"GET {TABLE}/file": Operation("exportTable", "The whole table", None, WrittenTableFile),
    f"POST {TABLE}/merges": Operation(
        "mergeTable", "Merge an export into the table", WrittenTableFile, Merged
    ),
    f"POST {TABLE}/games": Operation(
        "startGame", "Add a game; a known id gets 200", WrittenGameFile, Game, (201, 200)
    ),
    f"GET {_GAME}": Operation("getGame", "Where a game stands", None, Game),
    f"GET {_GAME}/file": Operation("exportGame", "A game's file", None, WrittenGameFile),
    f"POST {_GAME}/entries": Operation(
        "record", "Record an entry or a change, once for each id", Write, Game
    ),
    f"GET {TABLE}/balances": Operation(
        "getBalances", "Who is owed, and the payments that clear it", None, Balances
    ),
    f"POST {TABLE}/payments": Operation(
        "pay", "Record a payment, once for each id", Transfer, Balances
    ),
    f"POST {TABLE}/wallets": Operation(
        "shareWallet", "Replace a wallet; no members dissolves it", Wallet, Balances
    ),
    f"GET {TABLE}/events": Operation(
        "follow", "The table's revision, at once and after each change", None, None
    ),
    **tournaments.OPERATIONS,
    **results.OPERATIONS,
}
_PARAMETERS = {
    "key": "The table's keeper key, or its watch key for reading.",
    "game_id": "The game's id.",
    "tournament_id": "The tournament's id.",
}
_BEARERS = {
    "hostKey": "The last part of the host's link. Needed only with SCOREKEEPER_HOST_ONLY.",
}
_STATUSES = {
    200: "Done.",
    201: "Made.",
    400: "The body is not readable JSON.",
    403: "Not with this key, or from this origin.",
    404: "An unknown key, or a game that this table does not have.",
    409: "A stale version.",
    413: "The body is too large.",
    422: "The rules refuse it, or a field is unknown or out of range.",
    429: "Too many new tables or large files.",
    503: "The database is busy, full or unreachable. Retry with the same id.",
}


def description(root: str) -> dict[str, Any]:
    """Describe the API as it is served under `root`."""
    paths: dict[str, Schema] = {}
    shapes: list[type | None] = [Error]
    for route, operation in _OPERATIONS.items():
        method, path = route.split()
        paths.setdefault(path, {})[method.lower()] = _described(path, operation)
        shapes += [operation.takes, operation.gives]
    return {
        "openapi": "3.1.0",
        "info": {"title": "Scorekeeper", "version": "1"},
        "servers": [{"url": root or "/"}],
        "paths": paths,
        "components": {
            "schemas": components(shapes),
            "securitySchemes": {
                name: {"type": "http", "scheme": "bearer", "description": text}
                for name, text in _BEARERS.items()
            },
        },
    }


def _described(path: str, operation: Operation) -> Schema:
    parameters = [
        {"name": name, "in": "path", "required": True, "description": text, "schema": schema_of(Id)}
        for name, text in _PARAMETERS.items()
        if f"{{{name}}}" in path
    ]
    parameters += [
        {"name": name, "in": "query", "description": text, "schema": schema_of(shape)}
        for name, shape, text in operation.query
    ]
    stream = {"text/event-stream": {"schema": {"type": "string"}}}
    replies = dict.fromkeys(
        operation.successes, _json(operation.gives) if operation.gives else stream
    )
    errors = {503}
    if parameters:
        errors.add(404)
    if operation.query:
        errors.add(422)
    if operation.takes:
        errors |= {400, 403, 409, 413, 422, 429}
    replies |= dict.fromkeys(sorted(errors), _json(Error))
    described: Schema = {
        "operationId": operation.id,
        "summary": operation.summary,
        "parameters": parameters,
        "responses": {
            str(status): {"description": _STATUSES[status], "content": content}
            for status, content in replies.items()
        },
    }
    if operation.takes:
        content = {"*/*": {}} if operation.takes is bytes else _json(operation.takes)
        described["requestBody"] = {"required": True, "content": content}
    if operation.bearer:
        described["security"] = [{operation.bearer: []}, {}]
    return described


def _json(shape: type) -> Schema:
    return {"application/json": {"schema": schema_of(shape)}}
