"""A stage: what never changes, and the state that play starts from."""

from dataclasses import dataclass

from stackproof.engine.tetradrop.platforms import Track
from stackproof.engine.tetradrop.space import CELL, Spot
from stackproof.engine.tetradrop.state import State


@dataclass(frozen=True, slots=True)
class Sign:
    """Something drawn only to inform: a label's `text`, or a cable or lamp of a `circuit`."""

    spot: Spot
    kind: str
    circuit: int = 0
    text: str = ""


@dataclass(frozen=True, slots=True)
class Stage:
    name: str
    hint: str
    par: int | None
    width: int
    height: int
    door: Spot
    gate: Spot
    platforms: tuple[Spot, ...]
    tracks: tuple[Track, ...]
    signs: tuple[Sign, ...]
    start: State
    id: str | None = None

    def is_won(self, state: State) -> bool:
        """T1: no Key is left, and the character overlaps the Gate."""
        x, y = self.gate
        return state.y == y and abs(state.x - x) < CELL and not state.world.has_keys
