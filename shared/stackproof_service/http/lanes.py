"""Keeps a few costly requests from stalling all the others.

A process runs Python on one core, so costly work gains nothing by running side by side. It only
takes more memory, and more of the turns that quick requests are waiting for.
"""

import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

from stackproof_service.problems import UNAVAILABLE

SEATS = 16  # Each holds one of gunicorn's threads.
RETRY_AFTER = 5


class Lane:
    """One kind of costly work, done one at a time. A flood in one lane closes no other."""

    def __init__(self, work: str) -> None:
        self._work = work
        self._seats = threading.BoundedSemaphore(SEATS)
        self._turn = threading.Lock()

    def turn(self, *, costly: bool) -> AbstractContextManager[None]:
        """Wait for those ahead, or raise 503 if there are too many. Cheap work goes straight on."""
        return self._queue() if costly else nullcontext()

    @contextmanager
    def _queue(self) -> Iterator[None]:
        if not self._seats.acquire(blocking=False):
            detail = f"{SEATS} {self._work} are waiting already; try again in {RETRY_AFTER} s"
            raise UNAVAILABLE(detail, retry_after=RETRY_AFTER)
        try:
            with self._turn:
                yield
        finally:
            self._seats.release()
