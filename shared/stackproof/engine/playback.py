"""Re-simulation: a run in, its result out, whatever the mode."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from stackproof.engine import tetradrop
from stackproof.engine.falling import stages
from stackproof.engine.falling.game import start
from stackproof.engine.falling.locks import LockLog
from stackproof.engine.falling.results import Result
from stackproof.runs import Run, parse_run

AnyResult = Result | tetradrop.Result


@dataclass(frozen=True, slots=True)
class Playback:
    """What playing a run again showed.

    `locks` is filled only when a trace was asked for, and `position` only for Tetradrop, which has
    no locks. `dropped` says of each lock whether it came from `hard`.
    """

    result: AnyResult
    locks: list[dict[str, Any]] = field(default_factory=list)
    position: dict[str, Any] = field(default_factory=dict)
    fingerprint: str | None = None
    lock_times: Sequence[int] = ()
    dropped: Sequence[bool] = ()


def simulate(run: object) -> AnyResult:
    """The result of a run given as a dict. Raises `RunError`, or in Tetradrop `IllegalStep`."""
    checked = parse_run(run)
    if checked.mode == "tetradrop":
        return replay(checked).result
    return _play_falling(checked, None)


def replay(run: Run, *, trace: bool = False) -> Playback:
    if run.mode == "tetradrop":
        assert run.stage is not None
        steps = (step for _, step in run.inputs)
        played = tetradrop.replay(tetradrop.load_stage(run.stage), steps, trace=trace)
        return Playback(played.result, position=played.position)
    log = LockLog(trace)
    result = _play_falling(run, log)
    return Playback(result, log.trace, {}, log.fingerprint(), log.times, log.dropped)


def _play_falling(run: Run, log: LockLog | None) -> Result:
    stage = stages.load_stage(run.stage) if run.stage else None
    machine = start(run.mode, run.seed, run.setup, stage, log)
    machine.play(run.inputs)
    return machine.finish()


def describe_stage(mode: str, stage_id: str) -> dict[str, Any]:
    """A built-in stage as JSON: its `id`, `name`, `hint`, `par` and `layout`."""
    if mode == "tetradrop":
        return tetradrop.describe(tetradrop.load_stage(stage_id))
    return stages.describe(stages.load_stage(stage_id))
