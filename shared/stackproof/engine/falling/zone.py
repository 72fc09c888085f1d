"""Locking in the zone family: rows, spins, back-to-backs, combos and levels."""

from stackproof.catalog.rule_sets import End, FallingRules
from stackproof.engine.falling.results import Result, ZoneResult
from stackproof.engine.falling.shapes import Form
from stackproof.engine.falling.well import Board, Well

FULL_ROW = 0b11111_11111
GOAL_LINES_PER_LEVEL = 5
LAST_KICK = 5

NO_SPIN, EZ_SPIN, FULL_SPIN = range(3)

# Points, and lines toward the level's goal, by spin and by the number of rows cleared.
# The zeros after a spin's last award are for clears that the rules never give it.
POINTS = [[0, 100, 300, 500, 800], [100, 200, 0, 0, 0], [400, 800, 1200, 0, 0]]
GOAL_LINES = [[0, 1, 3, 5, 8], [1, 2, 0, 0, 0], [4, 8, 12, 0, 0]]
COMBO_POINTS = 50
COMBO_LINES = [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5]
LONGEST_COMBO = 20


class ZoneWell(Well):
    def __init__(self, rules: FallingRules, board: Board) -> None:
        Well.__init__(self, rules, board)
        self.tetrises = self.t_spins = self.combos = 0
        self.streak = 0
        self.has_levels = rules.levels_by is not None
        self.lines_to_win = rules.lines_to_win
        self.lock_out_row, self.kept_rows = rules.lock_out_row, rules.kept_rows
        self.last_clear_was_difficult = False
        self.start_goal(0)

    def lock(
        self, form: Form, x: int, y: int, values: tuple[int, ...], turned: int, clock: int
    ) -> None:
        spin = self._spin(form, x, y, turned) if form.can_spin and turned else NO_SPIN
        fills_a_row = False
        for i in range(4):
            self.rows[y + i] |= form.masks[i] << x
            fills_a_row |= self.rows[y + i] == FULL_ROW
        self.height = max(self.height, y + form.height)
        self.pieces += 1
        if y >= self.lock_out_row:
            self.end = "topped_out"
        else:
            self._resolve(spin, fills_a_row, clock)

    def _resolve(self, spin: int, fills_a_row: bool, clock: int) -> None:
        while self.height > self.kept_rows:
            self.height -= 1
            self.rows[self.height] = 0
        cleared = self._clear_full_rows() if fills_a_row else 0
        if cleared or spin != NO_SPIN:
            goal_lines = self._award(spin, cleared)
            if self.has_levels:
                self._progress(goal_lines, clock)
            if self.lines >= self.lines_to_win:
                self.end = "completed"
        self.streak = self.streak + 1 if cleared else 0

    def _spin(self, form: Form, x: int, y: int, turned: int) -> int:
        x -= form.left
        y -= form.bottom
        # Clockwise from the top left, so that a T points between bit `orientation` and the next.
        corners = (
            self.is_blocked(x, y + 2)
            + 2 * self.is_blocked(x + 2, y + 2)
            + 4 * self.is_blocked(x + 2, y)
            + 8 * self.is_blocked(x, y)
        )
        if corners not in (0b1111, 0b1110, 0b1101, 0b1011, 0b0111):
            return NO_SPIN
        front = 1 << form.orientation | 1 << (form.orientation + 1) % 4
        return FULL_SPIN if corners & front == front or turned == LAST_KICK else EZ_SPIN

    def _award(self, spin: int, cleared: int) -> int:
        """Score a lock, and return the lines that it earns toward the goal."""
        if cleared == 3:
            spin = NO_SPIN
        elif cleared == 2 and spin == EZ_SPIN:
            spin = FULL_SPIN
        points, lines = POINTS[spin][cleared], GOAL_LINES[spin][cleared]
        self.tetrises += cleared == 4
        self.t_spins += spin != NO_SPIN
        if cleared:
            is_difficult = cleared == 4 or spin != NO_SPIN
            if is_difficult and self.last_clear_was_difficult:
                points += points // 2
                lines += lines // 2
            self.last_clear_was_difficult = is_difficult
            if self.streak:
                combo = min(self.streak, LONGEST_COMBO)
                self.combos += 1
                points += COMBO_POINTS * combo
                lines += COMBO_LINES[combo]
        self.score += points * self.level
        return lines

    def _progress(self, goal_lines: int, clock: int) -> None:
        rules = self.rules
        if rules.levels_by == "lines":
            self.level = min(rules.top_level, 1 + self.lines // 10)
        elif rules.levels_by == "goal":
            self.goal -= goal_lines
            if self.goal <= 0 and self.level == rules.top_level:
                self.end = "completed"
            elif self.goal <= 0:
                self.level += 1
                self.start_goal(clock)

    def start_goal(self, clock: int) -> None:
        self.goal = GOAL_LINES_PER_LEVEL * self.level
        if self.rules.goal_ms is not None:
            self.goal_deadline = clock + self.rules.goal_ms

    def cell(self, x: int, y: int) -> int:
        return 1 if self.is_blocked(x, y) else 0

    def result(self, end: End, time_ms: int, keys: int) -> Result:
        return ZoneResult(
            end, time_ms, self.score, self.level, self.lines, self.pieces, keys,
            self.tetrises, self.t_spins, self.combos,
        )  # fmt: skip

    def copy(self) -> Well:
        twin = ZoneWell.__new__(ZoneWell)
        self._copy_to(twin)
        twin.tetrises, twin.t_spins, twin.combos = self.tetrises, self.t_spins, self.combos
        twin.goal, twin.streak = self.goal, self.streak
        twin.has_levels, twin.lines_to_win = self.has_levels, self.lines_to_win
        twin.lock_out_row, twin.kept_rows = self.lock_out_row, self.kept_rows
        twin.last_clear_was_difficult = self.last_clear_was_difficult
        return twin
