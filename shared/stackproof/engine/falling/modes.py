"""What sets one falling-piece mode apart from another."""

from dataclasses import dataclass
from typing import Final, Literal

from stackproof.runs import MAX_STAMP

End = Literal["completed", "topped_out", "time_up", "out_of_pieces", "quit"]

NEVER: Final = 2**31 - 1


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    merges: bool = False
    move_limit: int = 15
    instant_gravity: bool = False
    lock_delay_cut: int = 0  # Milliseconds off the lock delay for each level.

    levels_by: Literal["goal", "lines"] | None = None
    top_level: int = NEVER
    goal_ms: int | None = None  # A goal that is not met in this time starts over.

    lines_to_win: int = NEVER
    tile_to_win: int | None = None
    last_ms: int = MAX_STAMP
    end_at_last_ms: End = "time_up"


RULES: Final = {
    "sprint": Rules(move_limit=NEVER, lines_to_win=40),
    "challenge": Rules(
        levels_by="goal", goal_ms=120_000, last_ms=600_000, end_at_last_ms="completed"
    ),
    "marathon": Rules(levels_by="goal", top_level=15),
    "master": Rules(
        move_limit=10,
        instant_gravity=True,
        lock_delay_cut=15,
        levels_by="lines",
        top_level=20,
        lines_to_win=200,
    ),
    "1024-sprint": Rules(merges=True, tile_to_win=1024),
    "1024-endless": Rules(merges=True, levels_by="lines"),
    "1024-puzzle": Rules(merges=True),
}
