"""Hosts an outside engine that speaks the Tetris Bot Protocol (TBP)."""

from stackproof.bots.tbp.player import EngineBot
from stackproof.bots.tbp.process import EngineError, EngineProcess

__all__ = ["EngineBot", "EngineError", "EngineProcess"]
