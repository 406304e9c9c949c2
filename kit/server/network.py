"""The port to listen on, and the address that phones can reach it at."""

import errno
import ipaddress
import os
import re
import socket
from collections.abc import Iterable
from contextlib import suppress

import psutil

from kit.core import BadInput

LOOPBACK = "127.0.0.1"
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "virtualbox", "vmware", "tun", "utun", "tap", "wg", "zt")


def _answers(port: int) -> bool:
    """macOS and Windows let one server take a port on loopback while another has it on every address."""
    with socket.socket() as probe:
        probe.settimeout(0.2)
        return probe.connect_ex((LOOPBACK, port)) == 0


def routed_address() -> str | None:
    """This computer's address on its default route. Connecting a UDP socket looks that up, and sends nothing."""
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))  # Reserved for documentation.
        return str(probe.getsockname()[0])
    return None


def listen(ports: Iterable[int], lan: bool) -> socket.socket:
    """A socket on the first port that is free."""
    problem = ""
    for port in ports:
        try:
            if port and _answers(port):
                raise OSError(errno.EADDRINUSE, "")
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
    routed = routed_address()
    # A VPN may have the default route, and a virtual adapter may have an ordinary name.
    ranked = [
        (name.lower().startswith(_VIRTUAL), str(ip) != routed, not ip.is_private, str(ip)[:8] != "192.168.", str(ip))
        for name, addresses in psutil.net_if_addrs().items()
        for ip in (ipaddress.ip_address(each.address) for each in addresses if each.family == socket.AF_INET)
        if name in running and not ip.is_loopback and not ip.is_link_local
    ]
    return min(ranked)[-1] if ranked else None


def public_address(url: str) -> tuple[str, str]:
    """The origin of `--url`, as a browser would send it, and its sub-path."""
    found = re.fullmatch(r"(?ai)(https://(?:[a-z0-9.-]+|\[[0-9a-f:]+\])(?::\d{1,5})?)((?:/[\w~-][\w.~-]*)*)/?", url)
    if not found:
        raise BadInput("--url must be an https address with no query, such as https://games.example.org/kit.")
    return found[1].lower().removesuffix(":443"), found[2]
