"""Plain facts that every service shares: modes, rules versions, actions and stage ids."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Final, Literal

Family = Literal["zone", "merge", "tetradrop"]
Measure = Literal["time", "score", "pieces", "moves"]


@dataclass(frozen=True, slots=True)
class Mode:
    id: str
    name: str
    game: str
    family: Family
    ranked_by: Measure
    known_rules: tuple[int, ...] = (1,)

    @property
    def rules(self) -> int:
        """The rules version that new games are played under."""
        return self.known_rules[-1]

    @property
    def is_puzzle(self) -> bool:
        """A puzzle is played on a stage, needs no seed and is not raced against the clock."""
        return self.ranked_by in ("pieces", "moves")

    @property
    def must_complete(self) -> bool:
        """Whether only a completed run can be ranked."""
        return self.ranked_by != "score"


MODES: Final = {
    mode.id: mode
    for mode in (
        Mode("sprint", "Sprint", "Tetris Zone", "zone", "time"),
        Mode("challenge", "Challenge", "Tetris Zone", "zone", "score"),
        Mode("marathon", "Marathon", "Tetris Zone", "zone", "score"),
        Mode("master", "Master", "Tetris Zone", "zone", "score"),
        Mode("1024-sprint", "1024 Sprint", "Tetris 1024", "merge", "time"),
        Mode("1024-endless", "1024 Endless", "Tetris 1024", "merge", "score"),
        Mode("1024-puzzle", "1024 Puzzle", "Tetris 1024", "merge", "pieces"),
        Mode("tetradrop", "Tetradrop", "Tetradrop", "tetradrop", "moves"),
    )
}

# Stored logs hold an action's index here, so the order is permanent.
ACTIONS: Final = (
    "left",
    "right",
    "auto_left",
    "auto_right",
    "cw",
    "ccw",
    "soft_on",
    "soft_off",
    "hard",
    "hold",
    "quit",
)


def stage_folder(mode: str) -> Traversable:
    """Where a puzzle mode's built-in stages are, one `ID.txt` each."""
    return files("stackproof") / "stages" / mode


@cache
def stage_ids(mode: str) -> tuple[str, ...]:
    """A mode's built-in stages in teaching order, which is the order of their ids."""
    if not MODES[mode].is_puzzle:
        return ()
    names = (file.name for file in stage_folder(mode).iterdir())
    return tuple(sorted(name.removesuffix(".txt") for name in names if name.endswith(".txt")))
