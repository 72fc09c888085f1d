"""The one admission budget: how many requests, and how much of their bodies, a process holds."""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from stackproof_service.problems import UNAVAILABLE

PLACES = 10_000
BYTES_A_PLACE = 32 * 1024
RESERVE_SHARE = 0.25
PLAYER_SHARE = 0.1
# An upload that has taken this long gives way to a request that finds no place.
SLOW_UPLOAD_SECONDS = 1.0
RETRY_AFTER = 2


@dataclass(eq=False)
class Claim:
    """The places of one request: one for its socket, and one for each 32 KiB of its body."""

    player_id: str | None
    is_reserved: bool
    places: int = 0


class Budget:
    def __init__(self, places: int = PLACES) -> None:
        self._places = places
        self._taken = 0
        self._taken_outside_reserve = 0
        self._taken_by: Counter[str | None] = Counter()
        self._uploads: dict[Claim, tuple[float, Callable[[], None]]] = {}  # Oldest first.

    @contextmanager
    def admit(self, player_id: str | None, *, is_reserved: bool) -> Iterator[Claim]:
        """Hold a place for a request, or raise 503."""
        claim = Claim(player_id, is_reserved)
        try:
            self.cover(claim, body_bytes=0)
            yield claim
        finally:
            self._resize(claim, 0)

    def cover(self, claim: Claim, *, body_bytes: int) -> None:
        """Extend a claim to the body that has come so far, or raise 503."""
        places = 1 + body_bytes // BYTES_A_PLACE
        more = places - claim.places
        if claim.player_id and self._taken_by[claim.player_id] + more > self._places * PLAYER_SHARE:
            raise UNAVAILABLE("this account has too many requests under way", retry_after=1)
        while more and not self._has_room(claim, more):
            if not self._end_slow_upload(claim):
                raise UNAVAILABLE("the server is full; try again shortly", retry_after=RETRY_AFTER)
        self._resize(claim, places)

    @contextmanager
    def uploading(self, claim: Claim, end: Callable[[], None]) -> Iterator[None]:
        """While a body is on its way, its places may be taken back, and then `end` is called."""
        self._uploads[claim] = time.monotonic(), end
        try:
            yield
        finally:
            self._uploads.pop(claim, None)

    def _has_room(self, claim: Claim, more: int) -> bool:
        return self._taken + more <= self._places and (
            claim.is_reserved
            or self._taken_outside_reserve + more <= self._places * (1 - RESERVE_SHARE)
        )

    def _end_slow_upload(self, newcomer: Claim) -> bool:
        for claim, (began, end) in self._uploads.items():
            if time.monotonic() - began < SLOW_UPLOAD_SECONDS:
                break
            if claim is not newcomer and (newcomer.is_reserved or not claim.is_reserved):
                del self._uploads[claim]
                self._resize(claim, 0)
                end()
                return True
        return False

    def _resize(self, claim: Claim, places: int) -> None:
        change, claim.places = places - claim.places, places
        self._taken += change
        if not claim.is_reserved:
            self._taken_outside_reserve += change
        self._taken_by[claim.player_id] += change
        if not self._taken_by[claim.player_id]:
            del self._taken_by[claim.player_id]
