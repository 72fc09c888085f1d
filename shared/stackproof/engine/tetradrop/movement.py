"""The steps that move the character alone: T6 to T15."""

from typing import Final

from stackproof.engine.tetradrop.space import CELL, DOWN, UP, Way
from stackproof.engine.tetradrop.state import (
    RUN_UP,
    SUPER_DROP_HEIGHT,
    Flight,
    State,
    bounces,
    conclude,
    fly_to,
    launch,
)
from stackproof.engine.tetradrop.steps import Refusal, Step

RUNNING_JUMP: Final = 3
RUNNING_LEAP: Final = 4
WALL_JUMP: Final = 2
WRONG_WAY: Final = "a Side Barrier can be crossed only the way its arrow points"


def walk(state: State, step: Step) -> State:
    world, x, y, way = state.world, state.x, state.y, step.way
    space = world.space
    distance = space.reach(x, y, way, CELL - x % CELL)
    if not distance:
        ahead = world.beside(x, y, way)
        if ahead and bounces(ahead, space) and not space.bars(x, y, way):
            return launch(world, ahead)
        raise _obstacle(state, way, 0, 3)
    if not space.stops(x + way.dx, y, DOWN):
        distance = 1  # or a hole between two half-pushed blocks could be walked across
    run = min(RUN_UP, max(0, state.run * way.dx) + distance)
    return conclude(world, x + way.dx * distance, y, run=run * way.dx)


def jump(state: State, step: Step) -> State:
    if not 1 <= step.amount <= RUNNING_JUMP:
        raise Refusal(9, "a jump rises 1 or 2 cells, or 3 with a run-up")
    if step.amount == RUNNING_JUMP and not state.is_running:
        raise Refusal(11, "a jump of 3 needs a run-up of 3 cells")
    _require_clear(state, UP, step.amount, 9)
    # The shift is part of the jump, even of one that ends on a hatch that it rose through.
    return conclude(state.world, state.x, state.y + step.amount)._replace(flight=Flight.JUMPED)


def shift(state: State, step: Step) -> State:
    if state.flight is not Flight.JUMPED:
        raise Refusal(9, "you can shift only once, straight after a vertical jump")
    _require_clear(state, step.way, CELL, 9)
    return fly_to(state.world, state.x + step.way.dx * CELL, state.y, Flight.LEAPT)


def leap(state: State, step: Step) -> State:
    way, distance = step.way, step.amount * CELL
    if not 1 <= step.amount <= RUNNING_LEAP:
        raise Refusal(10, "a leap crosses 1 to 3 cells, or 4 with a run-up")
    if step.amount == RUNNING_LEAP and state.run != RUN_UP * way.dx:
        raise Refusal(11, "a leap of 4 needs a run-up of 3 cells in the same direction")
    _require_clear(state, way, distance, 10)
    return fly_to(state.world, state.x + way.dx * distance, state.y, Flight.LEAPT)


def wall_jump(state: State, step: Step) -> State:
    space, x, y, way = state.world.space, state.x, state.y, step.way
    if state.standing:
        raise Refusal(14, "you are standing, and a wall-jump starts in the air, after a jump")
    if state.flight not in (Flight.JUMPED, Flight.LEAPT):
        raise Refusal(14, "a wall-jump must follow a jump, a leap or a wall-jump, before you fall")
    if not space.has_wall(x, y, way.opposite):
        raise Refusal(14, f"there is no wall on your {way.opposite.name} to jump from")
    path = [(x + way.dx * CELL * cells, y + cells) for cells in range(WALL_JUMP + 1)]
    if not all(space.is_vacant(*spot) for spot in path):
        raise Refusal(14, "a wall-jump needs both cells of its diagonal free")
    return fly_to(state.world, *path[-1], Flight.LEAPT)


def climb(state: State, step: Step) -> State:
    space, x, y, way = state.world.space, state.x, state.y, step.way
    if not state.can_hang:
        raise Refusal(13, "once you are falling, you can hang only after a Drop")
    if not space.has_wall(x, y, way):
        raise Refusal(12, f"there is nothing on your {way.name} to hang from")
    if space.reach(x, y + 1, way, CELL) < CELL:
        raise Refusal(12, "you can hang only from something with a free cell on top")
    if space.stops(x, y, UP):
        raise Refusal(12, "you need a free cell above you to climb")
    return fly_to(state.world, x + way.dx * CELL, y + 1)


def fall(state: State, step: Step) -> State:
    if state.standing:
        raise Refusal(7, "you are standing, so you cannot fall")
    x, y = state.x, state.y - 1
    if step.side:
        if state.world.space.stops(x, y, step.side):
            raise Refusal(8, f"there is no room to steer {step.side.name}")
        x += step.side.dx
    flight = Flight.DROPPED if state.flight is Flight.DROPPED else Flight.PLAIN
    return fly_to(state.world, x, y, flight, min(state.fallen + 1, SUPER_DROP_HEIGHT))


def _require_clear(state: State, way: Way, distance: int, rule: int) -> None:
    reached = state.world.space.reach(state.x, state.y, way, distance)
    if reached < distance:
        raise _obstacle(state, way, reached, rule)


def _obstacle(state: State, way: Way, reached: int, rule: int) -> Refusal:
    """Name what stopped the character after `reached` smallest moves."""
    space = state.world.space
    x, y = state.x + way.dx * reached, state.y + way.dy * reached
    if not 0 <= x + way.dx <= space.last_x:
        return Refusal(4, "you cannot leave the map at its sides")
    if not space.is_solid(x + way.dx, y + way.dy):
        return Refusal(50, WRONG_WAY)
    return Refusal(rule, "something solid is in the way")
