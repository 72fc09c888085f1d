"""Tetradrop's engine, in the form that `stackproof.engine.interface` asks for."""

from stackproof.engine.interface import AnyResult, Playback
from stackproof.engine.tetradrop import playback
from stackproof.engine.tetradrop.solver import solve
from stackproof.engine.tetradrop.stage_file import load_stage, parse_stage
from stackproof.engine.tetradrop.views import describe
from stackproof.runs import Run

__all__ = ["describe", "load_stage", "parse_stage", "replay", "result_of", "solve"]


def replay(run: Run, trace: bool) -> Playback:
    assert run.stage is not None
    steps = (step for _, step in run.inputs)
    played = playback.replay(load_stage(run.stage), steps, trace=trace)
    return Playback(played.result, position=played.position, fingerprint=played.fingerprint)


def result_of(run: Run) -> AnyResult:
    return replay(run, trace=False).result
