"""The rule sets of games that are played in TETR.IO and Jstris, and imported from their files."""

from dataclasses import dataclass
from typing import Final, NamedTuple

from stackproof.catalog.actions import MODERN_ACTIONS
from stackproof.catalog.kicks import SRS, SRS_PLUS, Kicks, KickTable
from stackproof.catalog.rule_sets import NEVER, FallingRules, RuleSet

NOTICE: Final = (
    "An imported file proves a legal game, not who played it or how fast. "
    "These runs never enter live boards, ratings or tournaments."
)

# TETR.IO stamps its keys in tenths of a frame, at 60 frames a second.
TICKS_PER_FRAME: Final = 10


def ticks_to_ms(ticks: int) -> int:
    """To the nearest millisecond. A tick is longer than that, so `ms_to_ticks` loses nothing."""
    return (5 * ticks + 1) // 3


def ms_to_ticks(ms: int) -> int:
    return (3 * ms + 2) // 5


@dataclass(frozen=True, slots=True, kw_only=True)
class ImportedRules(RuleSet):
    """The inputs are the other game's keys. The engine turns them into moves under `moves`."""

    actions: tuple[str, ...]
    moves: FallingRules
    result_fields: tuple[str, ...] = FallingRules().result_fields
    # A slow 40 lines has a few thousand.
    max_inputs: int = 30_000
    microseconds_per_run: int = 30_000  # Frames are played even where no key is pressed.
    microseconds_per_input: int = 20


# `other` is any key that TETR.IO records and that moves no piece. A `charged` key was already
# down during the countdown.
_TETRIO_KEYS: Final = ("left", "right", "soft", "hard", "cw", "ccw", "flip", "hold", "other")
TETRIO: Final = ImportedRules(
    engine="stackproof.engine.imported.tetrio",
    actions=(
        *(f"{key}_{edge}" for key in _TETRIO_KEYS for edge in ("down", "up")),
        *("left_charged", "right_charged"),
    ),
    moves=FallingRules(
        actions=MODERN_ACTIONS,
        kicks=SRS_PLUS,
        has_gravity=False,
        spawn_rise=1,
        spawn_lift=17,
        lock_out_row=NEVER,
        move_limit=NEVER,
        lines_to_win=40,
    ),
)

_JSTRIS_HALF_TURNS: Final[KickTable] = {
    "02": ((0, 1),),
    "RL": ((1, 0),),
    "20": ((0, -1),),
    "LR": ((-1, 0),),
}
JSTRIS: Final = ImportedRules(
    engine="stackproof.engine.imported.jstris",
    actions=(
        *("left", "right", "das_left", "das_right", "auto_left", "auto_right"),
        *("cw", "ccw", "flip", "hard", "hold", "soft_toggle", "fall"),
    ),
    moves=FallingRules(
        actions=MODERN_ACTIONS,
        kicks=Kicks(jlstz={**SRS.jlstz, **_JSTRIS_HALF_TURNS}, i={**SRS.i, **_JSTRIS_HALF_TURNS}),
        has_gravity=False,
        spawn_rise=-1,
        spawn_lift=1,
        kept_rows=21,
        move_limit=NEVER,
        lines_to_win=40,
    ),
)


class Option(NamedTuple):
    """One of TETR.IO's options, and the spellings of the value that it has in 40 LINES."""

    meaning: str
    standard: tuple[object, ...]


# Those that change how a game plays. The others are looks, sounds and versus rules.
TETRIO_OPTIONS: Final = {
    "g": Option("gravity", (0.02,)),
    "gincrease": Option("the rise of gravity", (0,)),
    "levels": Option("levelling", (False,)),
    "masterlevels": Option("master levelling", (False,)),
    "locktime": Option("the lock time", (30,)),
    "lockresets": Option("the limit on lock resets", (15,)),
    "infinitemovement": Option("infinite movement", (False,)),
    "infinite_movement": Option("infinite movement", (False,)),
    "kickset": Option("the kick table", ("SRS+",)),
    "allow180": Option("the half turn", (True,)),
    "allow_harddrop": Option("the hard drop", (True,)),
    "display_hold": Option("hold", (True,)),
    "infinite_hold": Option("infinite hold", (False,)),
    "can_undo": Option("undo", (False,)),
    "are": Option("the entry delay", (0,)),
    "lineclear_are": Option("the line-clear delay", (0,)),
    "bagtype": Option("the randomizer", ("7-bag", "7bag")),
    "nextcount": Option("the number of previews", (5,)),
    "boardwidth": Option("the board's width", (10,)),
    "boardheight": Option("the board's height", (20,)),
    "boardbuffer": Option("the room above the board", (20,)),
    "map": Option("the starting board", ("", False)),
    "stock": Option("the number of extra lives", (0,)),
    "survivalmode": Option("survival garbage", ("none",)),
    "room_handling": Option("enforced handling", (False,)),
    "objective_type": Option("the kind of goal", ("lines",)),
    "objective_count": Option("the goal", (40,)),
}
