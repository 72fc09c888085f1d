"""Pictures of a run of any mode, drawn by the module that goes with its engine."""

from typing import Final, Protocol

from stackproof.engine import Playback
from stackproof.pictures import falling, imported, tetradrop
from stackproof.pictures.layout import Animation, Picture
from stackproof.runs import Run


class Drawing(Protocol):
    def animate(self, run: Run, playback: Playback) -> Animation: ...

    def final_board(self, run: Run, playback: Playback) -> Picture: ...


DRAWINGS: Final[dict[str, Drawing]] = {
    "stackproof.engine.falling.engine": falling,
    "stackproof.engine.tetradrop.engine": tetradrop,
    "stackproof.engine.imported.jstris": imported,
    "stackproof.engine.imported.tetrio": imported,
}


def animate(run: Run, playback: Playback) -> Animation:
    """`playback` is the run's, made with `trace=True`."""
    return DRAWINGS[run.rule_set.engine].animate(run, playback)


def final_board(run: Run, playback: Playback) -> Picture:
    return DRAWINGS[run.rule_set.engine].final_board(run, playback)
