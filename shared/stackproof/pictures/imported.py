"""An imported game, drawn from the single moves that its keys came to."""

from stackproof.catalog.imported import ImportedRules
from stackproof.engine import Game, Playback, replay
from stackproof.pictures.falling import animate_game, draw_stack
from stackproof.pictures.layout import Animation, Picture
from stackproof.runs import Run
from stackproof.runs.setups import parse_setup


def animate(run: Run, playback: Playback) -> Animation:
    return animate_game(*_as_moves(run, playback), run, playback)


def final_board(run: Run, playback: Playback) -> Picture:
    game, inputs = _as_moves(run, playback)
    for stamp, action in inputs:
        game.press(action, at=stamp)
    return draw_stack(game)


def _as_moves(run: Run, playback: Playback) -> tuple[Game, list[tuple[int, str]]]:
    moves, rules = playback.moves or replay(run, trace=True).moves, run.rule_set
    assert moves is not None
    assert isinstance(rules, ImportedRules)
    setup = parse_setup(moves["setup"], has_tiles=False)
    return Game.of_moves(run.mode, rules.moves, setup), moves["inputs"]
