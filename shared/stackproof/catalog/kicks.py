"""Rotation systems: the offsets that a turn tries, with y up, when the piece does not fit."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Final

Offset = tuple[int, int]
# Keyed by the turns that share a row: "0R 2R" is from 0 to R, and from 2 to R.
KickTable = Mapping[str, tuple[Offset, ...]]

ORIENTATIONS: Final = "0R2L"


@dataclass(frozen=True, slots=True, eq=False)
class Kicks:
    """`jlstz` serves those five shapes. O never kicks."""

    jlstz: KickTable
    i: KickTable

    def offsets(self, shape: str, before: int, after: int) -> tuple[Offset, ...]:
        """All that a turn tries, in order, from (0, 0). Empty if the system has no such turn."""
        turn = ORIENTATIONS[before] + ORIENTATIONS[after]
        for turns, offsets in (self.i if shape == "I" else self.jlstz).items():
            if turn in turns.split():
                return ((0, 0),) if shape == "O" else ((0, 0), *offsets)
        return ()


# The Super Rotation System.
SRS: Final = Kicks(
    jlstz={
        "0R 2R": ((-1, 0), (-1, 1), (0, -2), (-1, -2)),
        "R0 R2": ((1, 0), (1, -1), (0, 2), (1, 2)),
        "0L 2L": ((1, 0), (1, 1), (0, -2), (1, -2)),
        "L0 L2": ((-1, 0), (-1, -1), (0, 2), (-1, 2)),
    },
    i={
        "0R L2": ((-2, 0), (1, 0), (-2, -1), (1, 2)),
        "R0 2L": ((2, 0), (-1, 0), (2, 1), (-1, -2)),
        "R2 0L": ((-1, 0), (2, 0), (-1, 2), (2, -1)),
        "2R L0": ((1, 0), (-2, 0), (1, -2), (-2, 1)),
    },
)

# TETR.IO's system: I kicks alike to the left and to the right, and there are half turns.
SRS_PLUS: Final = Kicks(
    jlstz={
        **SRS.jlstz,
        "02": ((0, 1), (1, 1), (-1, 1), (1, 0), (-1, 0)),
        "RL": ((1, 0), (1, 2), (1, 1), (0, 2), (0, 1)),
        "20": ((0, -1), (-1, -1), (1, -1), (-1, 0), (1, 0)),
        "LR": ((-1, 0), (-1, 2), (-1, 1), (0, 2), (0, 1)),
    },
    i={
        "0R": ((1, 0), (-2, 0), (-2, -1), (1, 2)),
        "R0": ((-1, 0), (2, 0), (-1, -2), (2, 1)),
        "R2": ((-1, 0), (2, 0), (-1, 2), (2, -1)),
        "2R": ((-2, 0), (1, 0), (-2, 1), (1, -2)),
        "2L": ((2, 0), (-1, 0), (2, 1), (-1, -2)),
        "L2": ((1, 0), (-2, 0), (1, 2), (-2, -1)),
        "L0": ((1, 0), (-2, 0), (1, -2), (-2, 1)),
        "0L": ((-1, 0), (2, 0), (2, -1), (-1, 2)),
        "02": ((0, 1),),
        "RL": ((1, 0),),
        "20": ((0, -1),),
        "LR": ((-1, 0),),
    },
)
