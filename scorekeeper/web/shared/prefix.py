"""A Flask whose addresses are right under any path prefix, and are built only once."""

from functools import lru_cache
from typing import Any
from urllib.parse import quote

from flask import Flask, Request, g, has_request_context, request
from werkzeug.routing import MapAdapter

# What an address takes from the request's own, unless it is given.
IDS = ("key", "game_id")
_MOST_ADDRESSES = 4096


def as_in_links(path: str) -> str:
    return quote(path, safe="/!$&'()*+,:;=@")


class PrefixedFlask(Flask):
    def __init__(self, *args: Any, **settings: Any) -> None:
        super().__init__(*args, **settings)
        self._built = lru_cache(_MOST_ADDRESSES)(self._build)

    def create_url_adapter(self, request: Request | None) -> MapAdapter | None:
        adapter = super().create_url_adapter(request)
        if adapter:
            # Werkzeug leaves it unquoted, and scripts compare our links with the browser's own.
            adapter.script_name = as_in_links(adapter.script_name)
        return adapter

    def url_for(self, /, endpoint: str, **values: Any) -> str:
        given = {name: one for name, one in values.items() if one is not None or name[0] != "_"}
        # Only those made of ids, which are short and come again and again.
        if given.keys() - IDS or endpoint[0] == "." or not has_request_context():
            return super().url_for(endpoint, **values)
        own = (request.script_root, *map(g.get, IDS))
        return self._built(own, endpoint, **given)

    def _build(self, _own: object, endpoint: str, **ids: Any) -> str:
        return super().url_for(endpoint, **ids)
