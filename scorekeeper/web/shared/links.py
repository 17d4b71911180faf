"""A link that another phone will open: its address, and its QR code."""

from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

import segno
from flask import request
from markupsafe import Markup

from scorekeeper.web.shared.context import config, own_origin


def shared_origin() -> str:
    """Return the address in use, or the one on the network in place of localhost."""
    origin, lan_origin = own_origin(), config().lan_origin
    if config().public_url or not lan_origin or not is_only_here(origin):
        return origin
    return lan_origin(int(request.environ["SERVER_PORT"]))


def qr_code(link: str) -> Markup:
    return Markup(
        segno.make(link, micro=False).svg_inline(omitsize=True, border=3, dark="#000", light="#fff")
    )


def is_only_here(origin: str) -> bool:
    """Say whether this address means "this machine" to whoever uses it."""
    try:
        host = urlsplit(origin).hostname or ""
    except ValueError:
        return False
    with suppress(ValueError):
        address = ip_address(host)
        return address.is_loopback or address.is_unspecified
    return host.split(".")[-1] == "localhost"
