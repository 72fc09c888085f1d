"""The inputs that take a piece to a chosen place, found by playing them in the engine itself."""

from collections import deque
from typing import Final

from stackproof.catalog.actions import ACTION_CODES
from stackproof.engine.falling.dealer import Dealer
from stackproof.engine.falling.game import Game
from stackproof.engine.falling.machine import Machine
from stackproof.engine.falling.reach import Position
from stackproof.engine.falling.shapes import piece_set
from stackproof.engine.falling.well import Well
from stackproof.runs import Piece

# An action, or DOWN: soft drop for exactly one row.
Route = tuple[str, ...]

DOWN: Final = "down"
MS_PER_SOFT_ROW: Final = 50
MS_PER_KEY: Final = 100


def find_route(well: Well, piece: Piece, target: Position) -> Route | None:
    """A short route that locks the piece at `target`; None if the move limit forbids them all."""
    first = Machine(well.copy(), Dealer(piece_set(well.rules.kicks), None, (piece,), True))
    first.press(ACTION_CODES["soft_on"])
    fewest_moves: dict[object, int] = {}
    queue: deque[tuple[Machine, Route]] = deque([(first, ())])
    while queue:
        machine, route = queue.popleft()
        form, x, y = machine.form, machine.x, machine.y
        if (form, x, well.landing(form, x, y)) == target:
            return (*route, "hard")
        for step in ("cw", "ccw", "left", "right", *(() if machine.rests else (DOWN,))):
            after = _take(machine, step)
            if after.end is not None:  # The move limit locked it.
                if (after.form, after.x, after.y) == target:
                    return (*route, step)
                continue
            state = (after.form, after.x, after.y, after.lowest, after.landed)
            if state not in fewest_moves or after.moves < fewest_moves[state]:
                fewest_moves[state] = after.moves
                queue.append((after, (*route, step)))
    return None


def _take(machine: Machine, step: str) -> Machine:
    after = machine.copy()
    if step == DOWN:
        after.advance(after.clock + MS_PER_SOFT_ROW)
    else:
        after.press(ACTION_CODES[step])
    return after


def follow(game: Game, route: Route) -> Game:
    """The game after a route, played slowly enough to watch unless gravity would spoil that."""
    exact, watchable = _play(game, route, 0), _play(game, route, MS_PER_KEY)
    return watchable if _outcome(watchable) == _outcome(exact) else exact


def _outcome(game: Game) -> object:
    return game.pieces, game.end, game.board, game.originals, game.piece, game.held


def _play(game: Game, route: Route, ms_per_key: int) -> Game:
    game = game.copy()
    for step in route:
        if game.machine.soft_drop != (step == DOWN):
            game.press("soft_on" if step == DOWN else "soft_off")
        if step == DOWN:
            game.advance(game.clock + MS_PER_SOFT_ROW)
        else:
            game.press(step, at=game.clock + ms_per_key)
    return game
