"""The legal steps from a state. The verifier, the solver and the browser all ask here."""

from collections.abc import Callable, Iterator
from typing import Final

from stackproof.engine.tetradrop import drops, hauling, movement
from stackproof.engine.tetradrop.platforms import move_platform
from stackproof.engine.tetradrop.space import CELL, SIDES
from stackproof.engine.tetradrop.stage import Stage
from stackproof.engine.tetradrop.state import Flight, State
from stackproof.engine.tetradrop.steps import Refusal, Step
from stackproof.engine.tetradrop.things import Kind

Rule = Callable[[State, Step], State]

_FROM_STANDING: Final[dict[str, Rule]] = {
    "walk": movement.walk,
    "jump": movement.jump,
    "leap": movement.leap,
    "push": hauling.push,
    "pull": hauling.pull,
    "drop": drops.drop,
    "arm": drops.arm,
    "detonate": drops.detonate,
}
_RULES: Final[dict[str, Rule]] = {
    **_FROM_STANDING,
    "shift": movement.shift,
    "wall": movement.wall_jump,
    "climb": movement.climb,
    "fall": movement.fall,
}

_ON_FOOT: Final = (
    *(Step("walk", side) for side in SIDES),
    *(Step("jump", amount=cells) for cells in (1, 2)),
    *(Step("leap", side, cells) for side in SIDES for cells in (1, 2, 3)),
)
_RUNNING: Final = (Step("jump", amount=3), *(Step("leap", side, 4) for side in SIDES))
_FALLS: Final = tuple(Step("fall", side) for side in (None, *SIDES))


def legal_steps(stage: Stage, state: State, *, only: Step | None = None) -> dict[Step, State]:
    """Every legal step, with the state that it leads to. `only` spares working out the others."""
    legal = {}
    for step in _worth_trying(stage, state):
        if only is None or step == only:
            try:
                legal[step] = _attempt(stage, state, step)
            except Refusal:
                continue
    return legal


def why_not(stage: Stage, state: State, step: Step) -> Refusal:
    """The rule that keeps a step out of `legal_steps`."""
    try:
        _attempt(stage, state, step)
    except Refusal as refusal:
        return refusal
    raise ValueError(f"no rule forbids {step}")


def _attempt(stage: Stage, state: State, step: Step) -> State:
    if stage.is_won(state):
        raise Refusal(1, "the stage is already won")
    if step.verb == "platform":
        return move_platform(state, step, stage.tracks)
    if not state.standing and step.verb in _FROM_STANDING:
        raise Refusal(7, f"you are in the air, and must be standing to {step.verb}")
    return _RULES[step.verb](state, step)


def _worth_trying(stage: Stage, state: State) -> Iterator[Step]:
    """Every legal step and few others. This only saves time: `_attempt` holds the rules."""
    world, x, y = state.world, state.x, state.y
    if state.standing:
        yield from _ON_FOOT
        if state.is_running:
            yield from _RUNNING
        yield from _steps_on_blocks(state)
    else:
        yield from _FALLS
    if state.flight is Flight.JUMPED:
        yield from (Step("shift", side) for side in SIDES)
    if state.can_hang:
        for side in SIDES:
            if world.space.has_wall(x, y, side):
                yield Step("climb", side)
                yield Step("wall", side.opposite)
    for track in stage.tracks:
        for position in range(len(track.stops)):
            yield Step("platform", amount=position, target=track.serial)


def _steps_on_blocks(state: State) -> Iterator[Step]:
    world, x, y = state.world, state.x, state.y
    for side in SIDES:
        if world.beside(x, y, side):
            for distance in (CELL, 1):
                yield Step("push", side, distance)
                yield Step("pull", side.opposite, distance)
    for thing in world.at(x, y - 1):
        yield Step("drop", target=thing.x)
        if thing.kind is Kind.BOMB:
            yield from (Step("arm", side, target=thing.x) for side in SIDES)
    if world.all(Kind.BOMB):
        yield Step("detonate")
