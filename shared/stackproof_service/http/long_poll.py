"""`?wait=`: holds a request until something has changed.

The database is the truth, and a ring over Redis only says when to look. A lost ring costs a second.
"""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar

import redis

from stackproof_service.messaging import broker

Value = TypeVar("Value")

CHANNEL = "stackproof:doorbell"
LOOK_EVERY = 1.0
# Below gunicorn's 256 threads, so that waiting requests never starve the others.
MOST_WAITERS = 200

_seats = threading.BoundedSemaphore(MOST_WAITERS)
_lock = threading.Lock()
_waiters: dict[str, list[threading.Event]] = {}
_listener: threading.Thread | None = None
_closing = threading.Event()


def notify(*topics: str) -> None:
    """Wake whoever waits on these topics, in any process. Call it after the commit."""
    with suppress(redis.RedisError):
        broker.connection().publish(CHANNEL, " ".join(topics))


def wait_for(
    topic: str,
    look: Callable[[], Value],
    until: Callable[[Value], object],
    seconds: float,
    seats: threading.Semaphore = _seats,
) -> Value:
    """What `look` gives once `until` holds for it, or when time is up. A topic has no spaces.

    With none of the `seats` free, it does not wait.
    """
    if seconds <= 0 or not seats.acquire(blocking=False):
        return look()
    deadline = time.monotonic() + seconds
    try:
        with _listening(topic) as rung:
            while True:
                rung.clear()
                value = look()
                left = deadline - time.monotonic()
                if until(value) or left <= 0 or _closing.is_set():
                    return value
                rung.wait(min(left, LOOK_EVERY))
    finally:
        seats.release()


def release_waiters() -> None:
    """Answer every waiting request at its next look, so that the process can stop."""
    _closing.set()


@contextmanager
def _listening(topic: str) -> Iterator[threading.Event]:
    global _listener
    rung = threading.Event()
    with _lock:
        _waiters.setdefault(topic, []).append(rung)
        if _listener is None or not _listener.is_alive():
            _listener = threading.Thread(target=_listen, name="doorbell", daemon=True)
            _listener.start()
    try:
        yield rung
    finally:
        with _lock:
            _waiters[topic].remove(rung)
            if not _waiters[topic]:
                del _waiters[topic]


def _listen() -> None:
    while not _closing.is_set():
        with suppress(redis.RedisError), broker.connection().pubsub() as subscription:
            subscription.subscribe(CHANNEL)
            while True:
                message = subscription.get_message(timeout=60)
                if message and message["type"] == "message":
                    _wake(message["data"].decode().split())
                elif message:  # Just subscribed, so a ring may have been missed.
                    _wake(list(_waiters))
        _closing.wait(LOOK_EVERY)


def _wake(topics: list[str]) -> None:
    with _lock:
        for topic in topics:
            for rung in _waiters.get(topic, ()):
                rung.set()
