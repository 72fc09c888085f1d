"""Notes when this process did not serve players promptly, and tells scoring once a second."""

import asyncio
import time
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from stackproof_service.clock import now_ms
from stackproof_service.messaging import queues
from stackproof_service.messaging.messages import Gap, Served

REPORT_SECONDS = 1.0
# A reserved request that takes longer, or a process that stands still for longer, makes a gap.
BEHIND_MS = 3000
STEP_MS = 250  # A smaller step of the clock is within what a run's timing allows.
# Each report repeats the latest gaps, since any message may be lost.
GAPS_REPEATED = 20
CLOGGED = 50  # A queue this long has no worker, and more reports would only fill Redis.


class Uptime:
    def __init__(self, services: Sequence[str]) -> None:
        self._services = list(services)
        self._started = now_ms()
        self._gaps: deque[Gap] = deque(maxlen=GAPS_REPEATED)
        self._under_way: dict[object, int] = {}

    @contextmanager
    def holding(self, received_at: int) -> Iterator[None]:
        """While a reserved request is unanswered, no deadline after its receipt may fall."""
        self._under_way[key := object()] = received_at
        try:
            yield
        finally:
            del self._under_way[key]

    def note_answer(self, since: int, *, has_failed: bool) -> None:
        """Note how a reserved request fared, which only we have delayed `since` that time."""
        if has_failed or now_ms() - since > BEHIND_MS:
            self._note_gap(since, now_ms())

    def _note_gap(self, start: int, end: int, *, clock_stepped: bool = False) -> None:
        while self._gaps and start <= self._gaps[-1].end + REPORT_SECONDS * 1000:
            joined = self._gaps.pop()
            start, end = min(start, joined.start), max(end, joined.end)
            clock_stepped |= joined.clock_stepped
        self._gaps.append(Gap(start=start, end=end, clock_stepped=clock_stepped))

    async def report_for_ever(self) -> None:
        sending: asyncio.Future[None] | None = None
        while True:
            wall, steady = now_ms(), time.monotonic()
            if sending is None or sending.done():
                report = self._report(wall)
                sending = asyncio.get_running_loop().run_in_executor(None, _send, report)
            await asyncio.sleep(REPORT_SECONDS)
            self._check_clock(wall, expected=wall + round((time.monotonic() - steady) * 1000))

    def _check_clock(self, before: int, expected: int) -> None:
        """Note a gap if the clock stepped, or the process stood still."""
        now = now_ms()
        has_stepped = abs(now - expected) > STEP_MS
        if has_stepped or now - before > REPORT_SECONDS * 1000 + BEHIND_MS:
            start = before + min(0, now - expected)
            self._note_gap(start, max(expected, now), clock_stepped=has_stepped)

    def _report(self, now: int) -> Served:
        # A request that has arrived may not have been read yet, so the last moments are left out.
        through = min([now - BEHIND_MS, *self._under_way.values()])
        return Served(
            services=self._services, started=self._started, through=through, gaps=list(self._gaps)
        )


def _send(report: Served) -> None:
    if queues.depth("scoring") in range(CLOGGED):
        queues.send("scoring", report)
