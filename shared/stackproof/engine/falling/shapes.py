"""The seven shapes and how they turn: the Super Rotation System, worked out once at import."""

from stackproof.runs.setups import Piece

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

ORIENTATIONS = "0R2L"
KICKS = {
    "0R 2R": ((0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)),
    "R0 R2": ((0, 0), (1, 0), (1, -1), (0, 2), (1, 2)),
    "0L 2L": ((0, 0), (1, 0), (1, 1), (0, -2), (1, -2)),
    "L0 L2": ((0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)),
}
I_KICKS = {
    "0R L2": ((0, 0), (-2, 0), (1, 0), (-2, -1), (1, 2)),
    "R0 2L": ((0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)),
    "R2 0L": ((0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)),
    "2R L0": ((0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)),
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

    def link(self, clockwise: "Form", counterclockwise: "Form") -> None:
        self.cw = Turn(self, clockwise)
        self.ccw = Turn(self, counterclockwise)

    def cells(self, x: int, y: int) -> list[Cell]:
        """The cells covered at a position, in dealing order."""
        return [(x + self.xs[i], y + self.ys[i]) for i in range(4)]


class Turn:
    """The form that a turn leads to, and the shifts of position that it tries in order."""

    def __init__(self, before: Form, after: Form) -> None:
        kicks = _kicks(before.shape, before.orientation, after.orientation)
        self.form = after
        self.tries = len(kicks)
        self.dx = [0, 0, 0, 0, 0]
        self.dy = [0, 0, 0, 0, 0]
        for i in range(self.tries):
            self.dx[i] = kicks[i][0] + after.left - before.left
            self.dy[i] = kicks[i][1] + after.bottom - before.bottom


class Tetromino:
    """A dealt piece: the form that it spawns in, and its tiles if it has any."""

    def __init__(self, form: Form, values: tuple[int, ...]) -> None:
        self.form = form
        self.values = values

    def as_piece(self) -> Piece:
        return Piece(self.form.shape, self.values)


def _kicks(shape: str, before: int, after: int) -> tuple[Cell, ...]:
    if shape == "O":
        return ((0, 0),)
    turn = ORIENTATIONS[before] + ORIENTATIONS[after]
    table = I_KICKS if shape == "I" else KICKS
    [offsets] = [offsets for turns, offsets in table.items() if turn in turns]
    return offsets


def _all_forms() -> dict[str, list[Form]]:
    forms = {}
    for shape in SHAPES:
        forms[shape] = ring = [Form(shape, orientation) for orientation in range(4)]
        for orientation in range(4):
            ring[orientation].link(ring[(orientation + 1) % 4], ring[(orientation + 3) % 4])
    return forms


FORMS = _all_forms()
