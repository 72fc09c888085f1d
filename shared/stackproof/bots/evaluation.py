"""How good a board is for a bot. Higher is better, and only differences matter."""

from typing import Final

from stackproof.engine.falling.merge import MergeWell
from stackproof.engine.falling.well import Well
from stackproof.runs.setups import COLUMNS

_WALLS: Final = 1 | 1 << (COLUMNS + 1)
_FLOOR: Final = (1 << COLUMNS) - 1
_WON: Final = 1e9


def rate(well: Well, landing_row: float) -> float:
    """The worth of the board just after a piece has locked around `landing_row`."""
    if well.end is not None:
        return _WON if well.end == "completed" else -_WON
    if isinstance(well, MergeWell):
        return _rate_tiles(well)
    return _rate_stack(well, landing_row)


def _rate_stack(well: Well, landing_row: float) -> float:
    """Pierre Dellacherie's features: a low, smooth stack with no holes and no deep shafts."""
    edges_across = edges_down = holes = shafts = 0
    covered = above = shaft_above = 0
    for row in reversed(well.rows[: well.height]):
        walled = row << 1 | _WALLS
        edges_across += (walled ^ walled >> 1).bit_count() - 3
        edges_down += (row ^ above).bit_count()
        holes += (covered & ~row).bit_count()
        shaft = ~row & walled & walled >> 2 & _FLOOR
        shafts += shaft.bit_count() + (shaft & shaft_above).bit_count()
        covered, above, shaft_above = covered | row, row, shaft
    edges_down += (above ^ _FLOOR).bit_count()
    cost = 4.5 * landing_row + 3.2 * edges_across + 9.3 * edges_down + 7.9 * holes + 3.4 * shafts
    return 3.4 * well.lines - cost


def _rate_tiles(well: MergeWell) -> float:
    """Few tiles, stacked from large to small, so that one merge sets off the next."""
    cells = well.cells[: well.height * COLUMNS]
    worth = -0.3 * well.height**2
    for x in range(COLUMNS):
        size_below = gap = 0
        for y, tile in enumerate(cells[x::COLUMNS]):
            if tile <= 0:
                gap += tile == 0
                continue
            size = tile.bit_length()
            worth += 0.03 * tile * size - 10 - 0.5 * y - 3 * gap
            if size_below:
                # Burying a smaller tile is far worse than leaving a step in the chain.
                worth -= 4 * (size - size_below) if size > size_below else size_below - size - 1
            size_below, gap = size, 0
    return worth
