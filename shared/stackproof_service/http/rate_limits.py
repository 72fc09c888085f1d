"""Rate limits: counted in Redis, and in each process's memory while Redis is down."""

import ipaddress
import math
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import redis
from flask import Flask, request
from flask_limiter import Limiter

from stackproof_service.http.blueprint import View, annotate
from stackproof_service.identity.auth import current_token
from stackproof_service.identity.tokens import Token
from stackproof_service.messaging import broker
from stackproof_service.problems import RATE_LIMITED
from stackproof_service.settings import settings

# A key of the WSGI environment, for a request whose view is run a second time.
COUNTED = "stackproof.counted"


def by_address() -> str:
    """The caller's address. One IPv6 subscriber has a whole /64, so that counts as one."""
    text = request.remote_addr or ""
    try:
        address = ipaddress.IPv6Address(text)
    except ValueError:
        return text
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))


def by_player() -> str:
    """For a limit that stands below the route's gate."""
    return current_token().player_id


limiter = Limiter(by_address, in_memory_fallback_enabled=True, key_prefix="stackproof")
limiter.request_filter(lambda: COUNTED in request.environ)


def rate_limit(
    rate: str | Callable[[], str], key: Callable[[], str], **options: Any
) -> Callable[[View], View]:
    """Limit a route, as in `rate_limit("120/minute", by_player)`; options are Flask-Limiter's."""
    limit: Any = limiter.limit(rate, key_func=key, **options)
    return lambda view: annotate(limit(view), refusals=[RATE_LIMITED])


def rate_limit_anyone(*, player: str, address: str) -> Callable[[View], View]:
    """Limit a route that needs no token. Guests in one hall share an address, so it gets more."""

    def token() -> Token | None:
        return Token.in_header(request.headers.get("Authorization", ""))

    def key() -> str:
        return found.player_id if (found := token()) else by_address()

    return rate_limit(lambda: player if token() else address, key)


def enforce_limits(app: Flask) -> None:
    app.config.update(
        RATELIMIT_ENABLED=settings().rate_limits,
        # Only the first request to find Redis gone falls back; those beside it would get a 500.
        RATELIMIT_SWALLOW_ERRORS=True,
        RATELIMIT_STORAGE_URI="redis://",
        RATELIMIT_STORAGE_OPTIONS={"connection_pool": broker.connection().connection_pool},
    )
    limiter.init_app(app)


def seconds_until_allowed() -> int:
    if breached := limiter.current_limit:
        with suppress(redis.RedisError):
            return max(1, math.ceil(breached.reset_at - time.time()))
    return 1
