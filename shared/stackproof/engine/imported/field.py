"""The board of an imported game: it makes single moves, and keeps them for the viewer."""

from collections.abc import Iterator
from itertools import islice
from typing import Any, Final

from stackproof.catalog import FallingRules
from stackproof.catalog.actions import ACTION_CODES
from stackproof.catalog.rule_sets import End
from stackproof.engine.falling.game import start
from stackproof.engine.falling.locks import LockLog
from stackproof.engine.falling.results import Result
from stackproof.engine.falling.zone import ZoneWell
from stackproof.engine.interface import Fault, Playback
from stackproof.runs import Piece, Run, Setup

# Forty lines and a full board take 200 pieces.
QUEUE_LENGTH: Final = 400
PREVIEWS: Final = 5


class Field:
    """Nothing falls or locks by itself here. Each game's own rules say when to move."""

    def __init__(self, rules: FallingRules, queue: Iterator[str], trace: bool = False) -> None:
        self.queue = tuple(Piece(shape, ()) for shape in islice(queue, QUEUE_LENGTH))
        self.log = LockLog(trace)
        self.machine = start(rules, None, Setup(queue=self.queue), None, self.log)
        assert isinstance(self.machine.well, ZoneWell)
        self.well = self.machine.well
        self.trace = trace
        self.clock = 0
        self.keys = 0
        self.moves: list[tuple[int, str]] = []
        self.dropped: list[bool] = []
        self.is_lost = False

    @property
    def end(self) -> End | None:
        return "topped_out" if self.is_lost else self.machine.end

    @property
    def box_y(self) -> int:
        return self.machine.y - self.machine.form.bottom

    @property
    def was_lifted(self) -> bool:
        """Whether a piece that has just spawned was blocked at its usual height."""
        return self.machine.y > self.machine.form.spawn_y + self.well.rules.spawn_rise

    def shift(self, side: str, *, repeated: bool = False) -> bool:
        x = self.machine.x + (1 if side == "right" else -1)
        if not self.well.fits(self.machine.form, x, self.machine.y):
            return False
        self._move(f"auto_{side}" if repeated else side)
        return True

    def turn(self, action: str) -> int:
        """Which offset made the turn fit, counting (0, 0) as 1; 0 if none did."""
        machine = self.machine
        offset = self.well.kick(getattr(machine.form, action), machine.x, machine.y)
        if offset:
            self._move(action)
        return offset

    def descend(self) -> bool:
        if self.machine.rests:
            return False
        self._move("auto_down")
        return True

    def hold(self) -> bool:
        if self.machine.hold_used:
            return False
        self._move("hold")
        return True

    def lock(self, *, dropped: bool) -> None:
        self.dropped.append(dropped)
        self._move("hard")

    def _move(self, action: str) -> None:
        self.machine.advance(self.clock)
        self.machine.press(ACTION_CODES[action])
        self.moves.append((self.clock, action))

    def result(self) -> Result:
        return self.well.result(self.end or "quit", self.clock, self.keys)

    def playback(self, run: Run, fault: Fault | None) -> Playback:
        return Playback(
            result=self.result(),
            locks=self.log.trace,
            fingerprint=self.log.fingerprint(),
            placements=self.log.placements(),
            lock_times=self.log.times,
            dropped=self.dropped,
            fault=fault,
            moves=self._as_moves(run) if self.trace else None,
        )

    def _as_moves(self, run: Run) -> dict[str, Any]:
        seen = self.queue[: self.well.pieces + 2 + PREVIEWS]
        ending = [] if self.machine.end else [(self.clock, "quit")]
        return {
            "mode": run.mode,
            "rules": run.rules,
            "setup": {"queue": [{"shape": piece.shape} for piece in seen]},
            "inputs": [list(move) for move in self.moves + ending],
        }

    def unfinished(self) -> Fault | None:
        if self.end == "completed":
            return None
        ending = "top out" if self.end == "topped_out" else "stop"
        goal = self.well.rules.lines_to_win
        return Fault(
            "not_completed",
            f"the file's keys clear {self.well.lines} of {goal} lines and {ending} at piece "
            f"{self.well.pieces + 1}; the game was not finished, or keys are missing or changed",
        )
