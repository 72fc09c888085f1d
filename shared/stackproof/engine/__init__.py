"""The rules of every mode, as pure functions of a run: no clock, no network, no storage."""

from stackproof.engine.errors import IllegalStep, StageError
from stackproof.engine.falling import machine
from stackproof.engine.falling.game import Game
from stackproof.engine.playback import Playback, describe_stage, replay, simulate

__all__ = [
    "Game",
    "IllegalStep",
    "Playback",
    "StageError",
    "describe_stage",
    "is_compiled",
    "replay",
    "simulate",
]


def is_compiled() -> bool:
    """Whether the install built the engine with a C compiler. The results are the same."""
    return not machine.__file__.endswith((".py", ".pyc"))
