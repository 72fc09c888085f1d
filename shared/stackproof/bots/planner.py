"""Where to put the piece in play: try each place that it can slide to, and keep the best."""

from collections.abc import Iterator

from stackproof.bots.evaluation import rate
from stackproof.catalog.actions import ACTION_CODES
from stackproof.engine import Game
from stackproof.engine.falling.machine import Machine
from stackproof.engine.falling.reach import Position, moves_from

Route = tuple[str, ...]


def next_actions(game: Game) -> list[str]:
    """The actions that place the current piece if pressed at once. The last one is `hard`."""
    if game.end is not None:
        return []
    worth, route = _best_route(game.machine)
    if game.can_hold:
        swapped = game.machine.copy()
        swapped.press(ACTION_CODES["hold"])
        if swapped.end is None:
            other_worth, other_route = _best_route(swapped)
            if other_worth > worth:
                route = ("hold", *other_route)
    return [*route, "hard"]


def _best_route(machine: Machine) -> tuple[float, Route]:
    well, values = machine.well, machine.piece.values
    options: dict[object, tuple[float, Route]] = {}
    for (form, x, y), route in _routes(machine):
        y = well.landing(form, x, y)
        # Turned half round, an I, S or Z covers the same cells; only tiles can tell them apart.
        placement = (form if values else form.footprint, x, y)
        if placement not in options:
            options[placement] = rate(well.after(form, x, y, values), y + form.height / 2), route
    return max(options.values(), key=lambda option: option[0])


def _routes(machine: Machine) -> Iterator[tuple[Position, Route]]:
    """The shortest way to each column and orientation, within the move limit."""
    well = machine.well
    start = (machine.form, machine.x, machine.y)
    seen = {start[:2]}
    queue: list[tuple[Position, Route]] = [(start, ())]
    for position, route in queue:
        yield position, route
        if machine.moves + len(route) + 1 >= machine.move_limit:
            continue
        for action, (form, x, y) in moves_from(well, position):
            if (form, x) not in seen:
                seen.add((form, x))
                y = well.landing(form, x, y) if machine.instant_gravity else y
                queue.append(((form, x, y), (*route, action)))
