"""The port to listen on, and the address that phones can reach it at."""

import errno
import ipaddress
import os
import socket
from collections.abc import Iterable

import psutil

from kit.core import BadInput

LOOPBACK = "127.0.0.1"
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "virtualbox", "vmware", "tun", "utun", "tap", "wg", "zt")


def listen(ports: Iterable[int], lan: bool) -> socket.socket:
    """A socket on the first port that is free."""
    problem = ""
    for port in ports:
        try:
            listener = socket.create_server(("" if lan else LOOPBACK, port), backlog=256)
        except OSError as error:
            why = (
                "is in use" if error.errno == errno.EADDRINUSE else f"cannot be used ({os.strerror(error.errno or 0)})"
            )
            problem = problem or f"Port {port} {why}: choose another with --port."
        else:
            listener.setblocking(False)
            return listener
    raise BadInput(problem)


def lan_address() -> str | None:
    """This computer's likeliest address on a home or school network. PLAYKIT_ADDRESS overrules the guess."""
    if chosen := os.environ.get("PLAYKIT_ADDRESS"):
        return chosen
    running = {name for name, link in psutil.net_if_stats().items() if link.isup}
    ranked = [
        (name.lower().startswith(_VIRTUAL), not ip.is_private, not str(ip).startswith("192.168."), str(ip))
        for name, addresses in psutil.net_if_addrs().items()
        for ip in (ipaddress.ip_address(each.address) for each in addresses if each.family == socket.AF_INET)
        if name in running and not ip.is_loopback and not ip.is_link_local
    ]
    return min(ranked)[-1] if ranked else None
