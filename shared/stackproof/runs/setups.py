"""A run's `setup`: the board that a simulation starts on, and the pieces dealt first."""

from dataclasses import dataclass
from typing import Any, Final, NamedTuple

from stackproof.runs.errors import fields_of, invalid, items_of, quote, unknown_name, whole_number
from stackproof.runs.limits import MAX_QUEUE, MAX_TILE

COLUMNS: Final = 10
ROWS: Final = 40
OBSTACLE: Final = -1
SHAPES: Final = ("I", "J", "L", "O", "S", "T", "Z")
TILE_RULE: Final = f"a tile must be a power of two, 2 to {MAX_TILE}"


class Piece(NamedTuple):
    """A shape's letter and, in the merge family, its four tiles in dealing order."""

    shape: str
    values: tuple[int, ...] = ()

    def as_dict(self) -> dict[str, Any]:
        return {"shape": self.shape} | ({"values": list(self.values)} if self.values else {})


@dataclass(frozen=True, slots=True)
class Setup:
    """`board` has its top row first, and its last row lies on the floor."""

    board: tuple[tuple[int, ...], ...] = ()
    queue: tuple[Piece, ...] = ()

    def as_dict(self) -> dict[str, Any]:
        return {
            "board": [list(row) for row in self.board],
            "queue": [piece.as_dict() for piece in self.queue],
        }


def is_tile(value: int) -> bool:
    return 2 <= value <= MAX_TILE and value.bit_count() == 1


def parse_setup(value: object, has_tiles: bool) -> Setup:
    fields = fields_of(value, "setup", ("board", "queue"))
    board, queue = fields.get("board"), fields.get("queue")
    rows = [] if board is None else items_of(board, "setup.board", ROWS)
    pieces = [] if queue is None else items_of(queue, "setup.queue", MAX_QUEUE)
    return Setup(
        tuple(_row(row, f"setup.board[{i}]", has_tiles) for i, row in enumerate(rows)),
        tuple(_piece(piece, f"setup.queue[{i}]", has_tiles) for i, piece in enumerate(pieces)),
    )


def _row(value: object, place: str, has_tiles: bool) -> tuple[int, ...]:
    if not isinstance(value, list | tuple) or len(value) != COLUMNS:
        raise invalid(place, f"expected a row of {COLUMNS} numbers, got {quote(value)}")
    cells = tuple(whole_number(cell, f"{place}[{x}]") for x, cell in enumerate(value))
    if not has_tiles:
        if all(cells):
            raise invalid(place, "the row is full; leave at least one cell 0")
        return cells
    for x, cell in enumerate(cells):
        if cell not in (0, OBSTACLE) and not is_tile(cell):
            cause = f"{quote(cell)} is not 0 (empty), -1 (an obstacle) or a tile; {TILE_RULE}"
            raise invalid(f"{place}[{x}]", cause)
    return cells


def _piece(value: object, place: str, has_tiles: bool) -> Piece:
    fields = fields_of(value, place, ("shape", "values"))
    if (letter := fields.get("shape")) is None:
        raise invalid(place, 'missing field "shape"')
    if not isinstance(letter, str) or (shape := letter.strip().upper()) not in SHAPES:
        raise invalid(f"{place}.shape", unknown_name("shape", letter, SHAPES))
    if not has_tiles:
        return Piece(shape)
    if (tiles := fields.get("values")) is None:
        raise invalid(place, 'missing field "values": this mode\'s pieces carry four tiles')
    if not isinstance(tiles, list | tuple) or len(tiles) != 4:
        raise invalid(f"{place}.values", f"expected a list of 4 tiles, got {quote(tiles)}")
    return Piece(shape, tuple(_tile(tile, f"{place}.values[{i}]") for i, tile in enumerate(tiles)))


def _tile(value: object, place: str) -> int:
    if not is_tile(tile := whole_number(value, place)):
        raise invalid(place, f"{quote(tile)} is not a tile; {TILE_RULE}")
    return tile
