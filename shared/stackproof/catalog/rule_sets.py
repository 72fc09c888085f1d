"""A rule set: all that decides the result of a run of one mode, in one version of its rules."""

from dataclasses import dataclass, field
from typing import Final, Literal

from stackproof.catalog.actions import ACTION_CODES, CLASSIC_ACTIONS
from stackproof.catalog.kicks import SRS, Kicks

End = Literal["completed", "topped_out", "time_up", "out_of_pieces", "quit"]

NEVER: Final = 2**31 - 1
LONGEST_GAME_MS: Final = 7_200_000
LONGEST_LOG: Final = 250_000

_FALLING_FIELDS: Final = ("end", "time_ms", "score", "level", "lines", "pieces", "keys")


@dataclass(frozen=True, slots=True, kw_only=True)
class RuleSet:
    # The name of a module that fits `stackproof.engine.Engine`. Only game-logic imports it.
    engine: str
    # None where an input is a line of text, whose meaning is for the engine to say.
    actions: tuple[str, ...] | None
    result_fields: tuple[str, ...]
    # The field of a result that says how far an unfinished game got.
    progress_field: str = "lines"
    has_tiles: bool = False
    max_inputs: int = LONGEST_LOG
    # Roughly what playing a log costs. The server shares its time by these.
    microseconds_per_run: int = 0
    microseconds_per_input: int = 1
    # A bit for each action's stored code; 0 if any has none, and logs then store names.
    action_mask: int = field(init=False, repr=False)

    def __post_init__(self) -> None:
        codes = [ACTION_CODES.get(action, -1) for action in self.actions or ()]
        mask = 0 if -1 in codes else sum(1 << code for code in codes)
        object.__setattr__(self, "action_mask", mask)


@dataclass(frozen=True, slots=True, kw_only=True)
class FallingRules(RuleSet):
    """A falling-piece mode of the zone family, as docs/rules.md describes it."""

    engine: str = "stackproof.engine.falling.engine"
    actions: tuple[str, ...] = CLASSIC_ACTIONS
    result_fields: tuple[str, ...] = (*_FALLING_FIELDS, "tetrises", "t_spins", "combos")

    kicks: Kicks = SRS
    move_limit: int = 15
    instant_gravity: bool = False
    lock_delay_cut: int = 0  # Milliseconds off the lock delay for each level.
    has_gravity: bool = True  # Without it, a piece moves and locks only by inputs.

    spawn_rise: int = 0  # Rows above the usual spawn.
    spawn_lift: int = 0  # How many rows higher a blocked piece may spawn.
    lock_out_row: int = 20  # A piece that locks wholly at or above it ends the game.
    kept_rows: int = NEVER  # Cells that lock above these vanish.

    levels_by: Literal["goal", "lines"] | None = None
    top_level: int = NEVER
    goal_ms: int | None = None  # A goal that is not met in this time starts over.

    lines_to_win: int = NEVER
    tile_to_win: int | None = None
    last_ms: int = LONGEST_GAME_MS
    end_at_last_ms: End = "time_up"

    @property
    def has_goal(self) -> bool:
        """Whether a game that is not on a stage can end as `completed`."""
        return (
            self.lines_to_win != NEVER
            or self.tile_to_win is not None
            or (self.levels_by == "goal" and self.top_level != NEVER)
            or self.end_at_last_ms == "completed"
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class MergeRules(FallingRules):
    """A falling-piece mode whose pieces carry tiles that merge."""

    result_fields: tuple[str, ...] = (*_FALLING_FIELDS, "max_tile", "merges", "best_cascade")
    progress_field: str = "max_tile"
    has_tiles: bool = True


@dataclass(frozen=True, slots=True, kw_only=True)
class TetradropRules(RuleSet):
    engine: str = "stackproof.engine.tetradrop.engine"
    actions: None = None
    result_fields: tuple[str, ...] = ("end", "moves", "steps")
    progress_field: str = "steps"
    max_inputs: int = 5_000
    microseconds_per_input: int = 20
