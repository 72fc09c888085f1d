"""The one subscription of a process to `long_poll.notify`, and the requests that wait on it."""

import asyncio
import threading
import time
from collections import OrderedDict
from collections.abc import Iterable
from contextlib import suppress

import redis

from stackproof_service.http.long_poll import CHANNEL
from stackproof_service.messaging import broker

REMEMBERED = 20_000
RECONNECT_SECONDS = 1.0
PING_SECONDS = 10.0


class Topics:
    """Times are `time.monotonic()`. Everything but `_listen` runs on the event loop."""

    def __init__(self) -> None:
        self._waiters: dict[str, set[asyncio.Future[None]]] = {}
        self._notified_at: OrderedDict[str, float] = OrderedDict()
        self._any_may_have_changed_at = 0.0
        self._listener: threading.Thread | None = None
        self.is_closed = False

    def changed_at(self, topic: str) -> float:
        """The latest time at which a notification of this topic came, or may have been missed."""
        return max(self._notified_at.get(topic, 0.0), self._any_may_have_changed_at)

    async def wait(
        self, topic: str, *, since: float, deadline: float, unless: asyncio.Future[object]
    ) -> None:
        """Return once the topic has changed after `since`, time is up, or `unless` is done."""
        if self.is_closed or self.changed_at(topic) > since:
            return
        loop = asyncio.get_running_loop()
        if self._listener is None:
            self._listener = threading.Thread(target=self._listen, args=(loop,), daemon=True)
            self._listener.start()
        woken = loop.create_future()
        waiters = self._waiters.setdefault(topic, set())
        waiters.add(woken)
        try:
            seconds = deadline - time.monotonic()
            await asyncio.wait((woken, unless), timeout=seconds, return_when="FIRST_COMPLETED")
        finally:
            waiters.discard(woken)
            if not waiters and self._waiters.get(topic) is waiters:
                del self._waiters[topic]

    def close(self) -> None:
        """End every wait, now and from now on, so that the process can stop."""
        self.is_closed = True
        self._wake(list(self._waiters))

    def _note_changes(self, topics: list[str]) -> None:
        now = time.monotonic()
        for topic in topics:
            self._notified_at[topic] = now
            self._notified_at.move_to_end(topic)
        while len(self._notified_at) > REMEMBERED:
            _, forgotten_at = self._notified_at.popitem(last=False)
            self._any_may_have_changed_at = max(self._any_may_have_changed_at, forgotten_at)
        self._wake(topics)

    def _assume_all_changed(self) -> None:
        self._any_may_have_changed_at = time.monotonic()
        self._wake(list(self._waiters))

    def _wake(self, topics: Iterable[str]) -> None:
        for topic in topics:
            for woken in self._waiters.pop(topic, ()):
                woken.set_result(None)

    def _listen(self, loop: asyncio.AbstractEventLoop) -> None:
        """While Redis is down, every waiting request looks for itself once a second."""
        with suppress(RuntimeError):  # The loop has closed.
            while not self.is_closed:
                with suppress(redis.RedisError):
                    self._subscribe(loop)
                loop.call_soon_threadsafe(self._assume_all_changed)
                time.sleep(RECONNECT_SECONDS)

    def _subscribe(self, loop: asyncio.AbstractEventLoop) -> None:
        with broker.connection().pubsub() as subscription:  # type: ignore[no-untyped-call]
            subscription.subscribe(CHANNEL)
            awaits_pong = False
            while not self.is_closed:
                message = subscription.get_message(timeout=PING_SECONDS)
                if message is None and awaits_pong:
                    return
                if awaits_pong := message is None:
                    subscription.ping()
                elif message["type"] == "message":
                    loop.call_soon_threadsafe(self._note_changes, message["data"].decode().split())
                elif message["type"] == "subscribe":
                    loop.call_soon_threadsafe(self._assume_all_changed)
