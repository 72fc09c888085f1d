"""What the engine of a rule set provides, and what it answers with."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

from stackproof.engine.search import OnProgress, Solution
from stackproof.runs import Run


class AnyResult(Protocol):
    """It has an attribute for each of its rule set's `result_fields`."""

    @property
    def end(self) -> str: ...

    def as_dict(self) -> dict[str, Any]: ...


class Fault(NamedTuple):
    """Why a run that can be played must be rejected, in the form of a record's `reason`."""

    code: str
    detail: str


@dataclass(frozen=True, slots=True)
class Playback:
    """What playing a run again showed.

    `locks` is filled only when a trace was asked for, and `position` only for Tetradrop, which has
    no locks. `dropped` says of each lock whether it came from `hard`. `placements` has four bytes
    for each lock: two for its shape as turned, then its column and its row.

    Only an imported game can have a `fault`. With a trace it also has `moves`: the same game as a
    run of single moves on a fixed queue, which viewers play without knowing the other game's rules.
    """

    result: AnyResult
    locks: list[dict[str, Any]] = field(default_factory=list)
    position: dict[str, Any] = field(default_factory=dict)
    fingerprint: str | None = None
    lock_times: Sequence[int] = ()
    dropped: Sequence[bool] = ()
    placements: bytes = b""
    fault: Fault | None = None
    moves: dict[str, Any] | None = None


class Engine(Protocol):
    """A module. Both functions raise `IllegalStep` for a log that the rules forbid."""

    def replay(self, run: Run, trace: bool) -> Playback: ...

    def result_of(self, run: Run) -> AnyResult: ...


class PuzzleEngine(Engine, Protocol):
    """A module. A stage is of its own type, with an `id`, a `name` and a `par`."""

    def load_stage(self, stage_id: str) -> Any: ...

    def parse_stage(self, data: bytes) -> Any: ...

    def describe(self, stage: Any) -> dict[str, Any]: ...

    def solve(
        self, stage: Any, *, limit: int = ..., on_progress: OnProgress | None = None
    ) -> Solution: ...
