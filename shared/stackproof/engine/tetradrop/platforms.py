"""Moving Platforms, which are wherever on their tracks the player says: T49."""

from dataclasses import dataclass

from stackproof.engine.tetradrop.settling import stands_on
from stackproof.engine.tetradrop.space import Spot, Way
from stackproof.engine.tetradrop.state import State, conclude, fly_to
from stackproof.engine.tetradrop.steps import Refusal, Step
from stackproof.engine.tetradrop.things import Kind, Thing
from stackproof.engine.tetradrop.world import World


@dataclass(frozen=True, slots=True)
class Track:
    """Where one platform's leftmost cell can be, from the left or from the bottom."""

    serial: int
    way: Way
    stops: tuple[Spot, ...]

    def deck(self, world: World) -> list[Thing]:
        """The platform's cells, from the left."""
        return [t for t in world.all(Kind.MOVING_PLATFORM) if t.serial == self.serial]

    def position(self, world: World) -> int:
        return self.stops.index(self.deck(world)[0].spot)


def move_platform(state: State, step: Step, tracks: tuple[Track, ...]) -> State:
    track = next((track for track in tracks if track.serial == step.target), None)
    if track is None:
        raise Refusal(49, f"this stage has no Moving Platform {step.target}")
    if step.amount >= len(track.stops):
        raise Refusal(49, f"that platform's positions run from 0 to {len(track.stops) - 1}")
    cells = step.amount - track.position(state.world)
    if not cells:
        raise Refusal(49, "the platform is there already")
    way = track.way if cells > 0 else track.way.opposite
    return _carry(state, track.deck(state.world), way, abs(cells) * way.cell)


def _carry(state: State, deck: list[Thing], way: Way, distance: int) -> State:
    world, character = state.world, (state.x, state.y)
    cargo, is_aboard = _riders(world, deck, character)
    riders = [thing.spot for thing in cargo] + ([character] if is_aboard else [])
    space = world.space.minus(thing.spot for thing in deck + cargo)
    if not is_aboard:
        space = space.plus([character])
    if not all(space.is_vacant(*cell.moved(way, distance).spot) for cell in deck):
        raise Refusal(49, "that position is not vacant")
    if any(space.reach(x, y, way, distance) < distance for x, y in riders):
        raise Refusal(49, "something is in the way of what the platform carries")

    world = world.changed(deck + cargo, [thing.moved(way, distance) for thing in deck + cargo])
    if is_aboard:
        return conclude(world, state.x + way.dx * distance, state.y + way.dy * distance)
    if state.standing:
        return conclude(world, *character, run=state.run)
    return fly_to(world, *character, state.flight, state.fallen)


def _riders(world: World, deck: list[Thing], character: Spot) -> tuple[list[Thing], bool]:
    """The blocks piled on a platform, and whether the character is in the pile."""
    cargo: list[Thing] = []
    is_aboard = False
    layer, carries_character = deck, False
    while layer or carries_character:
        below = [thing.spot for thing in layer] + ([character] if carries_character else [])
        carries_character = any(stands_on(character, thing) for thing in layer)
        is_aboard |= carries_character
        layer = sorted({thing for spot in below for thing in world.resting_on(*spot)})
        cargo += layer
    return cargo, is_aboard
