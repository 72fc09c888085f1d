"""The rules of every mode, as pure functions of a run: no clock, no network, no storage."""

from stackproof.engine.errors import IllegalStep, StageError
from stackproof.engine.falling import engine, machine  # noqa: F401 (the first run need not load it)
from stackproof.engine.falling.game import Game
from stackproof.engine.interface import Engine, Playback
from stackproof.engine.playback import describe_stage, engine_of, puzzle_engine, replay, simulate

__all__ = [
    "Engine",
    "Game",
    "IllegalStep",
    "Playback",
    "StageError",
    "describe_stage",
    "engine_of",
    "is_compiled",
    "puzzle_engine",
    "replay",
    "simulate",
]


def is_compiled() -> bool:
    """Whether the install built the engine with a C compiler. The results are the same."""
    return not machine.__file__.endswith((".py", ".pyc"))
