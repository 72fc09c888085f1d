"""Every place where a piece could lock, tucks and spins included.

A set of positions is one integer, with bit `y * STRIDE + x` for each, so that a shift, a fall or a
kick is tried from all of them at once. The move limit is ignored here: the answer may hold a place
that cannot be reached in time, but it never misses one.
"""

from collections.abc import Iterator
from functools import cache
from typing import Final

from stackproof.engine.falling.reach import Position
from stackproof.engine.falling.shapes import Form, piece_set
from stackproof.engine.falling.well import Well
from stackproof.runs.setups import COLUMNS, ROWS

# Wider than the board, so that a kick through a wall lands on unused bits and not on the next row.
STRIDE: Final = 16
EVERY_CELL: Final = sum(((1 << COLUMNS) - 1) << y * STRIDE for y in range(ROWS))


def placements(well: Well, shape: str) -> Iterator[Position]:
    """Nothing, if the piece has no room to spawn."""
    filled = sum(row << y * STRIDE for y, row in enumerate(well.rows[: well.height]))
    forms = piece_set(well.rules.kicks).forms[shape]
    room = [_room_for(form, EVERY_CELL & ~filled) for form in forms]
    reached = [0, 0, 0, 0]
    spawn = 1 << forms[0].spawn_y * STRIDE + forms[0].spawn_x & room[0]
    pending = {0: spawn >> STRIDE & room[0] or spawn}
    while pending:
        orientation, arrivals = pending.popitem()
        fresh = _slide(arrivals, room[orientation]) & ~reached[orientation]
        reached[orientation] |= fresh
        for target, offsets in _turns(forms[orientation]):
            if turned := _turn(fresh, offsets, room[target]) & ~reached[target]:
                pending[target] = pending.get(target, 0) | turned
    for form, positions, free in zip(forms, reached, room, strict=True):
        resting = positions & ~(free << STRIDE)
        while resting:
            bit = resting.bit_length() - 1
            resting ^= 1 << bit
            yield form, bit % STRIDE, bit // STRIDE


def _room_for(form: Form, empty: int) -> int:
    room = EVERY_CELL
    for x, y in form.cells(0, 0):
        room &= empty >> y * STRIDE + x
    return room


def _slide(positions: int, room: int) -> int:
    """All that is reached by moving left, right and down."""
    while True:
        spread = positions | (positions << 1 | positions >> 1 | positions >> STRIDE) & room
        if spread == positions:
            return positions
        positions = spread


def _turn(positions: int, offsets: tuple[int, ...], room: int) -> int:
    turned = 0
    for offset in offsets:
        fitting = _moved(positions, offset) & room
        turned |= fitting
        positions &= ~_moved(fitting, -offset)
    return turned


def _moved(positions: int, offset: int) -> int:
    return positions << offset if offset >= 0 else positions >> -offset


@cache
def _turns(form: Form) -> list[tuple[int, tuple[int, ...]]]:
    """For each way of turning, the orientation that results and its kicks as shifts of a set."""
    return [
        (turn.form.orientation, tuple(turn.dy[i] * STRIDE + turn.dx[i] for i in range(turn.tries)))
        for turn in (form.cw, form.ccw, form.flip)
        if turn.tries
    ]
