"""How TETR.IO turns held keys into moves: auto-repeat, gravity and the lock timer.

Times are in frames. TETR.IO compares sums of doubles with no tolerance, so the order of operations
here is part of the rules.
"""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Final

from stackproof.catalog.imported import TICKS_PER_FRAME, ms_to_ticks, ticks_to_ms
from stackproof.engine.imported.field import Field

GRAVITY: Final = 0.02  # Rows a frame.
LOCK_TIME: Final = 30
MOST_RESETS: Final = 15
MOST_TURNS: Final = 30
INSTANT_SOFT_DROP: Final = 41
SAFE_LOCK_STEPS: Final = 7
ROW: Final = 1_000_000

FIRST_ENGINE_WITH_SLAM: Final = 17
FIRST_ENGINE_WITH_CLUTCH: Final = 19

OTHER_SIDE: Final = {"left": "right", "right": "left"}
QUARTERS: Final = {"cw": 1, "flip": 2, "ccw": 3}


@dataclass(frozen=True, slots=True)
class Handling:
    """A player's settings, under TETR.IO's names."""

    das: float
    arr: float
    dcd: float
    sdf: float
    cancel: bool
    safelock: bool
    may20g: bool
    irs: str
    ihs: str


@dataclass(slots=True)
class Side:
    """How long a side's key has been down, and how long since it last repeated."""

    charge: float = 0
    repeat: float = 0


@dataclass(slots=True)
class PieceTimers:
    lowest_y: int
    to_fall: int = 40_000  # Millionths of a row before the piece drops one.
    resting_time: float = 0
    resets: int = 0  # Shifts and turns since it reached its lowest row.
    turns_at_lowest: int = 0
    turns: int = 0


class TetrioGame:
    def __init__(
        self, field: Field, handling: Handling, engine: int, gravity: float = GRAVITY
    ) -> None:
        self.field = field
        self.handling = handling
        self.engine = engine
        self.gravity = gravity
        self.holds = 0
        self._down: set[str] = set()
        self._sides = {"left": Side(), "right": Side()}
        self._active = "left"
        self._at_wall = False
        self._safe_steps = 0
        self._piece = PieceTimers(field.box_y)

    def play(
        self,
        inputs: Iterable[tuple[int, str]],
        frames: int,
        subframes: Iterable[tuple[int, float]] = (),
    ) -> None:
        """`subframes` has, by an input's index, those that are not exactly their stamp's tenth."""
        exact = dict(subframes)
        by_frame = defaultdict(list)
        for index, (stamp, action) in enumerate(inputs):
            frame, tenths = divmod(ms_to_ticks(stamp), TICKS_PER_FRAME)
            by_frame[frame].append((exact.get(index, tenths / TICKS_PER_FRAME), action))
        for frame in range(frames):
            self._play_frame(frame, by_frame.get(frame, []))
            if self.field.end:
                return

    def _play_frame(self, frame: int, events: list[tuple[float, str]]) -> None:
        # TETR.IO's stopwatch counts a frame as over once it has begun. It stops at the frame's
        # last key event, even one that follows the last lock, so the frame's moves get that time.
        last_tenths = round(events[-1][0] * TICKS_PER_FRAME) if events else 0
        self.field.clock = ticks_to_ms((frame + 1) * TICKS_PER_FRAME + last_tenths)
        elapsed = 0.0
        for subframe, action in events:
            if subframe > elapsed:
                self._advance(subframe - elapsed)
                elapsed = subframe
            if not self.field.end:
                self._apply(*action.split("_"))
            if self.field.end:
                return
        self._advance(1 - elapsed)

    def _apply(self, key: str, edge: str) -> None:
        if edge == "up":
            self._release(key)
            return
        self._down.add(key)
        self.field.keys += key != "other"
        if key in self._sides:
            charge = self.handling.das - self.handling.dcd if edge == "charged" else 0
            self._active, self._sides[key] = key, Side(charge, self.handling.arr)
            self._shift(repeated=False)
        elif key in QUARTERS:
            self._turn(key)
        elif key == "hold":
            self._hold()
        elif key == "hard" and not self._safe_steps:
            self._lock(dropped=True)

    def _release(self, key: str) -> None:
        self._down.discard(key)
        if other := OTHER_SIDE.get(key):
            self._sides[key].charge = 0
            if other in self._down:
                self._active = other
            if self.handling.cancel:
                self._sides[other] = Side(0, self.handling.arr)

    def _advance(self, span: float) -> None:
        if self._active in self._down:
            self._auto_repeat(span)
        self._safe_steps = max(0, self._safe_steps - 1)  # It counts these calls, and not time.
        rows = self._rows_to_fall(span)
        while rows > 0:
            step = min(1, rows)
            if not self._sink(step):
                self._rest(span)
                return
            rows -= step

    def _auto_repeat(self, span: float) -> None:
        side, das, arr = self._sides[self._active], self.handling.das, self.handling.arr
        spare = max(0, span - max(0, das - side.charge))
        side.charge = min(side.charge + span, das)
        if side.charge < das:
            return
        side.repeat += spare
        if side.repeat >= arr:
            shifts = math.floor(min(side.repeat / arr, ROW)) if arr else 10
            side.repeat -= shifts * arr
            for _ in range(shifts):
                if not self._shift(repeated=True):
                    break

    def _rows_to_fall(self, span: float) -> float:
        rows, factor, piece = self.gravity * span, self.handling.sdf, self._piece
        if "soft" in self._down:
            # The floor does not scale with the span, so each key event speeds a soft drop.
            rows = 400 * span if factor == INSTANT_SOFT_DROP else max(rows * factor, 0.05 * factor)
        if piece.resets >= MOST_RESETS and self.field.machine.rests:
            rows = 20
        if piece.turns_at_lowest > MOST_TURNS:
            rows += 0.5 * span * (piece.turns_at_lowest - MOST_TURNS)
        return rows

    def _sink(self, rows: float) -> bool:
        if self.field.machine.rests:
            return False
        piece = self._piece
        piece.to_fall = math.floor(piece.to_fall - rows * ROW + 0.5)
        if piece.to_fall <= 0:
            piece.to_fall += ROW if piece.to_fall else ROW - 1
            self.field.descend()
            if self.field.box_y < piece.lowest_y:
                piece.lowest_y, piece.resets, piece.turns_at_lowest = self.field.box_y, 0, 0
        return True

    def _rest(self, span: float) -> None:
        self._piece.resting_time += span
        if self._piece.resting_time > LOCK_TIME or self._piece.resets >= MOST_RESETS:
            if self.handling.safelock:
                self._safe_steps = SAFE_LOCK_STEPS
            self._lock(dropped=False)

    def _shift(self, *, repeated: bool) -> bool:
        moved = self.field.shift(self._active, repeated=repeated)
        self._at_wall = not moved
        if moved:
            self._piece.resets += 1
            self._slam()
            self._restart_lock_timer()
        return moved

    def _turn(self, action: str) -> None:
        if not (offset := self.field.turn(action)):
            return
        piece = self._piece
        if offset > 1 and piece.turns <= MOST_TURNS:
            piece.to_fall = 900_000
        piece.turns += 1
        piece.turns_at_lowest += 1
        piece.resets += 1
        self._restart_lock_timer()
        self._cut_charge()

    def _restart_lock_timer(self) -> None:
        if self._piece.resets < MOST_RESETS:
            self._piece.resting_time = 0

    def _cut_charge(self) -> None:
        """DAS cut delay: a piece held against a wall waits before it repeats again."""
        handling = self.handling
        if self._at_wall and handling.dcd > 0:
            for side in self._sides.values():
                side.charge = min(side.charge, handling.das - handling.dcd)
                side.repeat = handling.arr

    def _slam(self) -> None:
        """An instant soft drop acts between two shifts, so that a piece falls into a gap."""
        is_instant = "soft" in self._down and self.handling.sdf == INSTANT_SOFT_DROP
        if is_instant and self.handling.may20g and self.engine >= FIRST_ENGINE_WITH_SLAM:
            while self._sink(1):
                pass

    def _hold(self) -> bool:
        if not self.field.hold():
            return False
        self.holds += 1
        self._spawn()
        return True

    def _lock(self, *, dropped: bool) -> None:
        self.field.lock(dropped=dropped)
        self._spawn()

    def _spawn(self) -> None:
        field, handling = self.field, self.handling
        may_be_lifted = field.well.streak > 0 and self.engine >= FIRST_ENGINE_WITH_CLUTCH
        field.is_lost = not field.end and field.was_lifted and not may_be_lifted
        if field.end:
            return
        self._cut_charge()
        self._at_wall = False
        self._piece = PieceTimers(field.box_y)
        if handling.ihs == "hold" and "hold" in self._down and self._hold():
            return
        if handling.irs == "hold":
            quarters = sum(QUARTERS[key] for key in QUARTERS.keys() & self._down) % 4
            for action in (key for key, turn in QUARTERS.items() if turn == quarters):
                self._turn(action)
        self._slam()
