"""One POST to a receiver, at an address that was checked, in a bounded time.

It uses `http.client`, which follows no redirect and takes no proxy from the environment.
"""

import socket
import ssl
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from http.client import HTTPConnection, HTTPException
from typing import Final

from stackproof_scoring.webhooks.addresses import PrivateAddress, Target, resolve

ATTEMPT_SECONDS: Final = 15.0
MOST_ADDRESSES: Final = 4


@dataclass(frozen=True)
class Answer:
    """An answer's body is never read, so a webhook cannot be used to fetch a page."""

    status: int | None = None
    error: str | None = None
    retry_after_ms: int = 0


def post(url: str, headers: Mapping[str, str], body: bytes) -> Answer:
    target = Target.of(url)
    deadline = time.monotonic() + ATTEMPT_SECONDS
    try:
        with _connect(resolve(target), target.port) as link, _cut_at(deadline, link):
            return _exchange(link, target, headers, body)
    except PrivateAddress as refusal:
        return Answer(error=str(refusal))
    except socket.gaierror:
        return Answer(error=f"the name {target.host} was not found")
    except ssl.SSLCertVerificationError as error:
        return Answer(error=f"the certificate was refused: {error.verify_message}")
    except (OSError, HTTPException) as error:
        if isinstance(error, TimeoutError) or time.monotonic() >= deadline:
            return Answer(error=f"no answer within {ATTEMPT_SECONDS:g} s")
        if isinstance(error, OSError):
            return Answer(error=f"the connection failed: {error.strerror or 'it was closed'}")
        return Answer(error="the answer was not HTTP")


def _connect(addresses: Sequence[str], port: int) -> socket.socket:
    # The last of a long list is kept, since it is the likeliest to be of the other IP version.
    *others, last = addresses
    others = others[: MOST_ADDRESSES - 1]
    seconds_each = ATTEMPT_SECONDS / (len(others) + 1)
    for address in others:
        with suppress(OSError):
            return socket.create_connection((address, port), seconds_each)
    return socket.create_connection((last, port), seconds_each)


@contextmanager
def _cut_at(deadline: float, link: socket.socket) -> Iterator[None]:
    """A socket's own timeout is for each read, which an answer sent byte by byte never meets."""

    def cut() -> None:
        with suppress(OSError):
            handle.shutdown(socket.SHUT_RDWR)

    link.settimeout(ATTEMPT_SECONDS)
    with link.dup() as handle:  # TLS takes the original over.
        timer = threading.Timer(deadline - time.monotonic(), cut)
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
            timer.join()


def _exchange(
    link: socket.socket, target: Target, headers: Mapping[str, str], body: bytes
) -> Answer:
    with closing(HTTPConnection(target.host, target.port)) as connection:
        connection.auto_open = False  # It must never resolve the name itself.
        connection.sock = (
            _tls().wrap_socket(link, server_hostname=target.host) if target.is_tls else link
        )
        connection.request("POST", target.path, body, {"Host": target.host_header, **headers})
        with connection.getresponse() as response:
            status, retry_after = response.status, response.getheader("Retry-After", "")
    if 200 <= status < 300:
        return Answer(status)
    advice = "; redirects are not followed, so use the final URL" if 300 <= status < 400 else ""
    return Answer(status, f"the receiver answered {status}{advice}", _milliseconds(retry_after))


def _milliseconds(seconds: str) -> int:
    try:
        return round(float(seconds) * 1000)
    except (ValueError, OverflowError):
        return 0


@cache
def _tls() -> ssl.SSLContext:
    return ssl.create_default_context()
