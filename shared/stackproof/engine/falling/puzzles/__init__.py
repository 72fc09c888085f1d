"""1024 Puzzle: its stages and their solver. docs/1024-stages.md is the manual."""

from stackproof.engine.falling.puzzles.solver import solve
from stackproof.engine.falling.stages import Stage, describe, load_stage, parse_stage

__all__ = ["Stage", "describe", "load_stage", "parse_stage", "solve"]
