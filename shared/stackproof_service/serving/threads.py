"""The threads on which one app's views run."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Final, TypeVar
from weakref import WeakValueDictionary

from stackproof_service.http.traffic import Traffic

Outcome = TypeVar("Outcome")

# Python runs one thread at a time, so more would only slow the reserved ones. Those are many
# because runs that arrive together share a commit. All but the reserved ones together stay below
# a database's `POOL_SIZE`, so that a reserved request always gets a connection.
THREADS: Final = {
    Traffic.RESERVED: 32,
    Traffic.ORDINARY: 8,
    Traffic.AUDIENCE: 1,
    Traffic.COSTLY: 2,
}


class Threads:
    """Threads for one kind of request. Callers take turns, and none gets more than half."""

    def __init__(self, kind: Traffic) -> None:
        self._pool = ThreadPoolExecutor(THREADS[kind], thread_name_prefix=kind.value)
        self._share = max(1, THREADS[kind] // 2)
        self._shares: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()

    def share_of(self, caller: str) -> asyncio.Semaphore:
        """Hold this around `run`."""
        if (share := self._shares.get(caller)) is None:
            share = self._shares[caller] = asyncio.Semaphore(self._share)
        return share

    async def run(self, work: Callable[[], Outcome]) -> Outcome:
        return await asyncio.get_running_loop().run_in_executor(self._pool, work)
