"""A run as moving pictures."""

from bisect import bisect_right
from collections import deque
from collections.abc import Callable
from itertools import accumulate, pairwise
from typing import Final, NamedTuple

from stackproof.cli.printing import duration
from stackproof.engine import Game, Playback, describe_stage
from stackproof.pictures.falling import draw_piece, draw_play
from stackproof.pictures.layout import Picture, side_by_side
from stackproof.pictures.summary import figures, title
from stackproof.pictures.tetradrop import draw_position
from stackproof.runs import Run

# Tetradrop's stamps may all be 0, or minutes apart while the player thinks.
SHORTEST_STEP_MS: Final = 300
LONGEST_STEP_MS: Final = 1_500


class Film(NamedTuple):
    """`frame_at(ms)` must be asked for times that never decrease."""

    length_ms: int
    frame_at: Callable[[int], Picture]


def film(run: Run, playback: Playback) -> Film:
    """`playback` is the run's, made with `trace=True`."""
    if run.mode == "tetradrop":
        return _tetradrop_film(run, playback)
    game, waiting = Game.before(run), deque(run.inputs)

    def frame_at(ms: int) -> Picture:
        while waiting and waiting[0][0] <= ms:
            stamp, action = waiting.popleft()
            game.press(action, at=stamp)
        game.advance(ms)
        return side_by_side(draw_play(game), [title(run), "", *_panel(game)])

    return Film(playback.result.as_dict()["time_ms"], frame_at)


def _panel(game: Game) -> Picture:
    tally = {"Score": game.score, "Level": game.level, "Lines": game.lines, "Pieces": game.pieces}
    coming = [line for piece in game.previews(2) for line in (*draw_piece(piece), "")]
    clock: dict[str, object] = {"Time": duration(game.clock)}
    return [*figures(clock | tally), "", "Hold", *draw_piece(game.held), "", "Next", *coming]


def _tetradrop_film(run: Run, playback: Playback) -> Film:
    assert run.stage is not None
    layout = describe_stage(run.mode, run.stage)["layout"]
    log = [(0, "start"), *run.inputs]
    gaps = (later - earlier for (earlier, _), (later, _) in pairwise(log))
    times = list(accumulate(min(max(gap, SHORTEST_STEP_MS), LONGEST_STEP_MS) for gap in gaps))

    def frame_at(ms: int) -> Picture:
        step = bisect_right(times, ms)
        caption = f"{title(run)}, step {step} of {len(times)}: {log[step][1]}"
        return [caption, *draw_position(layout, playback.position["states"][step])]

    return Film(times[-1] if times else 0, frame_at)
