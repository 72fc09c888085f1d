"""Playing whole games at a chosen pace."""

from itertools import accumulate
from random import Random
from typing import Any, Final

from stackproof.bots.planner import next_actions
from stackproof.catalog import MODES, PLAYED_HERE, Mode
from stackproof.catalog.actions import ACTION_CODES
from stackproof.engine import Game, puzzle_engine
from stackproof.runs import MAX_INPUTS
from stackproof.runs.errors import known_name
from stackproof.runs.run import parse_stage_id

MS_PER_PIECE: Final = 400
# Where the bot stops in a mode that has no goal.
ENDLESS_PIECES: Final = 300
# More than any piece needs, with a `quit` after it.
SPARE_INPUTS: Final = 50
# The first key of a piece waits longest, as a person's does while they look and decide.
THINKING_WEIGHT: Final = 2.0
# When gravity would spoil a route, its keys get each of these shares of the time in turn.
TIME_SHARES: Final = (1.0, 0.5, 0.25, 0.1)


def play(
    mode: str,
    seed: str | None = None,
    *,
    stage: str | None = None,
    ms_per_piece: int = MS_PER_PIECE,
    jitter: float = 0.0,
    max_pieces: int | None = None,
) -> dict[str, Any]:
    """Play until the game ends, `max_pieces` have locked or the log is full, and return the run.

    No real time passes, and the same arguments always give the same run. A puzzle takes a `stage`
    instead of a `seed`, and is solved at par, at the solver's own pace.
    """
    facts = MODES[known_name(mode, "mode", "mode", PLAYED_HERE)]
    if stage_id := parse_stage_id(stage, facts):
        return _solved(facts, stage_id)
    game = Game(mode, seed)
    Bot(game, ms_per_piece=ms_per_piece, jitter=jitter).play_game(max_pieces)
    return game.as_run()


def _solved(mode: Mode, stage: str) -> dict[str, Any]:
    engine = puzzle_engine(mode.id)
    solution = engine.solve(engine.load_stage(stage))
    inputs = [list(entry) for entry in solution.inputs]
    return {"mode": mode.id, "rules": mode.rules, "stage": stage, "inputs": inputs}


class Bot:
    """Plays a `Game` a piece at a time.

    A piece takes `ms_per_piece`, or less where gravity locks it sooner. `jitter`, from 0 for a
    metronome to 1, varies the gaps between keys; 0.4 is as uneven as a person.
    """

    def __init__(
        self, game: Game, *, ms_per_piece: int = MS_PER_PIECE, jitter: float = 0.0
    ) -> None:
        if ms_per_piece < 0:
            raise ValueError(f"ms_per_piece must be 0 or more, not {ms_per_piece}")
        if not 0 <= jitter <= 1:
            raise ValueError(f"jitter must be from 0 to 1, not {jitter}")
        self.game = game
        self.ms_per_piece = ms_per_piece
        self.jitter = jitter
        self._random = Random(game.seed or "")

    def play_game(self, max_pieces: int | None = None) -> None:
        """Play until `is_done`, and then quit if the game has not ended."""
        while not self.is_done(max_pieces):
            self.play_piece()
            self.game.catch_up()
        self.game.press("quit")

    def is_done(self, max_pieces: int | None = None) -> bool:
        """Whether to stop. At a quick enough pace, a Challenge fills its log before it ends."""
        game = self.game
        if max_pieces is None and not (game.rule_set.has_goal or game.stage):
            max_pieces = ENDLESS_PIECES
        has_enough = max_pieces is not None and game.pieces >= max_pieces
        return game.end is not None or has_enough or len(game.inputs) > MAX_INPUTS - SPARE_INPUTS

    def play_piece(self) -> None:
        """Place one piece, moving the game's clock on by the time that it takes."""
        game = self.game
        if not (actions := next_actions(game)):
            return
        *route, drop = actions
        *delays, last_delay = self._delays(len(actions))
        due, pieces = game.clock + round(last_delay), game.pieces
        for stamp, action in self._schedule(route, delays):
            game.press(action, at=stamp)
        if _is_undisturbed_until(game, due):
            game.press(drop, at=due)
        while game.end is None and game.pieces == pieces:
            game.advance(game.clock + 10)

    def _delays(self, count: int) -> list[float]:
        """When each of a piece's keys is due, counted from its spawn."""
        gaps = [self._vary(1.0 if key else THINKING_WEIGHT) for key in range(count)]
        scale = self._vary(self.ms_per_piece) / sum(gaps)
        return list(accumulate(gap * scale for gap in gaps))

    def _vary(self, mean: float) -> float:
        return mean * self._random.lognormvariate(-(self.jitter**2) / 2, self.jitter)

    def _schedule(self, route: list[str], delays: list[float]) -> list[tuple[int, str]]:
        """The slowest timing of a route that still ends where the plan does."""
        now = self.game.clock
        at_once = [(now, action) for action in route]
        planned = self._rehearse(at_once)
        for share in TIME_SHARES:
            inputs = [(now + round(ms * share), key) for ms, key in zip(delays, route, strict=True)]
            if self._rehearse(inputs) == planned:
                return inputs
        return at_once

    def _rehearse(self, inputs: list[tuple[int, str]]) -> object:
        # The machine alone, because copying a game copies its whole log.
        machine = self.game.machine.copy()
        for stamp, action in inputs:
            machine.advance(stamp)
            machine.press(ACTION_CODES[action])
        well, form, x = machine.well, machine.form, machine.x
        return well.pieces, machine.end, form, x, well.landing(form, x, machine.y)


def _is_undisturbed_until(game: Game, stamp: int) -> bool:
    """Whether the piece in play would still be in play then."""
    later = game.machine.copy()
    later.advance(stamp)
    return later.well.pieces == game.pieces
