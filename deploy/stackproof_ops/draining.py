"""Rids a running platform of the messages that were under way when a database was replaced."""

import time
from contextlib import suppress
from typing import Any, cast

import redis

from stackproof_ops.services import SERVICES

# A task that was in hand can queue one more, as `Verify` queues `Rank`.
ROUNDS = 2
PATIENCE_SECONDS = 30.0


class Queues:
    """A platform's queues, if it has a Redis. Whatever matters in them is sent again."""

    def __init__(self, redis_url: str | None) -> None:
        timeouts = {"socket_timeout": 5, "socket_connect_timeout": 5}
        self._server = redis.Redis.from_url(redis_url, **timeouts) if redis_url else None

    def empty(self) -> None:
        if self._server:
            with suppress(redis.ConnectionError):  # A Redis that is down comes back empty.
                self._server.delete(*SERVICES)

    def drain(self) -> None:
        """Empty the queues, and let each worker finish the task that it has."""
        if self._server:
            with suppress(redis.ConnectionError):
                for _ in range(ROUNDS):
                    self._server.delete(*SERVICES)
                    _wait_for_tasks_in_hand(self._server)


def _wait_for_tasks_in_hand(server: redis.Redis) -> None:
    """A worker asks for a task at least once a second, but never while it has one."""
    began = time.monotonic()
    while (waited := time.monotonic() - began) < PATIENCE_SECONDS:
        clients = cast(list[dict[str, Any]], server.client_list())
        # Redis rounds `idle` down to whole seconds.
        silences = [int(client["idle"]) + 1 for client in clients if client["cmd"] == "brpop"]
        if all(silence < waited for silence in silences):
            return
        time.sleep(0.1)
