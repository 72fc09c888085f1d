"""Redis, reached so that an outage costs a caller a moment and not a hang."""

from functools import cache

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from stackproof_service.settings import settings

TIMEOUT = 0.5
TIMEOUTS = {"socket_timeout": TIMEOUT, "socket_connect_timeout": TIMEOUT}


@cache
def connection() -> redis.Redis:
    # The pool's default cap is below the number of threads that may want it.
    return redis.Redis.from_url(
        settings().redis_url, retry=Retry(NoBackoff(), 0), max_connections=1024, **TIMEOUTS
    )


def is_reachable() -> bool:
    try:
        return bool(connection().ping())
    except redis.RedisError:
        return False
