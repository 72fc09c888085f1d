"""Falling-block games whose records are proven by re-simulation."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from stackproof.engine import Game, simulate

__all__ = ["Game", "simulate"]


def __getattr__(name: str) -> object:
    # Loaded on first use, so that a service that only reads runs never imports the engine.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    globals()[name] = value = getattr(import_module("stackproof.engine"), name)
    return value
