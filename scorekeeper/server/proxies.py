"""Whose X-Forwarded headers are believed."""

import asyncio
import logging
import socket
from collections.abc import Iterable
from ipaddress import IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug.middleware.proxy_fix import ProxyFix

from scorekeeper.refusal import Refusal

# A container's name gets a new address when it is made again, and none until it has started.
_LOOK_UP_SECONDS = 10
_ANYONE = "0.0.0.0/0, ::/0"
_log = logging.getLogger(__name__)


class Proxies:
    def __init__(self, setting: str = "") -> None:
        """Read a list of addresses, networks and host names, with commas between them."""
        self._networks: list[IPv4Network | IPv6Network] = []
        self._named: dict[str, set[str] | None] = {}
        for one in (_ANYONE if setting == "*" else setting).replace(",", " ").split():
            try:
                self._networks.append(ip_network(one, strict=False))
            except ValueError:
                if "/" in one or ":" in one:
                    raise Refusal("trusted_proxy", given=one) from None
                self._named[one] = None

    def applied_to(self, app: WSGIApplication) -> WSGIApplication:
        """Wrap the app, so that it goes by the forwarded headers of a trusted proxy."""
        proxied = ProxyFix(app, x_host=1)

        def choose(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
            trusted = self.trusts(environ.get("REMOTE_ADDR", ""))
            return (proxied if trusted else app)(environ, start_response)

        return choose

    def trusts(self, peer: str) -> bool:
        if not peer:
            return False
        address = ip_address(peer)
        if isinstance(address, IPv6Address):
            address = address.ipv4_mapped or address
        return any(address in network for network in self._networks) or any(
            str(address) in found for found in self._named.values() if found
        )

    def look_up_names(self) -> None:
        for name, before in self._named.items():
            try:
                self._named[name] = {str(one[4][0]) for one in socket.getaddrinfo(name, None)}
            except (OSError, UnicodeError):
                if before != set():
                    _log.warning("The trusted proxy %s has no address at present.", name)
                self._named[name] = set()

    async def keep_looking_up_names(self) -> None:
        while self._named:
            await asyncio.sleep(_LOOK_UP_SECONDS)
            await asyncio.to_thread(self.look_up_names)
