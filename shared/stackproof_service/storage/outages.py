"""Databases that have lately failed, as any process of the platform saw them."""

from contextlib import suppress
from typing import Any, cast

import redis
import sqlalchemy as sa

from stackproof_service.logs import log
from stackproof_service.messaging import broker

# PostgreSQL's ending of a silent transaction is an InternalError.
OUTAGES = (
    sa.exc.OperationalError,
    sa.exc.InterfaceError,
    sa.exc.InternalError,
    sa.exc.TimeoutError,
)
REMEMBERED_SECONDS = 10
STORING_SERVICES = ("account", "replay", "scoring")


def report(service: str, error: Exception, **place: object) -> None:
    log.error("database unavailable", service=service, cause=str(error), **place)
    with suppress(redis.RedisError):
        broker.connection().set(_key(service), 1, ex=REMEMBERED_SECONDS)


def working_databases() -> dict[str, bool]:
    """By service, whether its database has not failed in the last few seconds."""
    failures: list[Any] = [None] * len(STORING_SERVICES)
    with suppress(redis.RedisError):
        failures = cast(list[Any], broker.connection().mget(map(_key, STORING_SERVICES)))
    return {name: not failed for name, failed in zip(STORING_SERVICES, failures, strict=True)}


def _key(service: str) -> str:
    return f"stackproof:outage:{service}"
