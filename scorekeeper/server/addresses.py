"""The address at which other phones can reach this server."""

import socket
from ipaddress import ip_address

import ifaddr

ALL_INTERFACES = ("0.0.0.0", "::", "")
_VIRTUAL = (
    "docker",
    "br-",
    # A Mac's, for virtual machines and Internet Sharing.
    "bridge",
    "vmenet",
    "vnic",
    "feth",
    "veth",
    "virbr",
    "vmnet",
    "vbox",
    "tun",
    "utun",
    "tap",
    "wg",
    "tailscale",
    "zt",
)


def lan_address() -> str | None:
    """Pick the address most likely to be on the home wifi. Containers and VPNs come last."""
    found = [
        (
            adapter.nice_name.lower().startswith(_VIRTUAL)
            or "virtual" in adapter.nice_name.lower(),
            not ip.ip.startswith("192.168."),
            not ip_address(ip.ip).is_private,
            ip.ip,
        )
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not ip.ip.startswith(("127.", "169.254."))
    ]
    return min(found)[-1] if found else None


def listening_url(host: str, port: int) -> str:
    if host == "::" and not socket.has_dualstack_ipv6():
        host = "::1"
    elif host in ALL_INTERFACES:
        host = lan_address() or "localhost"
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
