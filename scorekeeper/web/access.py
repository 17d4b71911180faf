"""Who gets in. Every route with a table's key passes through here before its view."""

import secrets
from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec, TypeVar

from flask import Flask, Response, abort, current_app, g, request
from werkzeug.routing import BaseConverter

from scorekeeper.formats.checking import ID_PATTERN
from scorekeeper.formats.server_address import LOOPBACK
from scorekeeper.refusal import Forbidden
from scorekeeper.store.access import access_for, host_key
from scorekeeper.store.tournaments import current_game
from scorekeeper.web.shared import cookies
from scorekeeper.web.shared.context import access, by_script, config, for_a_program

P = ParamSpec("P")
R = TypeVar("R")
_READS = ("GET", "HEAD", "OPTIONS")
_LONGEST_HOST = 260
# What an address takes from the request's own, unless it is given.
_IDS = ("key", "game_id", "tournament_id")
# The one blueprint that other sites may post to. It goes by no cookie, so they borrow nothing.
OPEN_TO_OTHER_SITES = "sync_protocol"
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; "
    "manifest-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'; "
    "font-src 'self'; connect-src 'self'"
)
# A phone's pages carry its tables to whichever server their keeper names.
_PHONE_POLICY = " ".join([_POLICY, "https:", *(f"http://{host}:*" for host in LOOPBACK)])
# The second is how a page tells our reply from that of a wifi sign-in page or a proxy.
_HEADERS = {"X-Content-Type-Options": "nosniff", "Scorekeeper": "1"}
# Not no-referrer, which would make our own forms send "Origin: null".
_PAGE_HEADERS = {"Referrer-Policy": "same-origin", "X-Robots-Tag": "noindex"}


class _Id(BaseConverter):
    regex = ID_PATTERN


def install(app: Flask) -> None:
    app.url_map.converters["id"] = _Id
    app.url_value_preprocessor(_take_ids)
    app.url_defaults(_give_ids)
    app.before_request(_admit)
    app.after_request(_add_headers)


def keeper_only(view: Callable[P, R]) -> Callable[P, R]:
    """Refuse a watch link a page of controls. Writes need no marking: it is refused them all."""

    @wraps(view)
    def guarded(*args: P.args, **kwargs: P.kwargs) -> R:
        if not access().keeper:
            access().check_keeper()
        return view(*args, **kwargs)

    return guarded


def bearer() -> str:
    return request.headers.get("Authorization", "").removeprefix("Bearer ")


def is_host_key(key: str) -> bool:
    return bool(key) and secrets.compare_digest(key.encode(), host_key().encode())


def may_open_tables() -> bool:
    return not config().host_only or is_host_key(bearer()) or is_host_key(cookies.host_key())


def check_may_open_tables() -> None:
    if not may_open_tables():
        raise Forbidden("host_only")


def _take_ids(_endpoint: str | None, values: dict[str, Any] | None) -> None:
    for name in _IDS:
        if values and name in values:
            setattr(g, name, values.pop(name))


def _give_ids(endpoint: str, values: dict[str, Any]) -> None:
    for name in _IDS:
        if (
            name not in values
            and name in g
            and current_app.url_map.is_endpoint_expecting(endpoint, name)
        ):
            values[name] = g.get(name)


def _admit() -> Response | None:
    if len(request.host) > _LONGEST_HOST:
        abort(400)
    writes = request.method not in _READS
    if writes and request.blueprint != OPEN_TO_OTHER_SITES and _from_elsewhere():
        raise Forbidden("from_another_site")
    if "key" not in g:
        return None
    g.access = table = access_for(g.key)
    if table.group and "game_id" in g:
        table.at_own_game = g.game_id == current_game(*table.group)
    # A group's write to any game goes on to its action, which knows a retry from a late write.
    if writes and not (table.group and "game_id" in g):
        table.check_keeper()
    if not writes and request.headers.get("Seen-Revision") == str(table.revision):
        # Not 304, which a browser would answer from its cache.
        return Response(status=204)
    return None


def _from_elsewhere() -> bool:
    origin = request.headers.get("Origin")
    if origin is None:
        return request.headers.get("Sec-Fetch-Site") == "cross-site"
    # Either scheme, since a proxy may have ended the https without saying so.
    ours = (f"http://{request.host}", f"https://{request.host}", config().public_url or "")
    return not origin or origin.lower() not in map(str.lower, ours)


def _add_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    # What a script fetches goes into a page, and is under that page's policies.
    if by_script():
        return response
    response.headers.update(_PAGE_HEADERS)
    response.headers["Content-Security-Policy"] = _PHONE_POLICY if config().on_phone else _POLICY
    if "access" in g and response.status_code == 200 and not for_a_program():
        cookies.remember_table(response, g.key)
    return response
