"""A game played on a ticket, against the real clock."""

import time
from concurrent import futures
from typing import Any, Final

from stackproof.client.api import Client
from stackproof.client.broadcasting import EVERY_SECONDS, Broadcaster
from stackproof.client.shapes import Record, Ticket
from stackproof.engine import Game
from stackproof.engine.falling.results import Result
from stackproof.runs import MAX_STAMP, Inputs
from stackproof.runs.errors import whole_number
from stackproof.runs.limits import RECEIPT_EVERY_MS

# A receipt that takes longer than this is too late to count, so it is not worth waiting for.
RECEIPT_TIMEOUT: Final = 2.0
# A long wait is cut into steps, so that spectators see its piece fall.
STEP_MS: Final = int(1000 * EVERY_SECONDS) // 4


class LiveGame(Game):
    """A `Game` whose clock cannot run ahead of the real one: `advance` and `press` sleep for it.

    Make it the moment its ticket arrives; it waits out any countdown, and collects pace
    receipts in the background. With `broadcast`, spectators can watch it; a tournament game that
    was broadcast before, by a program that crashed, goes on from where that one stopped.

        game = LiveGame(client, client.ticket("sprint"))
        game.press("hard", at=500)
        record = game.submit()
    """

    def __init__(
        self, client: Client, ticket: Ticket, *, trace: bool = False, broadcast: bool = False
    ) -> None:
        self._started = time.monotonic() + (ticket.get("starts_in_ms") or 0) / 1000
        super().__init__(ticket["mode"], ticket["seed"], rules=ticket["rules"], trace=trace)
        self.client = client
        self.ticket = ticket
        self._receipts: list[futures.Future[str]] = []
        self._receipt_fetcher = futures.ThreadPoolExecutor(1, "receipts")
        self._broadcaster: Broadcaster | None = None
        if broadcast:
            self._begin_broadcast(Broadcaster(client, ticket["ticket"]))

    def advance(self, until: int) -> None:
        until = whole_number(until, "stamp")
        while True:
            due = (len(self._receipts) + 1) * RECEIPT_EVERY_MS
            step = min(until, due, self.clock + STEP_MS if self._broadcaster else due)
            super().advance(step)
            time.sleep(max(self._started + self.clock / 1000 - time.monotonic(), 0))
            if self._broadcaster:
                self._broadcaster.offer(self.inputs, self.clock)
            if self.clock >= due:
                self._receipts.append(
                    self._receipt_fetcher.submit(self._fetch_receipt, due, self.inputs[:])
                )
            elif self.clock < step or step == until:
                return

    def catch_up(self) -> None:
        """Bring the clock up to now. Call it after thinking: a game that lags is not live."""
        self.advance(max(int((time.monotonic() - self._started) * 1000), self.clock))

    def finish(self) -> Result:
        self.advance(MAX_STAMP)
        return super().finish()

    def copy(self) -> Game:
        """A plain `Game` to try moves on, which neither sleeps nor calls the server."""
        twin = super().copy()
        twin.__class__ = Game
        return twin

    def as_run(self) -> dict[str, Any]:
        """The game so far, with its ticket and the receipts that have arrived."""
        receipts = [it.result() for it in self._receipts if it.done() and not it.exception()]
        proof = {"ticket": self.ticket["ticket"]}
        return super().as_run() | proof | ({"receipts": receipts} if receipts else {})

    def submit(self, *, wait: float = 60, client_name: str = "stackproof.client") -> Record:
        """Quit unless the game has ended, send it, and wait for the verdict.

        If this raises, nothing is lost: call it again, or save `as_run()` for later.
        """
        self.press("quit")
        if broadcaster := self._broadcaster:
            self._broadcaster = None
            broadcaster.finish(self.inputs, self.clock)
        futures.wait(self._receipts, RECEIPT_TIMEOUT)
        run = self.as_run() | {"claim": self.finish().as_dict(), "client": client_name}
        return self.client.submit(run, wait=wait)

    def _begin_broadcast(self, broadcaster: Broadcaster) -> None:
        # Only a tournament hands out one ticket twice.
        if "tournament" in self.ticket and (earlier := broadcaster.earlier()):
            for stamp, action in earlier["later_inputs"]:
                self.press(action, at=stamp)
            self.advance(earlier["clock"])
        self._broadcaster = broadcaster

    def _fetch_receipt(self, at_ms: int, inputs: list[tuple[int, str]]) -> str:
        pace_hash = Inputs.read(inputs, self.rule_set).pace_hashes(at_ms)[at_ms]
        # A connection of its own, because a requests session must stay on one thread.
        url, token = self.client.url, self.client.token
        with Client(url, token, timeout=RECEIPT_TIMEOUT, retries=1, longest_pause=1) as client:
            return client.receipt(self.ticket["ticket"], at_ms, pace_hash)
