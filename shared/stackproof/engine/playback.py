"""Re-simulation: a run in, its result out, by the engine that its rule set names."""

from functools import cache
from importlib import import_module
from typing import Any, cast

from stackproof.catalog import MODES, RuleSet
from stackproof.engine.interface import AnyResult, Engine, Playback, PuzzleEngine
from stackproof.runs import Run, parse_run
from stackproof.runs.log_readers import read_log_lazily


@cache
def _engine_named(name: str) -> Engine:
    return cast(Engine, import_module(name))


def engine_of(rule_set: RuleSet) -> Engine:
    return _engine_named(rule_set.engine)


def puzzle_engine(mode: str) -> PuzzleEngine:
    """The engine of a puzzle mode's current rules."""
    return cast(PuzzleEngine, engine_of(MODES[mode].rule_set()))


def simulate(run: object) -> AnyResult:
    """The result of a run given as a dict. Raises `RunError`, or in Tetradrop `IllegalStep`."""
    parsed = parse_run(run, read_log_lazily)
    engine = _engine_named(parsed.rule_set.engine)
    result = engine.result_of(parsed)
    return result if parsed.inputs.is_sound() else engine.result_of(parse_run(run))


def replay(run: Run, *, trace: bool = False) -> Playback:
    return engine_of(run.rule_set).replay(run, trace)


def describe_stage(mode: str, stage_id: str) -> dict[str, Any]:
    """A built-in stage as JSON: its `id`, `name`, `hint`, `par` and `layout`."""
    engine = puzzle_engine(mode)
    return engine.describe(engine.load_stage(stage_id))
