"""Tetradrop's referee: pure rules, stage files and a solver. docs/tetradrop.md is the manual."""

from stackproof.engine.tetradrop.playback import Replayed, Result, replay
from stackproof.engine.tetradrop.rules import legal_steps
from stackproof.engine.tetradrop.solver import solve
from stackproof.engine.tetradrop.stage import Stage
from stackproof.engine.tetradrop.stage_file import load_stage, parse_stage
from stackproof.engine.tetradrop.views import describe

__all__ = [
    "Replayed",
    "Result",
    "Stage",
    "describe",
    "legal_steps",
    "load_stage",
    "parse_stage",
    "replay",
    "solve",
]
