"""The engine of every `FallingRules`, in the form that `stackproof.engine.interface` asks for."""

from stackproof.engine.falling.game import start
from stackproof.engine.falling.locks import LockLog
from stackproof.engine.falling.puzzles.solver import solve
from stackproof.engine.falling.results import Result
from stackproof.engine.falling.stages import describe, load_stage, parse_stage
from stackproof.engine.interface import Playback
from stackproof.runs import Run

__all__ = ["describe", "load_stage", "parse_stage", "replay", "result_of", "solve"]


def replay(run: Run, trace: bool) -> Playback:
    log = LockLog(trace)
    result = result_of(run, log)
    return Playback(
        result, log.trace, {}, log.fingerprint(), log.times, log.dropped, log.placements()
    )


def result_of(run: Run, log: LockLog | None = None) -> Result:
    stage = load_stage(run.stage) if run.stage else None
    machine = start(run.rule_set, run.seed, run.setup, stage, log)
    machine.play(run.inputs)
    return machine.finish()
