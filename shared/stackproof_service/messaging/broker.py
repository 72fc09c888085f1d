"""Redis. Its URL is read here alone, so that every client has the same database and checks."""

from functools import cache
from typing import Any

import redis
from redis.backoff import NoBackoff
from redis.connection import parse_url
from redis.retry import Retry

from stackproof_service.settings import SettingError, settings

# An outage costs a request a moment, and never a hang.
TIMEOUT = 0.5
TIMEOUTS = {"socket_timeout": TIMEOUT, "socket_connect_timeout": TIMEOUT}


def options() -> dict[str, Any]:
    """What the URL says, as the arguments of a redis-py connection pool."""
    try:
        given: dict[str, Any] = dict(parse_url(settings().redis_url))  # type: ignore[no-untyped-call]
        if given.get("decode_responses"):
            raise ValueError("stackproof reads bytes, so leave out decode_responses")
        redis.ConnectionPool(
            **given
        ).make_connection()  # It checks the names, and does not connect.
    except (ValueError, TypeError, redis.RedisError) as error:
        raise SettingError(f"STACKPROOF_REDIS_URL cannot be used: {error}") from None
    return given


@cache
def connection() -> redis.Redis:
    # The pool's default cap is below the number of threads that may want it.
    defaults: dict[str, Any] = {"retry": Retry(NoBackoff(), 0), "max_connections": 1024, **TIMEOUTS}
    return redis.Redis(connection_pool=redis.ConnectionPool(**defaults | options()))


def is_reachable() -> bool:
    try:
        return bool(connection().ping())
    except redis.RedisError:
        return False
