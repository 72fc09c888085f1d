"""The kinds of object on a stage, and what can be done to each."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Final, NamedTuple

from stackproof.engine.tetradrop.space import Spot, Way


class Kind(StrEnum):
    STANDARD = auto()
    SUPER_HARD = auto()
    SONIC = auto()
    DARK = auto()
    DENSE = auto()
    BUBBLE = auto()
    HEAVY_BUBBLE = auto()
    KEY = auto()
    KEY_BUTTON = auto()
    SQUASHY_BUTTON = auto()
    SWITCH = auto()
    PRESSURE_BUTTON = auto()
    BOMB = auto()
    BOUNCER = auto()
    PLATFORM = auto()
    MOVING_PLATFORM = auto()
    BARRIER = auto()
    IONIZER = auto()
    DISPENSER = auto()


@dataclass(frozen=True, slots=True)
class Traits:
    name: str
    rule: int
    lift: int | None = None  # rows gained by a Drop; None if it refuses one
    movable: bool = False
    magnetic: bool = False  # whether it can be unmagnetized
    structure: bool = False  # never falls, and needs no Loom


TRAITS: Final = {
    Kind.STANDARD: Traits("Standard Block", 23, lift=5, movable=True, magnetic=True),
    Kind.SUPER_HARD: Traits("Super Hard Block", 24, lift=5),
    Kind.SONIC: Traits("Concrete Sonic Block", 25, lift=12, movable=True, magnetic=True),
    Kind.DARK: Traits("Dark Block", 26),
    Kind.DENSE: Traits("Massive Dense Block", 27),
    Kind.BUBBLE: Traits("Bubble", 28, movable=True, magnetic=True),
    Kind.HEAVY_BUBBLE: Traits("Heavy Bubble", 29),
    Kind.KEY: Traits("Key", 31, lift=0),
    Kind.KEY_BUTTON: Traits("Key Button", 32, lift=0, magnetic=True),
    Kind.SQUASHY_BUTTON: Traits("Squashy Key Button", 33, lift=5, magnetic=True),
    Kind.SWITCH: Traits("Switch", 34, lift=0, magnetic=True),
    Kind.PRESSURE_BUTTON: Traits("Pressure Button", 35),
    Kind.BOMB: Traits("Bomb", 41, lift=5, movable=True, magnetic=True),
    Kind.BOUNCER: Traits("Bouncer", 43, lift=0, movable=True, magnetic=True),
    Kind.PLATFORM: Traits("Platform", 3, structure=True),
    Kind.MOVING_PLATFORM: Traits("Moving Platform", 49, structure=True),
    Kind.BARRIER: Traits("Side Barrier", 50, structure=True),
    Kind.IONIZER: Traits("Massive Ionizer", 39, structure=True),
    Kind.DISPENSER: Traits("Bomb Dispenser", 48, structure=True),
}

BUTTONS: Final = frozenset(
    {Kind.KEY_BUTTON, Kind.SQUASHY_BUTTON, Kind.SWITCH, Kind.PRESSURE_BUTTON}
)
BUBBLES: Final = frozenset({Kind.BUBBLE, Kind.HEAVY_BUBBLE})
BLASTABLE: Final = frozenset({Kind.STANDARD, Kind.DARK})


class Power(StrEnum):
    ON = auto()
    OFF = auto()
    WAITING = auto()  # switched on, but intangible until its place is vacant


class Fuse(StrEnum):
    UNARMED = auto()
    ARMED = auto()
    BURNING = auto()  # armed and thrown: it explodes before the step ends


class Thing(NamedTuple):
    """One object. Things sort lowest first, then leftmost, which is the order that they fall in."""

    y: int
    x: int
    kind: Kind
    arrow: Way | None = None
    circuit: int = 0  # the one that a button fires, or that turns anything else on and off
    power: Power = Power.ON
    loomed: bool = False
    magnetized: bool = True
    pressed: bool = False
    fuse: Fuse = Fuse.UNARMED
    serial: int = 0  # numbers a Moving Platform, and ties a Dispenser to its bomb

    @property
    def spot(self) -> Spot:
        return self.x, self.y

    @property
    def traits(self) -> Traits:
        return TRAITS[self.kind]

    @property
    def is_loose(self) -> bool:
        """Whether it has weight: it falls, and rests on what is under it."""
        return not (self.loomed or TRAITS[self.kind].structure)

    def moved(self, way: Way, distance: int) -> "Thing":
        return Thing(self.y + way.dy * distance, self.x + way.dx * distance, *self[2:])
