"""Reads the address of a Scorekeeper server, or one of its links, as a person pastes it."""

import re
from typing import NamedTuple
from urllib.parse import urlsplit

from scorekeeper.formats.checking import ID_PATTERN
from scorekeeper.refusal import Refusal

# A browser lets an https page call these over plain http, and no others.
LOOPBACK = ("localhost", "127.0.0.1")
_HOST = re.compile(r"(?:[a-z0-9](?:[a-z0-9.\-]*[a-z0-9])?|\[[0-9a-f:]+\])(?::[0-9]{1,5})?")
_PATH = re.compile(
    rf"(?P<prefix>(?:/[\w.~%\-]+)*?)"
    rf"(?:/phone(?:/.*)?|/(?i:tv)|/host/(?P<host>{ID_PATTERN})|/t/(?P<table>{ID_PATTERN})(?:/.*)?)?",
    re.ASCII,
)
_LONGEST = 500
# What a sentence or a chat puts around a link. No address of ours begins or ends with any of it.
_BEFORE_A_LINK = "(<\"'“”‘’„«»*"
_AFTER_A_LINK = "/.,;:!?)>\"'“”‘’«»*… \u00a0\u200b\u200e\u200f"


class ServerLink(NamedTuple):
    # With no slash at its end.
    address: str
    host_key: str = ""
    table_key: str = ""


def trim_path(path: str) -> str:
    """Remove the punctuation that a chat has left at the end of a link's path."""
    return path.rstrip(f"{_AFTER_A_LINK}]}}")


def read_server_link(typed: str) -> ServerLink:
    text = typed.strip().lstrip(_BEFORE_A_LINK).rstrip(_AFTER_A_LINK)
    try:
        url = urlsplit(text if "://" in typed else f"https://{text}")
        host, _port = url.netloc.lower().encode("idna").decode(), url.port
    except ValueError:
        raise Refusal("not_an_address", field="address") from None
    path = _PATH.fullmatch(trim_path(url.path)) if len(text) <= _LONGEST else None
    if not path or not _HOST.fullmatch(host) or url.scheme not in ("http", "https"):
        raise Refusal("not_an_address", field="address")
    if url.scheme == "http" and url.hostname not in LOOPBACK:
        raise Refusal("plain_http", field="address")
    address = f"{url.scheme}://{host}{path['prefix']}"
    return ServerLink(address, path["host"] or "", path["table"] or "")
