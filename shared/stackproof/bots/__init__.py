"""Programs that play every mode, for demos, tests and benchmarks, or to build on."""

from stackproof.bots.planner import next_actions
from stackproof.bots.player import Bot, play

__all__ = ["Bot", "next_actions", "play"]
