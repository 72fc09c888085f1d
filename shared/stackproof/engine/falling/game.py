"""A game that a program plays one input at a time."""

import copy
from typing import Any, NamedTuple, cast

from stackproof.catalog import MODES, FallingRules, RuleSet
from stackproof.catalog.actions import ACTION_CODES
from stackproof.catalog.rule_sets import End
from stackproof.engine.falling.dealer import Dealer
from stackproof.engine.falling.locks import LockLog
from stackproof.engine.falling.machine import Machine
from stackproof.engine.falling.merge import MergeWell
from stackproof.engine.falling.results import Result
from stackproof.engine.falling.shapes import Cell, piece_set
from stackproof.engine.falling.stages import Stage, load_stage
from stackproof.engine.falling.well import Board
from stackproof.engine.falling.zone import ZoneWell
from stackproof.runs import MAX_STAMP, Piece, Run, Setup
from stackproof.runs.errors import invalid, known_name, quote, whole_number
from stackproof.runs.run import parse_rules, parse_seed, parse_stage_id
from stackproof.runs.setups import COLUMNS, ROWS, parse_setup

NO_SETUP = Setup()


def start(
    rules: RuleSet,
    seed: str | None,
    setup: Setup | None = None,
    stage: Stage | None = None,
    log: LockLog | None = None,
) -> Machine:
    """A game at time 0, from parts that are already checked."""
    assert isinstance(rules, FallingRules)
    setup = stage.setup if stage else setup or NO_SETUP
    dealer = Dealer(piece_set(rules.kicks), seed, setup.queue, rules.has_tiles)
    if not rules.has_tiles:
        return Machine(ZoneWell(rules, setup.board), dealer, log)
    tile_to_win = stage.goal_tile if stage else rules.tile_to_win
    clear_to_win = stage is not None and tile_to_win is None
    return Machine(MergeWell(rules, setup.board, tile_to_win or 0, clear_to_win), dealer, log)


def _falling_modes() -> list[str]:
    return [id for id, mode in MODES.items() if isinstance(mode.rule_set(), FallingRules)]


class FallingPiece(NamedTuple):
    """The piece in play. `cells` are (x, y) in dealing order, the order of `values`."""

    shape: str
    values: tuple[int, ...]
    orientation: int
    cells: list[Cell]


class Game:
    """Play with `press` and `advance`, look with the properties, and submit `as_run()`.

    `rules` is the version of the mode's rules, by default the current one.

    >>> game = Game("sprint", "5eed00c0ffee00000123456789abcdef")
    >>> game.press("left", at=310)
    >>> game.press("hard", at=515)
    >>> game.pieces, game.as_run()["inputs"]
    (1, [[310, 'left'], [515, 'hard']])
    """

    def __init__(
        self,
        mode: str,
        seed: str | None = None,
        *,
        rules: int | None = None,
        stage: str | Stage | None = None,
        setup: Setup | None = None,
        trace: bool = False,
    ) -> None:
        facts = MODES[known_name(mode, "mode", "falling-piece mode", _falling_modes())]
        if not isinstance(stage, Stage) or not facts.is_puzzle:
            stage_id = parse_stage_id(stage, facts)
            stage = load_stage(stage_id) if stage_id else None
        self.mode = facts.id
        self.rules = facts.rules if rules is None else parse_rules(rules, facts)
        self.rule_set = cast(FallingRules, facts.rule_set(self.rules))
        self.seed = None if facts.is_puzzle else parse_seed(seed)
        self.stage = stage
        self.setup = setup and parse_setup(setup.as_dict(), self.rule_set.has_tiles)
        self.inputs: list[tuple[int, str]] = []
        self._log = LockLog(trace)
        self.machine = start(self.rule_set, self.seed, self.setup, stage, self._log)

    @classmethod
    def before(cls, run: Run, *, trace: bool = False) -> "Game":
        """A run's game as it stood at time 0, before any input."""
        return cls(
            run.mode, run.seed, rules=run.rules, stage=run.stage, setup=run.setup, trace=trace
        )

    @classmethod
    def of_moves(cls, mode: str, rules: FallingRules, setup: Setup) -> "Game":
        """A game that shows an imported one: it deals a fixed queue, and cannot be submitted."""
        game = cls.__new__(cls)
        game.mode, game.rule_set, game.seed, game.stage, game.setup = mode, rules, None, None, setup
        game.inputs, game._log = [], LockLog()
        game.machine = start(rules, None, setup, None, game._log)
        return game

    def advance(self, until: int) -> None:
        """Let time pass until the clock reads `until` milliseconds, or the game ends."""
        if (until := whole_number(until, "stamp")) < self.clock:
            raise invalid("stamp", f"{quote(until)} is in the past; the clock reads {self.clock}")
        self.machine.advance(min(until, MAX_STAMP))

    def press(self, action: str, at: int | None = None) -> None:
        """Apply an input, now or at a later time. Once the game has ended this does nothing."""
        action = known_name(action, "", "action", self.rule_set.actions)
        if at is not None:
            self.advance(at)
        if self.end is None:
            self.inputs.append((self.clock, action))
            self.machine.press(ACTION_CODES[action])

    def catch_up(self) -> None:
        """Bring the clock up to now. Only a live game has a now, so this one stays as it is."""

    def finish(self) -> Result:
        """Let time run, with no more inputs, until the game ends; then the result."""
        return self.machine.finish()

    def copy(self) -> "Game":
        """An independent game to try moves on. It keeps the inputs so far, but no trace."""
        twin = copy.copy(self)
        twin.machine, twin.inputs, twin._log = self.machine.copy(), self.inputs[:], LockLog()
        return twin

    def __deepcopy__(self, _memo: object) -> "Game":
        return self.copy()

    def as_run(self) -> dict[str, Any]:
        """The game so far, as the JSON that `simulate` and the server take."""
        run = {
            "mode": self.mode,
            "rules": self.rules,
            "seed": self.seed,
            "stage": self.stage and self.stage.id,
            "setup": self.setup and self.setup.as_dict(),
            "inputs": [list(entry) for entry in self.inputs],
        }
        return {name: value for name, value in run.items() if value is not None}

    @property
    def board(self) -> Board:
        """`board[y][x]`, from the floor up: 0 is empty, 1 filled, -1 an obstacle, else a tile."""
        cell = self.machine.well.cell
        return tuple(tuple(cell(x, y) for x in range(COLUMNS)) for y in range(ROWS))

    @property
    def originals(self) -> set[Cell]:
        """Where the tiles that the board began with are, less those merged, cleared or blasted."""
        well = self.machine.well
        rows = well.originals if isinstance(well, MergeWell) else []
        return {(x, y) for y, row in enumerate(rows) for x in range(COLUMNS) if row >> x & 1}

    @property
    def piece(self) -> FallingPiece | None:
        """The piece in play, or None once the game has ended."""
        return self._piece_at(self.machine.y)

    @property
    def ghost(self) -> FallingPiece | None:
        """Where a hard drop would lock the piece."""
        machine = self.machine
        return self._piece_at(machine.well.landing(machine.form, machine.x, machine.y))

    def _piece_at(self, y: int) -> FallingPiece | None:
        if self.end is not None:
            return None
        form, values = self.machine.form, self.machine.piece.values
        return FallingPiece(form.shape, values, form.orientation, form.cells(self.machine.x, y))

    def previews(self, count: int = 5) -> list[Piece]:
        """The coming pieces; fewer than `count` near the end of a puzzle's queue."""
        dealer = self.machine.dealer.copy()
        return [piece.as_piece() for _ in range(count) if (piece := dealer.deal())]

    @property
    def held(self) -> Piece | None:
        return self.machine.held.as_piece() if self.machine.held else None

    @property
    def can_hold(self) -> bool:
        return (
            self.end is None and not self.machine.hold_used and bool(self.held or self.previews(1))
        )

    @property
    def locks(self) -> list[dict[str, Any]]:
        """The trace so far, if the game was started with `trace=True`."""
        return self._log.trace

    @property
    def end(self) -> End | None:
        """How the game ended, or None while it goes on."""
        return self.machine.end

    @property
    def clock(self) -> int:
        return self.machine.clock

    @property
    def score(self) -> int:
        return self.machine.well.score

    @property
    def level(self) -> int:
        return self.machine.well.level

    @property
    def lines(self) -> int:
        return self.machine.well.lines

    @property
    def pieces(self) -> int:
        return self.machine.well.pieces
