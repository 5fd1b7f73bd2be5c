"""This machine's addresses on the local network, read from its interfaces. Nothing is contacted."""

import ipaddress
import socket

import psutil

from ...errors import Failure

_VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "tun", "utun", "tailscale", "wg")


def addresses() -> list[str]:
    """Private IPv4 addresses only, the likeliest first."""
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = []
    for name, entries in psutil.net_if_addrs().items():
        for entry in entries:
            if name in up and entry.family == socket.AF_INET:
                ip = ipaddress.ip_address(entry.address)
                if ip.is_private and not ip.is_loopback:
                    found.append((name.lower().startswith(_VIRTUAL), ip.is_link_local, str(ip)))
    if not found:
        raise Failure("this machine is on no local network: join one, or leave out --lan")
    return list(dict.fromkeys(address for *_, address in sorted(found)))
