"""Runs a service's Celery worker, with its periodic jobs beside it."""

import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, cast, get_args

import redis
from celery import Celery, signals

from stackproof_service.logs import log, start_logging
from stackproof_service.messaging import broker
from stackproof_service.messaging.queues import (
    Handler,
    ServiceName,
    decode,
    make_celery,
    task_name,
)
from stackproof_service.service import Service
from stackproof_service.settings import settings
from stackproof_service.storage import outages

JOBS_EVERY = 1.0
HEARTBEAT_LASTS = 5
STUCK_AFTER = 60.0


class _TaskWatch:
    """Knows when the current task began."""

    def __init__(self) -> None:
        self._began: float | None = None

    def __enter__(self) -> None:
        self._began = time.monotonic()

    def __exit__(self, *_: object) -> None:
        self._began = None

    def is_stuck(self) -> bool:
        began = self._began
        return began is not None and time.monotonic() - began > STUCK_AFTER


_current_task = _TaskWatch()


def run_worker(service: Service) -> None:
    """Work until SIGTERM or SIGINT, which let the current task finish."""
    settings().check()
    broker.options()  # A URL that cannot be used stops the start.
    start_logging()
    signals.setup_logging.connect(_keep_our_logging)
    celery = make_celery()
    for handler in service.handlers:
        _register(celery, service.name, handler)

    stopping = threading.Event()
    jobs = [partial(_beat, service.name), *service.periodic_jobs]
    threading.Thread(
        target=_run_periodically, args=(service.name, jobs, stopping), daemon=True
    ).start()
    log.info("worker started", service=service.name)
    try:
        celery.Worker(
            queues=[service.name],
            pool_cls="solo",  # The prefork pool crashes when Redis restarts; scale by processes.
            concurrency=1,
            quiet=True,
            redirect_stdouts=False,
            without_gossip=True,
            without_heartbeat=True,
            without_mingle=True,
        ).start()
    finally:
        stopping.set()


def workers_alive() -> dict[str, bool]:
    """Which services have a worker that was heard from in the last few seconds."""
    names = get_args(ServiceName)
    beats: list[Any] = [None] * len(names)
    with suppress(redis.RedisError):
        beats = cast(list[Any], broker.connection().mget(map(_heartbeat_key, names)))
    return {name: beat is not None for name, beat in zip(names, beats, strict=True)}


def _register(celery: Celery, service: str, handler: Handler[Any]) -> None:
    def task(body: dict[str, Any]) -> None:
        kind: type = handler.kind
        with _current_task:
            _attempt(service, kind.__name__, lambda: handler(decode(kind, body)))

    celery.task(name=task_name(handler.kind), shared=False)(task)


def _run_periodically(
    service: str, jobs: Sequence[Callable[[], None]], stop: threading.Event
) -> None:
    while not stop.is_set():
        # Heartbeats are among the jobs, and must stop if the worker has.
        for job in () if _current_task.is_stuck() else jobs:
            _attempt(service, "periodic job", job)
        stop.wait(JOBS_EVERY)


def _attempt(service: str, job: str, work: Callable[[], None]) -> None:
    """Nothing is retried here: whoever awaits the outcome sends its message again."""
    try:
        work()
    except outages.OUTAGES as error:
        outages.report(service, error, job=job)
    except Exception:
        log.exception("job failed", service=service, job=job)


def _beat(service: str) -> None:
    with suppress(redis.RedisError):
        broker.connection().set(_heartbeat_key(service), 1, ex=HEARTBEAT_LASTS)


def _heartbeat_key(service: str) -> str:
    return f"stackproof:worker:{service}"


def _keep_our_logging(**_: Any) -> None:
    """Celery leaves logging alone when anything listens to its signal."""
