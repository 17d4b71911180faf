"""What this browser remembers: the links that it has opened, and its reader's choices.

Each key has a cookie of its own, so a reply under a watch link never repeats a keeper's key.
"""

import hashlib
import re
import time

from flask import request, url_for
from werkzeug.wrappers import Response

from scorekeeper.formats.checking import ID_PATTERN
from scorekeeper.web.shared.context import config

_TABLE = "table-"
_HOST = "host"
_MOST_TABLES = 30
_DAY = 24 * 60 * 60
_VALUE = re.compile(rf"([0-9]{{1,9}})\.({ID_PATTERN})")


def tag_of(key: str) -> str:
    """Return the tag that names a key's cookie, without giving the key away."""
    return hashlib.sha256(key.encode()).hexdigest()[:10]


def table_keys() -> dict[str, str]:
    """Return the keys that this browser has opened, by tag, least recently opened first."""
    found_keys = [
        (int(found[1]), name.removeprefix(_TABLE), found[2])
        for name, value in request.cookies.items()
        if name.startswith(_TABLE) and (found := _VALUE.fullmatch(value))
    ]
    return {tag: key for _, tag, key in sorted(found_keys)}


def remember_table(response: Response, key: str) -> None:
    name, value = _TABLE + tag_of(key), f"{int(time.time()) // _DAY}.{key}"
    if request.cookies.get(name) != value:
        for tag in list(table_keys())[:-_MOST_TABLES]:
            response.delete_cookie(_TABLE + tag, path=_path())
        remember(response, name, value)


def large_text() -> bool:
    """Tell whether the larger text has been chosen on this phone."""
    return request.cookies.get("text") == "large"


def host_key() -> str:
    return request.cookies.get(_HOST, "")


def remember_host(response: Response, key: str) -> None:
    remember(response, _HOST, key)


def remember(response: Response, name: str, value: str) -> None:
    secure = request.is_secure or (config().public_url or "").startswith("https:")
    response.set_cookie(
        name, value, max_age=400 * _DAY, path=_path(), httponly=True, samesite="Lax", secure=secure
    )


def _path() -> str:
    """Return the cookies' path. Under a prefix, other sites on the host must not get the keys."""
    return url_for("home.show")
