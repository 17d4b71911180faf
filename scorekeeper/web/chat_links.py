"""Opens links as they arrive from a chat or a TV's keyboard: `/t/KEY).`, `/TV`, `/tv/`."""

import re

from flask import Flask, redirect, request
from werkzeug.exceptions import NotFound
from werkzeug.wrappers import Response

from scorekeeper.formats.server_address import trim_path
from scorekeeper.web.shared.context import for_a_program
from scorekeeper.web.shared.prefix import as_in_links


def install(app: Flask) -> None:
    app.before_request(_redirect_to_clean_path)


def _redirect_to_clean_path() -> Response | None:
    unknown = isinstance(request.routing_exception, NotFound)
    if not unknown or request.method not in ("GET", "HEAD") or for_a_program():
        return None
    path = re.sub("(?i)/tv$", "/tv", trim_path(request.path)) or "/"
    if path == request.path:
        return None
    query = request.query_string.decode("latin-1")
    return redirect(as_in_links(request.script_root + path) + (query and f"?{query}"), 303)
