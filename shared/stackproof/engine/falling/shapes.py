"""The seven shapes and how they turn, worked out once for each rotation system."""

from functools import cache

from stackproof.catalog.kicks import Kicks
from stackproof.runs.setups import COLUMNS, Piece

Cell = tuple[int, int]

# The side of each shape's box, where the box spawns, and the cells in it in dealing order.
SHAPES = {
    "I": (4, (3, 18), ((0, 2), (1, 2), (2, 2), (3, 2))),
    "J": (3, (3, 19), ((0, 2), (0, 1), (1, 1), (2, 1))),
    "L": (3, (3, 19), ((2, 2), (0, 1), (1, 1), (2, 1))),
    "O": (2, (4, 20), ((0, 1), (1, 1), (0, 0), (1, 0))),
    "S": (3, (3, 19), ((1, 2), (2, 2), (0, 1), (1, 1))),
    "T": (3, (3, 19), ((1, 2), (0, 1), (1, 1), (2, 1))),
    "Z": (3, (3, 19), ((0, 2), (1, 2), (1, 1), (2, 1))),
}


class Form:
    """A shape in one orientation.

    The rules place a piece by its box. A form is placed by its own leftmost column and lowest row
    instead, which makes its y the piece's bottom; `left` and `bottom` lead back to the box.
    """

    def __init__(self, shape: str, orientation: int) -> None:
        side, (box_x, box_y), cells = SHAPES[shape]
        xs, ys = [x for x, _ in cells], [y for _, y in cells]
        for _ in range(orientation):
            xs, ys = ys, [side - 1 - x for x in xs]
        self.shape = shape
        self.orientation = orientation
        self.can_spin = shape == "T"
        self.left, self.bottom = min(xs), min(ys)
        self.width, self.height = len(set(xs)), len(set(ys))
        self.spawn_x, self.spawn_y = box_x + self.left, box_y + self.bottom
        self.xs = [x - self.left for x in xs]
        self.ys = [y - self.bottom for y in ys]
        self.masks = [0, 0, 0, 0]
        # The same number for forms that cover the same cells, such as an I either way up.
        self.footprint = 0
        for i in range(4):
            self.masks[self.ys[i]] |= 1 << self.xs[i]
            self.footprint |= 1 << (4 * self.ys[i] + self.xs[i])
        self.stacked_masks = sum([1 << (COLUMNS * y + x) for x, y in self.cells(0, 0)])

    def link(self, ring: list["Form"], kicks: Kicks) -> None:
        """Work out the turns. `ring` is this shape's four forms."""
        self.cw = Turn(self, ring[(self.orientation + 1) % 4], kicks)
        self.flip = Turn(self, ring[(self.orientation + 2) % 4], kicks)
        self.ccw = Turn(self, ring[(self.orientation + 3) % 4], kicks)

    def cells(self, x: int, y: int) -> list[Cell]:
        """The cells covered at a position, in dealing order."""
        return [(x + self.xs[i], y + self.ys[i]) for i in range(4)]


class Turn:
    """The form that a turn leads to, and the shifts of position that it tries in order.

    A turn that the rotation system lacks tries none.
    """

    def __init__(self, before: Form, after: Form, kicks: Kicks) -> None:
        offsets = kicks.offsets(before.shape, before.orientation, after.orientation)
        self.form = after
        self.tries = len(offsets)
        self.dx = [0] * 8
        self.dy = [0] * 8
        for i in range(self.tries):
            self.dx[i] = offsets[i][0] + after.left - before.left
            self.dy[i] = offsets[i][1] + after.bottom - before.bottom


class Tetromino:
    """A dealt piece: the form that it spawns in, and its tiles if it has any."""

    def __init__(self, form: Form, values: tuple[int, ...]) -> None:
        self.form = form
        self.values = values

    def as_piece(self) -> Piece:
        return Piece(self.form.shape, self.values)


class PieceSet:
    """The seven shapes under one rotation system: `forms[shape][orientation]`."""

    def __init__(self, kicks: Kicks) -> None:
        self.forms = {}
        self.blank_pieces = []
        for shape in SHAPES:
            self.forms[shape] = ring = [Form(shape, orientation) for orientation in range(4)]
            for form in ring:
                form.link(ring, kicks)
            self.blank_pieces.append(Tetromino(ring[0], ()))


@cache
def piece_set(kicks: Kicks) -> PieceSet:
    return PieceSet(kicks)
