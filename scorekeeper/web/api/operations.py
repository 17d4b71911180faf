"""How an operation of the API is described, and how it reads its body and replies."""

from typing import Any, NamedTuple

from flask import request, url_for
from msgspec import Struct, to_builtins

from scorekeeper.formats.json_text import read_json
from scorekeeper.web.shared.context import own_origin

# As OpenAPI writes it, and as Flask does.
TABLE, TABLE_ROUTE = "/api/v1/tables/{key}", "/api/v1/tables/<id:key>"


class Operation(NamedTuple):
    id: str
    summary: str
    # `bytes` for a file.
    takes: type | None
    # None for the stream.
    gives: type | None
    successes: tuple[int, ...] = (200,)
    # What goes in `Authorization`.
    bearer: str | None = None
    # Each parameter's name, type and meaning.
    query: tuple[tuple[str, Any, str], ...] = ()


def body() -> object:
    return read_json(request.get_data(cache=False))


def reply(fields: Struct) -> dict[str, Any]:
    plain: dict[str, Any] = to_builtins(fields)
    return plain


def link(endpoint: str, **values: Any) -> str:
    return own_origin() + url_for(endpoint, **values)
