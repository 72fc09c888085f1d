"""The socket that `up` listens on, and the addresses at which it is reached."""

import errno
import socket
from ipaddress import IPv4Address, IPv6Address, ip_address

import click
import psutil

from stackproof_ops.server import BACKLOG


def listen(host: str, port: int) -> socket.socket:
    """The socket stays with the supervisor, so callers queue while gunicorn is restarted."""
    host = host.strip("[]")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        address = socket.getaddrinfo(host, port, family, socket.SOCK_STREAM)[0][4]
        return socket.create_server(
            address, family=family, backlog=BACKLOG, dualstack_ipv6=host == "::"
        )
    except (OSError, ValueError) as error:
        raise click.ClickException(_explain(error, host, port)) from error


def own_url(listener: socket.socket) -> str:
    """Where programs on this machine reach the platform."""
    host, port = listener.getsockname()[:2]
    address = ip_address(host)
    return _url(IPv4Address("127.0.0.1") if address.is_unspecified else address, port)


def players_urls(listener: socket.socket) -> list[str]:
    """What players should open. Nobody can open 0.0.0.0, so it stands for each network's own."""
    host, port = listener.getsockname()[:2]
    if not ip_address(host).is_unspecified:
        return [own_url(listener)]
    running = {name for name, state in psutil.net_if_stats().items() if state.isup}
    addresses = [
        IPv4Address(one.address)
        for name, interface in psutil.net_if_addrs().items()
        for one in interface
        if name in running and one.family == socket.AF_INET
    ]
    addresses.sort(key=lambda address: (address.is_loopback, address.is_link_local))
    return [_url(address, port) for address in addresses] or [own_url(listener)]


def _url(address: IPv4Address | IPv6Address, port: int) -> str:
    return f"http://[{address}]:{port}" if address.version == 6 else f"http://{address}:{port}"


def _explain(error: Exception, host: str, port: int) -> str:
    number = getattr(error, "errno", None)
    if number == errno.EADDRINUSE:
        return f"Port {port} is in use by another program. Choose another with --port."
    if number == errno.EACCES:
        return f"Port {port} cannot be used (permission denied). Choose another with --port."
    return f"{host!r} is not an address of this machine. Give --host one that is, or 0.0.0.0."
