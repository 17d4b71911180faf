"""A Flask whose addresses are right under any path prefix."""

from urllib.parse import quote

from flask import Flask, Request
from werkzeug.routing import MapAdapter


def as_in_links(path: str) -> str:
    """Percent-encode a path as a browser does."""
    return quote(path, safe="/!$&'()*+,:;=@")


class PrefixedFlask(Flask):
    def create_url_adapter(self, request: Request | None) -> MapAdapter | None:
        adapter = super().create_url_adapter(request)
        if adapter:
            # Werkzeug leaves it unquoted, and scripts compare our links with the browser's own.
            adapter.script_name = as_in_links(adapter.script_name)
        return adapter
