"""The Drop and what it does to each kind of block, with the two ways to use a bomb."""

from stackproof.engine.tetradrop.settling import explode
from stackproof.engine.tetradrop.space import CELL, UP, column
from stackproof.engine.tetradrop.state import (
    SUPER_DROP_HEIGHT,
    Flight,
    State,
    bounces,
    conclude,
    fly_to,
    launch,
)
from stackproof.engine.tetradrop.steps import Refusal, Step
from stackproof.engine.tetradrop.things import BUTTONS, Fuse, Kind, Power, Thing
from stackproof.engine.tetradrop.world import World


def drop(state: State, step: Step) -> State:
    world, x, y = state.world, state.x, state.y
    target = _target(state, step)
    if target.kind is Kind.BOUNCER:
        if not bounces(target, world.space):
            raise Refusal(43, "a Bouncer does nothing while its exit is blocked")
        return launch(world, target, Flight.DROPPED)
    if target.kind is Kind.SUPER_HARD and state.fallen < SUPER_DROP_HEIGHT:
        raise Refusal(24, "a Super Hard Block breaks only straight after a fall of 7 cells")

    lift = (target.traits.lift or 0) if target.magnetized else 0
    y += world.space.reach(x, y, UP, lift)
    if target.kind is Kind.BOMB:
        world = explode(world, target)
    elif target.kind is not Kind.SWITCH:
        world = world.changed(remove=[target])
    if target.kind in BUTTONS:
        world = world.fired(target.circuit)
    return conclude(world, x, y, Flight.DROPPED)


def arm(state: State, step: Step) -> State:
    bomb = _target(state, step)
    if bomb.kind is not Kind.BOMB:
        raise Refusal(42, "only a Bomb can be armed")
    if _armed_bomb(state.world):
        raise Refusal(42, "a Bomb is already armed, and only one can be")
    x, y = bomb.moved(step.way, CELL).spot
    if not state.world.space.is_vacant(x, y):
        raise Refusal(42, f"there is no free cell on the Bomb's {step.way.name} to step into")
    world = state.world.changed([bomb], [bomb._replace(fuse=Fuse.ARMED)])
    return fly_to(world, x, y, Flight.DROPPED)


def detonate(state: State, _step: Step) -> State:
    bomb = _armed_bomb(state.world)
    if bomb is None:
        raise Refusal(42, "no Bomb is armed")
    if bomb.power is not Power.ON:
        raise Refusal(36, "the armed Bomb is switched off")
    return conclude(explode(state.world, bomb), state.x, state.y)


def _armed_bomb(world: World) -> Thing | None:
    return next((thing for thing in world.things if thing.fuse is not Fuse.UNARMED), None)


def _target(state: State, step: Step) -> Thing:
    """The block that a step names, if it is underfoot and takes a Drop."""
    target = state.world.exactly_at(step.target, state.y - 1)
    if target is None or abs(target.x - state.x) >= CELL:
        underfoot = " and ".join(str(column(t.x)) for t in state.world.at(state.x, state.y - 1))
        advice = f"; what you stand on is at {underfoot}" if underfoot else ""
        reason = f"you are not standing on a block at column {column(step.target)}{advice}"
        raise Refusal(16, reason)
    traits = target.traits
    if traits.lift is None:
        raise Refusal(traits.rule, f"a {traits.name} cannot be Dropped")
    if not target.magnetized and target.kind is not Kind.SONIC:
        raise Refusal(38, f"an unmagnetized {traits.name} cannot be Dropped")
    if state.world.space.stops(state.x, state.y, UP):
        raise Refusal(17, "a Drop needs a free cell above you")
    return target
