"""Which URLs a webhook may have, and which addresses it may reach."""

import socket
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from string import punctuation
from typing import Final, Self
from urllib.parse import quote, urlsplit

from stackproof_service.settings import settings

DEFAULT_PORTS: Final = {"http": 80, "https": 443}
GLOBAL_UNICAST: Final = ip_network("2000::/3")
NAT64: Final = ip_network("64:ff9b::/96")
# Some versions of Python call these global.
ALSO_PRIVATE: Final = (
    ip_network("192.0.0.0/24"),  # Protocol assignments.
    ip_network("168.63.129.16/32"),  # Azure's host agent.
    ip_network("2002::/16"),  # 6to4, which can wrap any IPv4 address.
)


class PrivateAddress(Exception):
    """A host is, or resolves to, an address that is not on the public internet."""


@dataclass(frozen=True)
class Target:
    """A URL in the parts that a request needs, all ASCII."""

    is_tls: bool
    host: str
    port: int
    path: str

    @classmethod
    def of(cls, url: str) -> Self:
        """Raises a ValueError that says what to change."""
        if not url.isprintable() or " " in url:
            raise ValueError("cannot hold spaces or control characters")
        try:
            parts = urlsplit(url)
            host, port = (parts.hostname or "").encode("idna").decode(), parts.port
        except ValueError:
            raise ValueError("its host or port cannot be read") from None
        if parts.scheme not in DEFAULT_PORTS or not host:
            raise ValueError("use a whole http or https URL, such as https://example.org/hook")
        if parts.username is not None:
            raise ValueError("cannot hold a user name or password; check the signature instead")
        if port == 0:
            raise ValueError("its port cannot be 0")
        path = (parts.path or "/") + (f"?{parts.query}" if parts.query else "")
        port = port or DEFAULT_PORTS[parts.scheme]
        return cls(parts.scheme == "https", host, port, quote(path, safe=punctuation))

    @property
    def host_header(self) -> str:
        name = f"[{self.host}]" if ":" in self.host else self.host
        is_default = self.port == DEFAULT_PORTS["https" if self.is_tls else "http"]
        return name if is_default else f"{name}:{self.port}"


def resolve(target: Target) -> list[str]:
    """The addresses to connect to. Use these and not the name, whose next answer may differ."""
    found = socket.getaddrinfo(target.host, target.port, type=socket.SOCK_STREAM)
    addresses = list(dict.fromkeys(str(entry[4][0]) for entry in found))
    if not settings().webhooks_allow_private and not all(
        is_public(ip_address(address)) for address in addresses
    ):
        # The address is left out: it would show an organiser the operator's internal network.
        raise PrivateAddress(
            f"{target.host} has a private, loopback or link-local address; "
            "the operator can allow those with STACKPROOF_WEBHOOKS_ALLOW_PRIVATE=on"
        )
    return addresses


def is_public(address: IPv4Address | IPv6Address) -> bool:
    if isinstance(address, IPv6Address):
        if address.ipv4_mapped or address in NAT64:
            return is_public(IPv4Address(address.packed[-4:]))
        if address not in GLOBAL_UNICAST:
            return False
    is_listed = any(address in network for network in ALSO_PRIVATE)
    return address.is_global and not address.is_multicast and not is_listed
