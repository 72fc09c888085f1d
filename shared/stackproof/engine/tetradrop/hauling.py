"""Pushing and pulling blocks, and pushing them into Bouncers: T19 to T22, T45 to T47."""

from typing import Final

from stackproof.engine.tetradrop.movement import WRONG_WAY
from stackproof.engine.tetradrop.settling import explode
from stackproof.engine.tetradrop.space import CELL, DOWN, Space, Way
from stackproof.engine.tetradrop.state import State, arrow_of, bounce_range, bounces, conclude
from stackproof.engine.tetradrop.steps import Refusal, Step
from stackproof.engine.tetradrop.things import Fuse, Kind, Thing
from stackproof.engine.tetradrop.world import World

BOMB_THROW: Final = 5


def push(state: State, step: Step) -> State:
    world, way = state.world, step.way
    block = _movable_block(state, way)
    ahead = world.beside(block.x, block.y, way)
    # The character ends up in the block's cell, so the world's space shows what a throw meets.
    if ahead and bounces(ahead, world.space) and not _is_barred(state, block, way):
        if step.amount < CELL:
            raise Refusal(45, "a Bouncer takes a block only from a full push")
        return conclude(_throw(world, block, ahead), *block.spot)
    return _haul(state, block, step)


def pull(state: State, step: Step) -> State:
    block = _movable_block(state, step.way.opposite)
    if state.world.space.reach(state.x, state.y, step.way, CELL) < CELL:
        raise Refusal(20, "pulling needs a free cell behind you")
    return _haul(state, block, step)


def _movable_block(state: State, side: Way) -> Thing:
    block = state.world.beside(state.x, state.y, side)
    if block is None:
        raise Refusal(19, f"there is no block touching you on the {side.name}")
    if not block.traits.movable:
        raise Refusal(block.traits.rule, f"a {block.traits.name} cannot be pushed or pulled")
    if block.loomed:
        raise Refusal(30, "a block in a Nailed Loom cannot be pushed or pulled")
    if state.world.resting_on(block.x, block.y):
        raise Refusal(19, "a block cannot be moved while another is on top of it")
    return block


def _is_barred(state: State, block: Thing, way: Way) -> bool:
    space = state.world.space
    return space.bars(state.x, state.y, way) or space.bars(block.x, block.y, way)


def _haul(state: State, block: Thing, step: Step) -> State:
    """Move the character and the block together."""
    way, distance = step.way, step.amount
    space = state.world.space.minus([block.spot])
    pair = ((state.x, state.y), block.spot)
    if not all(space.stops(x + way.dx, y, DOWN) for x, y in pair):
        distance = 1  # T22: one of them is over a hole already, and does not skim across it
    for x, y in pair:
        if (reached := space.reach(x, y, way, distance)) < distance:
            ahead = x + way.dx * (reached + 1)
            if 0 <= ahead <= space.last_x and not space.is_solid(ahead, y):
                raise Refusal(50, WRONG_WAY)
            raise Refusal(19, "there is no room to move the block that far")
    world = state.world.changed([block], [block.moved(way, distance)])
    return conclude(world, state.x + way.dx * distance, state.y)


def _throw(world: World, block: Thing, bouncer: Thing) -> World:
    arrow = arrow_of(bouncer)
    is_bomb = block.kind is Kind.BOMB
    full_range = BOMB_THROW * arrow.cell if is_bomb else bounce_range(arrow)
    thrown, obstructed = _fly(world.space, block._replace(x=bouncer.x), arrow, full_range)
    if thrown.fuse is Fuse.ARMED:
        thrown = thrown._replace(fuse=Fuse.BURNING)
    world = world.changed([block], [thrown])
    return explode(world, thrown) if is_bomb and obstructed and thrown.magnetized else world


def _fly(space: Space, block: Thing, way: Way, full_range: int) -> tuple[Thing, bool]:
    distance = space.reach(block.x, block.y, way, full_range)
    return block.moved(way, distance), distance < full_range
