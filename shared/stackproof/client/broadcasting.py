"""Sends a live game to spectators, on a thread of its own so that the game never waits."""

import threading
import time
from collections.abc import Sequence
from concurrent import futures
from typing import Final

from stackproof.client.api import Client
from stackproof.client.errors import ClientError
from stackproof.client.shapes import AcceptedPart

EVERY_SECONDS: Final = 1.0
TIMEOUT: Final = 2.0
LONGEST_PART: Final = 5_000


class Broadcaster:
    """No failure is raised: a run does not need its broadcast."""

    def __init__(self, client: Client, ticket: str) -> None:
        # A connection of its own, because a requests session must stay on one thread.
        self._client = Client(client.url, client.token, timeout=TIMEOUT, retries=0)
        self._ticket = ticket
        self._sender = futures.ThreadPoolExecutor(1, "broadcast")
        self._is_idle = threading.Event()
        self._is_idle.set()
        self._sent = 0
        self._next_at = 0.0
        self._has_stopped = False

    def earlier(self) -> AcceptedPart | None:
        """What was broadcast on this ticket before, as by a program that then crashed."""
        return self._sender.submit(self._send, [], 0).result()

    def offer(self, inputs: Sequence[tuple[int, str]], clock: int) -> None:
        """Send the game so far, if that is due."""
        if self._is_idle.is_set() and time.monotonic() >= self._next_at:
            self._is_idle.clear()
            self._next_at = time.monotonic() + EVERY_SECONDS
            self._sender.submit(self._send, list(inputs), clock)

    def finish(self, inputs: Sequence[tuple[int, str]], clock: int) -> None:
        self._sender.submit(self._send, list(inputs), clock)
        self._sender.submit(self._client.close)

    def _send(self, inputs: list[tuple[int, str]], clock: int) -> AcceptedPart | None:
        try:
            return None if self._has_stopped else self._send_parts(inputs, clock)
        except ClientError as error:
            if error.code == "gap" and self._sent:
                self._sent = 0
                return self._send(inputs, clock)
            self._has_stopped = not error.is_temporary
            return None
        finally:
            self._is_idle.set()

    def _send_parts(self, inputs: list[tuple[int, str]], clock: int) -> AcceptedPart:
        while True:
            part = inputs[self._sent : self._sent + LONGEST_PART]
            is_last = self._sent + len(part) == len(inputs)
            answer = self._client.broadcast(
                self._ticket, self._sent, part, clock=clock if is_last else 0
            )
            self._sent += len(part)
            if is_last:
                return answer
