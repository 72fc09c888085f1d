"""Locking in the merge family: pairs, blasts, falling tiles and full rows, until all is still.

The rules scan the whole board for pairs at every step. A new pair must include a cell that has just
changed, so this scans only around those: the `stirred` cells.
"""

from stackproof.catalog.rule_sets import End, FallingRules
from stackproof.engine.falling.results import MergeResult, Result
from stackproof.engine.falling.shapes import Form
from stackproof.engine.falling.well import Board, Well

WIDTH = 10
HEIGHT = 40
OBSTACLE = -1

BLAST_TILE = 1024
BLAST_POINTS = 5000
LAST_DOUBLING = 20
ROW_POINTS = [0, 100, 300, 500, 800]
# The left column of each horizontal pair, from the centre outward.
PAIR_ORDER = [4, 3, 5, 2, 6, 1, 7, 0, 8]
CENTRE = 4


class MergeWell(Well):
    """`cells[y * WIDTH + x]` is 0, `OBSTACLE` or a tile. The other arrays are bit rows."""

    def __init__(
        self, rules: FallingRules, board: Board, tile_to_win: int, clear_to_win: bool
    ) -> None:
        Well.__init__(self, rules, board)
        self.tile_to_win = tile_to_win
        self.clear_to_win = clear_to_win
        self.max_tile = self.merges = self.best_cascade = 0
        self.cells = [0] * 400
        self.originals = [0] * 40
        self.stirred = [0] * 40
        self._reset_scratch()
        for y in range(self.height):
            for x in range(WIDTH):
                self.cells[y * WIDTH + x] = board[self.height - 1 - y][x]
                if self.cells[y * WIDTH + x] > 0:
                    self.originals[y] |= 1 << x
            self.stirred[y] = self.rows[y]

    def _reset_scratch(self) -> None:
        """What lasts for one step: the cells made, where each column falls from, and blasts."""
        self.made = [0] * 40
        self.falls_from = [HEIGHT] * 10
        self.blasts: list[tuple[int, int]] = []

    def lock(
        self, form: Form, x: int, y: int, values: tuple[int, ...], turned: int, clock: int
    ) -> None:
        for i in range(4):
            self._put(x + form.xs[i], y + form.ys[i], values[i])
        self.height = max(self.height, y + form.height)
        self.pieces += 1
        self.best_cascade = max(self.best_cascade, self._cascade())
        while self.height and not self.rows[self.height - 1]:
            self.height -= 1
        if self._is_won():
            self.end = "completed"

    def _cascade(self) -> int:
        """Merge and clear until nothing changes. Returns the number of merging steps."""
        step = 0
        lines_before = self.lines
        while True:
            points = self._merge_vertical_pairs()
            points += self._merge_horizontal_pairs()
            if points:
                self.score += points << min(step, LAST_DOUBLING)
                step += 1
                while self.blasts:
                    x, y = self.blasts.pop()
                    self._blast(x, y)
                self._drop_tiles()
                continue
            cleared = self._clear_full_rows()
            if not cleared:
                break
            self.score += self.level * ROW_POINTS[min(cleared, 4)]
        if self.lines != lines_before and self.rules.levels_by == "lines":
            self.level = 1 + self.lines // 10
        return step

    def _merge_vertical_pairs(self) -> int:
        points = 0
        for y in range(self.height - 1):
            columns = (self.stirred[y] | self.stirred[y + 1]) & self.rows[y] & self.rows[y + 1]
            x = 0
            while columns >> x:
                at = y * WIDTH + x
                if columns >> x & 1 and self.cells[at] == self.cells[at + WIDTH] != OBSTACLE:
                    points += self._merge(x, y + 1, x, y)
                    self.falls_from[x] = min(self.falls_from[x], y)
                x += 1
        return points

    def _merge_horizontal_pairs(self) -> int:
        points = 0
        for y in range(self.height):
            stirred = self.stirred[y]
            if stirred:
                for i in range(WIDTH - 1):
                    x = PAIR_ORDER[i]
                    if not stirred >> x & 0b11 or self.made[y] >> x & 0b11:
                        continue
                    at = y * WIDTH + x
                    if self.cells[at] > 0 and self.cells[at] == self.cells[at + 1]:
                        if x < CENTRE:
                            points += self._merge(x, y, x + 1, y)
                        else:
                            points += self._merge(x + 1, y, x, y)
            self.stirred[y], self.made[y] = self.made[y], 0
        return points

    def _merge(self, from_x: int, from_y: int, x: int, y: int) -> int:
        value = 2 * self.cells[y * WIDTH + x]
        self._empty(from_x, from_y)
        self.cells[y * WIDTH + x] = value
        self.made[y] |= 1 << x
        self.originals[y] &= ~(1 << x)
        self.merges += 1
        self.max_tile = max(self.max_tile, value)
        if value == BLAST_TILE:
            self.blasts.append((x, y))
        return value

    def _blast(self, centre_x: int, centre_y: int) -> None:
        self.score += BLAST_POINTS
        for y in range(max(centre_y - 1, 0), min(centre_y + 2, HEIGHT)):
            for x in range(max(centre_x - 1, 0), min(centre_x + 2, WIDTH)):
                if 0 != self.cells[y * WIDTH + x] < BLAST_TILE:
                    self._empty(x, y)

    def _drop_tiles(self) -> None:
        for x in range(WIDTH):
            for y in range(self.falls_from[x], self.height):
                value = self.cells[y * WIDTH + x]
                if value > 0 and not self.is_blocked(x, y - 1):
                    rest = y - 1
                    while not self.is_blocked(x, rest - 1):
                        rest -= 1
                    self.originals[rest] |= self.originals[y] & 1 << x
                    self._empty(x, y)
                    self._put(x, rest, value)
            self.falls_from[x] = HEIGHT

    def _put(self, x: int, y: int, value: int) -> None:
        self.cells[y * WIDTH + x] = value
        self.rows[y] |= 1 << x
        self.stirred[y] |= 1 << x

    def _empty(self, x: int, y: int) -> None:
        self.cells[y * WIDTH + x] = 0
        self.rows[y] &= ~(1 << x)
        self.originals[y] &= ~(1 << x)
        self.falls_from[x] = min(self.falls_from[x], y)

    def _remove_row(self, row: int) -> None:
        Well._remove_row(self, row)
        for at in range(row * WIDTH, self.height * WIDTH):
            self.cells[at] = self.cells[at + WIDTH]
        for x in range(WIDTH):
            self.cells[self.height * WIDTH + x] = 0
        for y in range(row, self.height):
            self.originals[y] = self.originals[y + 1]
            self.stirred[y] = self.rows[y]
        self.originals[self.height] = self.stirred[self.height] = 0

    def _is_won(self) -> bool:
        if self.clear_to_win:
            left = 0
            for y in range(self.height):
                left |= self.originals[y]
            return left == 0
        return 0 < self.tile_to_win <= self.max_tile

    def cell(self, x: int, y: int) -> int:
        return self.cells[y * WIDTH + x] if 0 <= x < WIDTH and 0 <= y < HEIGHT else OBSTACLE

    def result(self, end: End, time_ms: int, keys: int) -> Result:
        counts = (self.max_tile, self.merges, self.best_cascade)
        return MergeResult(
            end, time_ms, self.score, self.level, self.lines, self.pieces, keys, *counts
        )

    def copy(self) -> Well:
        twin = MergeWell.__new__(MergeWell)
        self._copy_to(twin)
        twin.tile_to_win, twin.clear_to_win = self.tile_to_win, self.clear_to_win
        twin.max_tile, twin.merges, twin.best_cascade = (
            self.max_tile,
            self.merges,
            self.best_cascade,
        )
        twin.cells, twin.originals, twin.stirred = self.cells[:], self.originals[:], self.stirred[:]
        twin._reset_scratch()
        return twin
