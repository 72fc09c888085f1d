"""A moment of play, and how every step ends: Bouncers fire, the stage settles, feet find ground."""

from enum import StrEnum, auto
from typing import Final, NamedTuple

from stackproof.engine.tetradrop.settling import settle
from stackproof.engine.tetradrop.space import CELL, DOWN, Space, Way
from stackproof.engine.tetradrop.things import Kind, Thing
from stackproof.engine.tetradrop.world import World

RUN_UP: Final = 3 * CELL
SUPER_DROP_HEIGHT: Final = 7
BOUNCE_UP_OR_DOWN: Final = 6
BOUNCE_ACROSS: Final = 5


class Flight(StrEnum):
    """What the character may still do because of how they left the ground."""

    PLAIN = auto()
    JUMPED = auto()  # shift, or wall-jump
    LEAPT = auto()  # wall-jump
    DROPPED = auto()  # hang while falling


class State(NamedTuple):
    world: World
    x: int
    y: int
    standing: bool
    run: int  # half cells walked one way, up to RUN_UP; negative to the left
    fallen: int  # rows, up to SUPER_DROP_HEIGHT
    flight: Flight

    @property
    def is_running(self) -> bool:
        return abs(self.run) == RUN_UP

    @property
    def can_hang(self) -> bool:
        return self.standing or not self.fallen or self.flight is Flight.DROPPED


def conclude(
    world: World, x: int, y: int, flight: Flight = Flight.PLAIN, *, run: int = 0, fallen: int = 0
) -> State:
    """End a step with the character here."""
    world = settle(world, (x, y))
    if not world.space.stops(x, y, DOWN):
        return State(world, x, y, False, 0, fallen, flight)
    return State(world, x, y, True, run, fallen if fallen == SUPER_DROP_HEIGHT else 0, Flight.PLAIN)


def fly_to(world: World, x: int, y: int, flight: Flight = Flight.PLAIN, fallen: int = 0) -> State:
    """End a step that came through the air, so that a Bouncer underfoot has been landed on."""
    if world.all(Kind.BOUNCER):
        for thing in world.at(x, y - 1):
            if bounces(thing, world.space):
                return launch(world, thing)
    return conclude(world, x, y, flight, fallen=fallen)


def bounces(thing: Thing, space: Space) -> bool:
    """Whether this is a magnetized Bouncer with a free cell where its arrow points."""
    if thing.kind is not Kind.BOUNCER or not thing.magnetized:
        return False
    arrow = arrow_of(thing)
    return space.reach(thing.x, thing.y, arrow, arrow.cell) == arrow.cell


def arrow_of(bouncer: Thing) -> Way:
    assert bouncer.arrow is not None
    return bouncer.arrow


def bounce_range(arrow: Way) -> int:
    return BOUNCE_ACROSS * CELL if arrow.dx else BOUNCE_UP_OR_DOWN


def launch(world: World, bouncer: Thing, flight: Flight = Flight.PLAIN) -> State:
    """T43: send the character from a Bouncer's own cell along its arrow."""
    arrow = arrow_of(bouncer)
    distance = world.space.reach(bouncer.x, bouncer.y, arrow, bounce_range(arrow))
    x, y = bouncer.moved(arrow, distance).spot
    # Only a launch that ends no higher can land on another Bouncer, so every chain ends.
    return conclude(world, x, y, flight) if arrow.dy > 0 else fly_to(world, x, y, flight)
