"""Everything on a stage but the character, at one moment."""

from collections.abc import Iterable
from functools import lru_cache

from stackproof.engine.tetradrop.space import CELL, Space, Way
from stackproof.engine.tetradrop.things import BUTTONS, Kind, Power, Thing


class World:
    """An immutable value, indexed once because thousands of states may share it."""

    def __init__(
        self, terrain: Space, things: Iterable[Thing], inverted: frozenset[int] = frozenset()
    ) -> None:
        self.terrain = terrain
        self.things = tuple(sorted(things))
        self.inverted = inverted
        self.present = [thing for thing in self.things if thing.power is Power.ON]
        self.has_keys = any(thing.kind is Kind.KEY for thing in self.things)
        self.is_calm: bool | None = None  # remembered here by `settle`
        self._hash = hash((self.things, inverted))
        self._rows: dict[int, list[Thing]] = {}
        self._kinds: dict[Kind, list[Thing]] = {}
        for thing in self.present:
            self._rows.setdefault(thing.y, []).append(thing)
            self._kinds.setdefault(thing.kind, []).append(thing)
        self.space = terrain.plus(t.spot for t in self.present if t.kind is not Kind.BARRIER)
        if barriers := self.all(Kind.BARRIER):
            self.space = self.space.with_barriers([(t.spot, t.arrow) for t in barriers])

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, World)
            and self.things == other.things
            and self.inverted == other.inverted
        )

    def all(self, kind: Kind) -> list[Thing]:
        """The things of one kind that are switched on."""
        return self._kinds.get(kind, [])

    def at(self, x: int, y: int) -> list[Thing]:
        """The things that a body here would overlap, from the left."""
        return [thing for thing in self._rows.get(y, ()) if -CELL < thing.x - x < CELL]

    def exactly_at(self, x: int, y: int) -> Thing | None:
        """The thing that fills this square. A block inside a Side Barrier comes before it."""
        found = None
        for thing in self._rows.get(y, ()):
            if thing.x == x and (found is None or found.kind is Kind.BARRIER):
                found = thing
        return found

    def beside(self, x: int, y: int, side: Way) -> Thing | None:
        return self.exactly_at(x + side.dx * CELL, y)

    def resting_on(self, x: int, y: int) -> list[Thing]:
        return [thing for thing in self.at(x, y + 1) if thing.is_loose]

    def changed(self, remove: Iterable[Thing] = (), add: Iterable[Thing] = ()) -> "World":
        remove, add = list(remove), list(add)
        if not remove and not add:
            return self
        things = list(self.things)
        for thing in remove:
            things.remove(thing)
        return world_of(self.terrain, tuple(sorted(things + add)), self.inverted)

    def fired(self, circuit: int) -> "World":
        """T36: what is on goes off, and what is off comes on as soon as there is room."""
        wired = [t for t in self.things if t.circuit == circuit and t.kind not in BUTTONS]
        others = [t for t in self.things if t.circuit != circuit or t.kind in BUTTONS]
        flipped = [
            t._replace(power=Power.WAITING if t.power is Power.OFF else Power.OFF) for t in wired
        ]
        return world_of(self.terrain, tuple(sorted(others + flipped)), self.inverted ^ {circuit})


@lru_cache(maxsize=2048)
def world_of(terrain: Space, things: tuple[Thing, ...], inverted: frozenset[int]) -> World:
    """Play keeps coming back to the same few worlds, and indexing one is most of a step's work."""
    return World(terrain, things, inverted)
