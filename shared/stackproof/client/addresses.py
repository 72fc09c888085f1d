"""Servers' addresses as people type them, and names as parts of a path."""

from typing import Final
from urllib.parse import quote, urlsplit

from stackproof.client.errors import ClientError

DEFAULT_URL: Final = "http://127.0.0.1:8000"
PREFIX: Final = "/api/v1"

_LOCAL_HOSTS: Final = ("localhost", "127.0.0.1", "::1")
_USUAL_PORTS: Final = {"http": 80, "https": 443}


def server_url(typed: str) -> str:
    """One spelling for each server. With no scheme it is https, unless it is this machine."""
    text = typed.strip()
    try:
        parts = urlsplit(text if "://" in text else f"//{text}")
        host, port = parts.hostname, parts.port
    except ValueError:
        raise _not_a_server(typed) from None
    scheme = parts.scheme or ("http" if host in _LOCAL_HOSTS else "https")
    has_extras = parts.username is not None or parts.query or parts.fragment
    if not host or scheme not in _USUAL_PORTS or has_extras or " " in text:
        raise _not_a_server(typed)
    authority = f"[{host}]" if ":" in host else host
    if port not in (None, _USUAL_PORTS[scheme]):
        authority += f":{port}"
    return f"{scheme}://{authority}{parts.path.rstrip('/').removesuffix(PREFIX)}"


def segment(name: str) -> str:
    """A name or id as one part of a path, whatever characters it holds."""
    if name in ("", ".", ".."):  # Even when escaped, these would address another route.
        raise ClientError("invalid", f"{name!r} is not a name or an id")
    return quote(name, safe="", errors="replace")


def _not_a_server(typed: str) -> ClientError:
    return ClientError("bad_url", f"{typed!r} is not a server's address, such as {DEFAULT_URL}")
