"""Lets identical GETs share one answer, and keeps a crowd to a part of the processor."""

import asyncio
import math
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from stackproof_service.serving.calls import Pause, Step

# What the event loop spends on reading a request and sending its answer, with room to spare.
ANSWER_SECONDS = 0.0002
AUDIENCE_SHARE = 0.5
SMALL_AUDIENCE = 16
MOST_STEPS = 4
LARGEST_GROUP = 64  # Answering one takes the event loop about 10 ms.
# How long an audience is told that nothing has changed on the word of notifications alone.
SNAPSHOT_SECONDS = 5.0


class SharedSteps:
    """The latest steps made for one URL. It lives while a request for that URL does."""

    def __init__(self) -> None:
        self._latest: dict[bool, Step] = {}  # By whether it was made for a wait that was over.
        self._one_at_a_time = asyncio.Lock()

    async def take(
        self, make: Callable[[], Awaitable[Step]], not_before: float, *, is_last: bool
    ) -> Step:
        """A step that began at or after `not_before`, so that nobody gets a stale answer."""
        if step := self._made_since(not_before, is_last):
            return step
        async with self._one_at_a_time:
            step = self._latest[is_last] = self._made_since(not_before, is_last) or await make()
        return step

    def recent_wait(self) -> Step | None:
        """A newcomer can join it without looking: a change since then ends the wait at once."""
        step = self._made_since(time.monotonic() - SNAPSHOT_SECONDS, is_last=False)
        return step if step and isinstance(step.outcome, Pause) else None

    def _made_since(self, not_before: float, is_last: bool) -> Step | None:
        step = self._latest.get(is_last)
        return step if step and step.began >= not_before else None


@dataclass
class _Group:
    size: int = 1
    has_turn: asyncio.Event = field(default_factory=asyncio.Event)


class Pacer:
    """Lets a large audience through in order, at the rate that fits `AUDIENCE_SHARE`.

    The longer its queue, the more callers each step answers, so any crowd costs about the same.
    Callers of one path go through in groups. They then get the same cursor and share their next
    step, where one by one each would soon have a cursor of their own.
    """

    def __init__(self) -> None:
        self.audience = 0
        self._busy_until = 0.0
        self._gathering: dict[str, _Group] = {}  # By path.
        self._steps = 0
        self._step_ended = asyncio.Event()
        self._one_at_a_time = asyncio.Lock()

    async def wait_turn(self, path: str) -> None:
        if self.audience <= SMALL_AUDIENCE:
            return
        group = self._gathering.get(path)
        if group and group.size < LARGEST_GROUP:
            group.size += 1
            await group.has_turn.wait()
            return
        group = self._gathering[path] = _Group()
        try:
            async with self._one_at_a_time:
                # Timers count whole milliseconds, so short waits are saved up.
                if (ahead := self._busy_until - time.monotonic()) > 0.01:
                    await asyncio.sleep(math.ceil(ahead * 1000) / 1000)
                # A crowd must queue here, where groups form, and not for the thread.
                while self._steps >= MOST_STEPS:
                    self._step_ended.clear()
                    await self._step_ended.wait()
                self.charge(group.size * ANSWER_SECONDS)
        finally:
            if self._gathering.get(path) is group:
                del self._gathering[path]
            group.has_turn.set()

    def refund_answer(self) -> None:
        """A turn is charged for an answer in advance, and one that ends in a wait sends none."""
        if self.audience > SMALL_AUDIENCE:
            self._busy_until -= ANSWER_SECONDS / AUDIENCE_SHARE

    @contextmanager
    def stepping(self) -> Iterator[None]:
        """While an audience's step waits for its thread, or runs."""
        self._steps += 1
        try:
            yield
        finally:
            self._steps -= 1
            self._step_ended.set()

    def charge(self, cpu_seconds: float) -> None:
        self._busy_until = max(self._busy_until, time.monotonic()) + cpu_seconds / AUDIENCE_SHARE
