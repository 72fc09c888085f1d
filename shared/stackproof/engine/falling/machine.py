"""The falling piece and the clock: what each input does, and what happens between inputs."""

from stackproof.catalog.actions import ACTION_CODES
from stackproof.catalog.rule_sets import End
from stackproof.engine.errors import IllegalStep
from stackproof.engine.falling.dealer import Dealer
from stackproof.engine.falling.locks import LockLog
from stackproof.engine.falling.results import Result
from stackproof.engine.falling.shapes import Tetromino, Turn
from stackproof.engine.falling.well import Well
from stackproof.runs.inputs import CODED_ACTIONS, Inputs

# By action code: the columns that it shifts by, and whether `keys` counts it.
SHIFTS = [0] * 16
IS_KEY = [1] * 16
for name, dx in (("left", -1), ("auto_left", -1), ("right", 1), ("auto_right", 1)):
    SHIFTS[ACTION_CODES[name]] = dx
for name in ("auto_left", "auto_right", "auto_down", "soft_off", "quit"):
    IS_KEY[ACTION_CODES[name]] = 0

CW = ACTION_CODES["cw"]
CCW = ACTION_CODES["ccw"]
SOFT_ON = ACTION_CODES["soft_on"]
SOFT_OFF = ACTION_CODES["soft_off"]
HARD = ACTION_CODES["hard"]
HOLD = ACTION_CODES["hold"]
QUIT = ACTION_CODES["quit"]
FLIP = ACTION_CODES["flip"]
DOWN = ACTION_CODES["down"]
AUTO_DOWN = ACTION_CODES["auto_down"]

MICROSECONDS_PER_ROW = [
    1_000_000, 793_000, 617_796, 472_729, 355_197, 262_004, 189_677, 134_735,
    93_882, 64_152, 42_976, 28_218, 18_153, 11_439, 7_059,
]  # fmt: skip
FASTEST_LEVEL = 15
FALL_PER_MS = 1_000
SOFT_FALL_PER_MS = 20_000
LOCK_DELAY = 500
ABOVE_THE_BOARD = 40
WIDTH = 10


class Machine:
    """A game in progress. Programs use it through `Game`.

    The rules tick once a millisecond. This jumps straight to the next tick on which something
    happens: a row fallen, a lock, or one of the mode's deadlines.
    """

    def __init__(self, well: Well, dealer: Dealer, log: LockLog | None = None) -> None:
        self.well = well
        self.dealer = dealer
        self.log = log
        self.allowed = well.rules.action_mask
        self.move_limit = well.rules.move_limit
        self.instant_gravity = well.rules.instant_gravity
        self.has_gravity = well.rules.has_gravity
        self.spawn_rise, self.spawn_lift = well.rules.spawn_rise, well.rules.spawn_lift
        self.lock_delay_cut = well.rules.lock_delay_cut
        self.last_ms = well.rules.last_ms
        self.end: End | None = None
        self.clock = self.keys = self.x = self.y = 0
        self.held: Tetromino | None = None
        self.soft_drop = self.hold_used = self.landed = self.rests = False
        self.fall = self.turned = self.lowest = self.moves = self.lock_timer = 0
        self.fall_per_ms = FALL_PER_MS
        first = dealer.deal()
        if first is None:
            raise ValueError("a game needs a seed or at least one piece")
        self._spawn(first)

    def play(self, inputs: Inputs) -> None:
        cursor = inputs.cursor()
        while self.end is None and cursor.step():
            self._advance(cursor.stamp)
            if self.end is None:
                self._press(cursor.code)

    def finish(self) -> Result:
        """Let time run, with no more inputs, until the game ends."""
        self._advance(self.last_ms)
        assert self.end is not None
        return self.well.result(self.end, self.clock, self.keys)

    def advance(self, until: int) -> None:
        self._advance(until)

    def _advance(self, until: int) -> None:
        # Between most inputs the piece is in the air, and has no time to fall a row.
        fall = self.fall + (until - self.clock) * self.fall_per_ms
        is_quiet = self.fall <= fall < self.row_time and not self.rests and self.end is None
        if is_quiet and until < min(self.last_ms, self.well.goal_deadline):
            self.clock, self.fall = until, fall
        else:
            self._advance_by_events(until)

    def _advance_by_events(self, until: int) -> None:
        while self.clock < until and self.end is None:
            span = min(until, self.last_ms, self.well.goal_deadline) - self.clock
            if not self.has_gravity:
                self.clock += span
            elif self.rests:
                self._wait_to_lock(span)
            else:
                self._fall(span)
            if self.end is not None:
                break
            if self.clock == self.last_ms:
                self.end = self.well.rules.end_at_last_ms
            elif self.clock == self.well.goal_deadline:
                self.well.start_goal(self.clock)

    def _wait_to_lock(self, span: int) -> None:
        span = min(span, self.lock_delay - self.lock_timer)
        self.clock += span
        self.lock_timer += span
        if self.lock_timer >= self.lock_delay:
            self._lock(False)

    def _fall(self, span: int) -> None:
        """Tick for `span` milliseconds, or only as far as the first on which the piece moves."""
        rate = self.fall_per_ms
        if self.fall + span * rate >= self.row_time:
            span = (self.row_time - self.fall + rate - 1) // rate
        self.clock += span
        self.fall += span * rate
        if self.fall >= self.row_time:
            self._descend()

    def _descend(self) -> None:
        while self.fall >= self.row_time and self._fits_at(self.x, self.y - 1):
            self.fall -= self.row_time
            self.y -= 1
            self.turned = 0
            if self.soft_drop and self.y < self.lowest:
                self.well.score += 1
        self._settle()

    def press(self, action: int) -> None:
        """Apply an action, given by its number in `ACTION_CODES`, at the current time."""
        if self.end is None:
            self._press(action)

    def _press(self, action: int) -> None:
        if not self.allowed >> action & 1:
            raise IllegalStep(f'these rules have no action "{CODED_ACTIONS[action]}"')
        self.keys += IS_KEY[action]
        if SHIFTS[action]:
            self._shift(SHIFTS[action])
        elif action == HARD:
            self.well.score += 2 * self._drop()
            self._lock(True)
        elif action == CW:
            self._turn(self.form.cw, False)
        elif action == CCW:
            self._turn(self.form.ccw, False)
        elif action in (DOWN, AUTO_DOWN):
            self._step_down()
        elif action == FLIP:
            self._turn(self.form.flip, True)
        elif action in (SOFT_ON, SOFT_OFF):
            self.soft_drop = action == SOFT_ON
            self.fall_per_ms = SOFT_FALL_PER_MS if self.soft_drop else FALL_PER_MS
        elif action == HOLD and not self.hold_used:
            self._hold()
        elif action == QUIT:
            self.end = "quit"

    def _shift(self, dx: int) -> None:
        if self.y > self.well.height and not self.landed:
            # In open air there are only the walls to meet, and nothing to settle.
            if 0 <= self.x + dx <= WIDTH - self.form.width:
                self.x += dx
                self.turned = 0
        elif self._fits_at(self.x + dx, self.y):
            self.x += dx
            self._after_move(0)

    def _step_down(self) -> None:
        if not self.rests:
            self.y -= 1
            self.turned = self.fall = 0
            if self.y < self.lowest:
                self.well.score += 1
            self._settle()

    def _turn(self, turn: Turn, is_half: bool) -> None:
        kick = Well.kick(self.well, turn, self.x, self.y)
        if kick:
            self.form = turn.form
            self.x += turn.dx[kick - 1]
            self.y += turn.dy[kick - 1]
            self._after_move(1 if is_half else kick)

    def _after_move(self, turned: int) -> None:
        self.turned = turned
        if self.landed:
            self.moves += 1
            self.lock_timer = 0
        self._settle()

    def _drop(self) -> int:
        """Move down until the piece rests, and return the rows fallen."""
        rows = self.y - Well.landing(self.well, self.form, self.x, self.y)
        if rows:
            self.y -= rows
            self.turned = 0
        return rows

    def _hold(self) -> None:
        incoming = self.held if self.held is not None else self.dealer.deal()
        if incoming is not None:
            self.held = self.piece
            self.hold_used = True
            self._spawn(incoming)

    def _spawn(self, piece: Tetromino) -> None:
        self.piece = piece
        self.form, self.x, self.y = piece.form, piece.form.spawn_x, piece.form.spawn_y
        self.y += self.spawn_rise
        highest = self.y + self.spawn_lift
        while self.y < highest and not self._fits_at(self.x, self.y):
            self.y += 1
        self.row_time = MICROSECONDS_PER_ROW[min(self.well.level, FASTEST_LEVEL) - 1]
        self.lock_delay = LOCK_DELAY - self.lock_delay_cut * (self.well.level - 1)
        if not self._fits_at(self.x, self.y):
            self.end = "topped_out"
        else:
            self.fall = self.turned = 0
            self.lowest = ABOVE_THE_BOARD
            if self.has_gravity and self._fits_at(self.x, self.y - 1):
                self.y -= 1
            self._settle()

    def _fits_at(self, x: int, y: int) -> bool:
        """For a row at or below the piece's own, which most of the time is in open air."""
        if y >= self.well.height:
            return 0 <= x <= WIDTH - self.form.width
        return Well.fits(self.well, self.form, x, y)

    def _settle(self) -> None:
        if self.instant_gravity:
            self._drop()
        if self.y < self.lowest:
            self.lowest = self.y
            self.moves = self.lock_timer = 0
            self.landed = False
        self.rests = not self._fits_at(self.x, self.y - 1)
        if self.rests:
            self.fall = 0
            self.landed = True
            if self.moves >= self.move_limit:
                self._lock(False)

    def _lock(self, dropped: bool) -> None:
        self.well.lock(self.form, self.x, self.y, self.piece.values, self.turned, self.clock)
        if self.log is not None:
            self.log.add(self.clock, self.form, self.x, self.y, dropped, self.well)
        self.hold_used = False
        self.end = self.well.end
        if self.end is None:
            self._spawn_next()

    def _spawn_next(self) -> None:
        piece = self.dealer.deal()
        if piece is None:
            piece, self.held = self.held, None
        if piece is None:
            self.end = "out_of_pieces"
        else:
            self._spawn(piece)

    def copy(self) -> "Machine":
        """An independent game in the same state, which records no locks."""
        twin = Machine.__new__(Machine)
        twin.well, twin.dealer, twin.log = self.well.copy(), self.dealer.copy(), None
        twin.move_limit, twin.instant_gravity = self.move_limit, self.instant_gravity
        twin.lock_delay_cut, twin.last_ms = self.lock_delay_cut, self.last_ms
        twin.allowed, twin.has_gravity = self.allowed, self.has_gravity
        twin.spawn_rise, twin.spawn_lift = self.spawn_rise, self.spawn_lift
        twin.fall_per_ms = self.fall_per_ms
        twin.end, twin.clock, twin.keys = self.end, self.clock, self.keys
        twin.piece, twin.held, twin.hold_used = self.piece, self.held, self.hold_used
        twin.form, twin.x, twin.y, twin.turned = self.form, self.x, self.y, self.turned
        twin.fall, twin.row_time, twin.soft_drop = self.fall, self.row_time, self.soft_drop
        twin.lowest, twin.moves, twin.landed = self.lowest, self.moves, self.landed
        twin.rests, twin.lock_timer, twin.lock_delay = self.rests, self.lock_timer, self.lock_delay
        return twin
