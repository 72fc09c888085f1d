"""Rids a running platform of the messages that were under way when a database was replaced."""

import time
from contextlib import suppress
from typing import Any, cast

import redis

from stackproof_ops.services import SERVICES
from stackproof_service.messaging import broker

# A task that was running can queue one more, as `Verify` queues `Rank`.
ROUNDS = 2
PATIENCE_SECONDS = 30.0


def empty_queues() -> None:
    """Whatever matters in them is sent again, and a Redis that is down comes back empty."""
    with suppress(redis.ConnectionError):
        broker.connection().delete(*SERVICES)


def drain_queues() -> None:
    """Empty the queues, and let each worker finish the task that it has."""
    with suppress(redis.ConnectionError):
        for _ in range(ROUNDS):
            empty_queues()
            _wait_for_tasks_in_hand(broker.connection())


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
