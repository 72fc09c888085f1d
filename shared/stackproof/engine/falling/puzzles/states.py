"""A state of a puzzle, the states that one more piece leads to, and how promising each is."""

from collections.abc import Callable, Iterator
from math import sqrt
from typing import NamedTuple, cast

from stackproof.engine.falling.merge import MergeWell
from stackproof.engine.falling.puzzles.placements import placements
from stackproof.engine.falling.puzzles.routes import Route
from stackproof.engine.falling.reach import Position
from stackproof.engine.falling.shapes import piece_set
from stackproof.runs import Piece
from stackproof.runs.setups import COLUMNS, OBSTACLE


class Supply(NamedTuple):
    """The pieces left: `coming[0]` is in play."""

    coming: tuple[Piece, ...]
    held: Piece | None = None

    def choices(self) -> Iterator[tuple[Route, Piece, "Supply"]]:
        """Each piece that can be placed next, the keys that fetch it, and what is left after."""
        first, rest = self.coming[0], self.coming[1:]
        yield (), first, _supply(rest, self.held)
        if self.held:
            yield ("hold",), self.held, _supply(rest, first)
        elif rest:
            yield ("hold",), rest[0], _supply(rest[1:], first)

    def richest(self, count: int) -> int:
        """No `count` placements can add more than this to the board's total."""
        within_reach = (*self.coming[: count + 1 - bool(self.held)], *filter(None, [self.held]))
        return sum(sorted((sum(piece.values) for piece in within_reach), reverse=True)[:count])


def _supply(coming: tuple[Piece, ...], held: Piece | None) -> Supply:
    return Supply((held,)) if held and not coming else Supply(coming, held)


class Move(NamedTuple):
    """`fetch` is the keys that bring the piece into play."""

    before: "State"
    fetch: Route
    piece: Piece
    place: Position


class State(NamedTuple):
    well: MergeWell
    supply: Supply
    last_move: Move | None = None

    def cells(self) -> tuple[int, ...]:
        return tuple(self.well.cells[: self.well.height * COLUMNS])

    def key(self) -> object:
        """Equal for states from which the same can be done."""
        well = self.well
        originals = tuple(well.originals[: well.height]) if well.clear_to_win else ()
        return self.cells(), originals, self.supply

    def next_states(self, pieces: int) -> Iterator["State"]:
        """After one more piece, less those that surely cannot win within `pieces` in all."""
        well = self.well
        spawn = piece_set(well.rules.kicks).forms[self.supply.coming[0].shape][0]
        if not well.fits(spawn, spawn.spawn_x, spawn.spawn_y):
            return
        # Merging keeps the board's total, and nothing raises it but new pieces.
        shortfall = well.tile_to_win - sum(cell for cell in self.cells() if cell > 0)
        for fetch, piece, left in self.supply.choices():
            if sum(piece.values) + left.richest(pieces - 1) < shortfall:
                continue
            places = placements(well, piece.shape)
            for place in filter(_changes_board(well, piece), places) if pieces == 1 else places:
                after = cast(MergeWell, well.after(*place, piece.values))
                yield State(after, left, Move(self, fetch, piece, place))

    def work_left(self) -> tuple[int, float]:
        """A guess, lower for fewer tiles that lie closer together in chains of doubles."""
        well, cells = self.well, self.cells()
        to_clear = sum(map(int.bit_count, well.originals)) if well.clear_to_win else 0
        top_y, top_x = divmod(cells.index(max(cells)), COLUMNS) if cells else (0, 0)
        padded = (*cells, *[0] * COLUMNS, *[OBSTACLE] * COLUMNS)  # Index -1 is under the floor.
        work = 0.0
        for at, tile in enumerate(cells):
            if tile > 0:
                y, x = divmod(at, COLUMNS)
                left = padded[at - 1] if x else OBSTACLE
                right = padded[at + 1] if x < COLUMNS - 1 else OBSTACLE
                around = (padded[at + COLUMNS], left, right, padded[at - COLUMNS])
                upkeep = 0.6 if tile // 2 in around else 1 if 0 in around[:3] else 2
                work += sqrt(tile) * (upkeep + 0.25 * (abs(x - top_x) + abs(y - top_y)))
        return to_clear, work


def _changes_board(well: MergeWell, piece: Piece) -> Callable[[Position], bool]:
    """A test for whether a placement would start a merge or fill a row, as a last one must."""
    spawn = piece_set(well.rules.kicks).forms[piece.shape][0]
    own = dict(zip(spawn.cells(0, 0), piece.values, strict=True))
    if any(tile in (own.get((x + 1, y)), own.get((x, y + 1))) for (x, y), tile in own.items()):
        return lambda _: True
    beside_an_equal = {
        (at % COLUMNS + dx, at // COLUMNS + dy, tile)
        for at, tile in enumerate(well.cells[: well.height * COLUMNS])
        if tile in piece.values
        for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1))
    }
    gaps = [COLUMNS - row.bit_count() for row in well.rows]

    def changes_board(place: Position) -> bool:
        form, x, y = place
        cells = form.cells(x, y)
        rows = [row for _, row in cells]
        return any(
            (*cell, tile) in beside_an_equal or rows.count(cell[1]) == gaps[cell[1]]
            for cell, tile in zip(cells, piece.values, strict=True)
        )

    return changes_board
