"""What the operator's proxies say of a request. Nobody else's word is taken."""

from contextlib import suppress
from ipaddress import ip_address

from stackproof_service.http.bodies import RECEIVED_AT
from stackproof_service.serving.calls import Environ
from stackproof_service.settings import settings

# A proxy's time that is further back than this comes from a wrong clock.
LONGEST_DELAY_MS = 120_000


def apply_forwarding_headers(environ: Environ) -> None:
    """Put the client's address, scheme and time of receipt in place of the proxy's."""
    forwarded = environ.get("HTTP_X_FORWARDED_FOR", "").replace(",", " ").split()
    hops = 0
    while forwarded and _is_proxy(environ.get("REMOTE_ADDR", ""), hops):
        environ["REMOTE_ADDR"] = forwarded.pop()
        hops += 1
    if not hops:
        return
    if environ.get("HTTP_X_FORWARDED_PROTO") == "https":
        environ["wsgi.url_scheme"] = "https"
    if settings().proxy_sets_receipt_time:
        with suppress(KeyError, ValueError, OverflowError):
            at_proxy = round(float(environ["HTTP_X_RECEIVED_AT"]) * 1000)
            if 0 <= environ[RECEIVED_AT] - at_proxy <= LONGEST_DELAY_MS:
                environ[RECEIVED_AT] = at_proxy


def _is_proxy(address: str, hops_so_far: int) -> bool:
    trusted = settings().trusted_proxies
    if isinstance(trusted, int):
        return hops_so_far < trusted
    try:
        return any(ip_address(address) in network for network in trusted)
    except ValueError:
        return False
