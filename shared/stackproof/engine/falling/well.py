"""The board with its tally: all that a lock changes. Each family says what a lock does."""

from stackproof.catalog.rule_sets import NEVER, End, FallingRules
from stackproof.engine.falling.results import Result
from stackproof.engine.falling.shapes import Form, Turn

Board = tuple[tuple[int, ...], ...]

WIDTH = 10
HEIGHT = 40
FULL_ROW = 0b11111_11111
THREE_ROWS = (1 << 3 * WIDTH) - 1


class Well:
    """Bit x of `rows[y]` is set when that cell is filled. Rows from `height` up are empty.

    Three spare rows above the board let every piece be treated as four rows high, which spares the
    compiled loops a branch that cannot be predicted.
    """

    def __init__(self, rules: FallingRules, board: Board) -> None:
        if len(board) > HEIGHT:
            raise ValueError(f"a board has at most {HEIGHT} rows")
        self.rules = rules
        self.rows = [0] * 43
        self.height = len(board)
        for y in range(self.height):
            cells = board[self.height - 1 - y]
            for x in range(WIDTH):
                if cells[x]:
                    self.rows[y] |= 1 << x
        self.score = self.lines = self.pieces = 0
        self.level = 1
        self.goal_deadline = NEVER
        self.end: End | None = None

    def fits(self, form: Form, x: int, y: int) -> bool:
        if x < 0 or x > WIDTH - form.width or y < 0 or y > HEIGHT - form.height:
            return False
        return y >= self.height or not (
            self.rows[y] >> x & form.masks[0]
            | self.rows[y + 1] >> x & form.masks[1]
            | self.rows[y + 2] >> x & form.masks[2]
            | self.rows[y + 3] >> x & form.masks[3]
        )

    def landing(self, form: Form, x: int, y: int) -> int:
        """The row on which a piece would come to rest if it fell straight down."""
        y = min(y, self.height)
        if y < 0 or not 0 <= x <= WIDTH - form.width:
            return y
        # The piece and the rows that it covers, each as one number: WIDTH bits to a row.
        piece = form.stacked_masks << x
        covered = self.rows[y] | self.rows[y + 1] << WIDTH | self.rows[y + 2] << 2 * WIDTH
        while y > 0:
            covered = (covered & THREE_ROWS) << WIDTH | self.rows[y - 1]
            if covered & piece:
                break
            y -= 1
        return y

    def kick(self, turn: Turn, x: int, y: int) -> int:
        """Which of a turn's offsets is the first to fit, counting from 1; 0 if none does."""
        for i in range(turn.tries):
            if Well.fits(self, turn.form, x + turn.dx[i], y + turn.dy[i]):
                return i + 1
        return 0

    def is_blocked(self, x: int, y: int) -> bool:
        return not (0 <= x < WIDTH and 0 <= y < HEIGHT) or self.rows[y] >> x & 1 == 1

    def after(self, form: Form, x: int, y: int, values: tuple[int, ...]) -> "Well":
        """A new well with one more piece locked, for programs that look ahead."""
        if not self.fits(form, x, y):
            raise ValueError(f"{form.shape} does not fit at ({x}, {y})")
        twin = self.copy()
        twin.lock(form, x, y, values, 0, 0)
        return twin

    def lock(
        self, form: Form, x: int, y: int, values: tuple[int, ...], turned: int, clock: int
    ) -> None:
        """Lock a piece that fits, and set `end` if that ends the game."""
        raise NotImplementedError

    def start_goal(self, clock: int) -> None:
        """Called when the clock reaches `goal_deadline`."""
        raise NotImplementedError

    def cell(self, x: int, y: int) -> int:
        raise NotImplementedError

    def result(self, end: End, time_ms: int, keys: int) -> Result:
        raise NotImplementedError

    def copy(self) -> "Well":
        raise NotImplementedError

    def _copy_to(self, twin: "Well") -> None:
        twin.rules, twin.end, twin.goal_deadline = self.rules, self.end, self.goal_deadline
        twin.rows, twin.height = self.rows[:], self.height
        twin.score, twin.level = self.score, self.level
        twin.lines, twin.pieces = self.lines, self.pieces

    def _clear_full_rows(self) -> int:
        cleared = 0
        for y in range(self.height - 1, -1, -1):
            if self.rows[y] == FULL_ROW:
                self._remove_row(y)
                cleared += 1
        self.lines += cleared
        return cleared

    def _remove_row(self, row: int) -> None:
        self.height -= 1
        for y in range(row, self.height):
            self.rows[y] = self.rows[y + 1]
        self.rows[self.height] = 0
