"""The record of a game's locks, which costs next to nothing unless a full trace is asked for."""

from hashlib import sha256
from typing import Any

from stackproof.engine.falling.shapes import Form
from stackproof.engine.falling.well import Well


class LockLog:
    def __init__(self, trace: bool = False) -> None:
        self.times: list[int] = []
        self.dropped: list[bool] = []
        self.trace: list[dict[str, Any]] = []
        self._wants_trace = trace
        self._placements = bytearray()

    def add(self, clock: int, form: Form, x: int, y: int, dropped: bool, well: Well) -> None:
        self.times.append(clock)
        self.dropped.append(dropped)
        # These four bytes and a lock's set of cells each determine the other.
        self._placements.append(form.footprint >> 8)
        self._placements.append(form.footprint & 0xFF)
        self._placements.append(x)
        self._placements.append(y)
        if self._wants_trace:
            cells = [list(cell) for cell in form.cells(x, y)]
            tally = {"lines": well.lines, "score": well.score}
            self.trace.append({"t": clock, "shape": form.shape, "cells": cells} | tally)

    def fingerprint(self) -> str:
        """Equal for games that lock the same cells in the same order, by whatever inputs."""
        return sha256(self._placements).hexdigest()

    def placements(self) -> bytes:
        return bytes(self._placements)
