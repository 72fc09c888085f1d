"""Finding a stage's par: the fewest moves, and among those the fewest steps."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Final

from stackproof.engine.search import DEFAULT_LIMIT, OnProgress, Solution, cheapest
from stackproof.engine.tetradrop.rules import legal_steps
from stackproof.engine.tetradrop.stage import Stage
from stackproof.engine.tetradrop.state import Flight, State
from stackproof.engine.tetradrop.steps import Step
from stackproof.engine.tetradrop.things import Kind, Thing
from stackproof.engine.tetradrop.world import World, world_of

# Stamps only pace a replay.
MOVE_MS: Final = 400
FREE_STEP_MS: Final = 100

Content = tuple[tuple[Thing, ...], frozenset[int]]
# A `State` with its world's number in place of the world.
Packed = tuple[int, int, int, bool, int, int, Flight]


def solve(
    stage: Stage, *, limit: int = DEFAULT_LIMIT, on_progress: OnProgress | None = None
) -> Solution:
    store = _Store(stage.start.world)

    def moves(packed: Packed) -> Iterator[tuple[Step, int, Packed]]:
        state = store.unpack(packed)
        for step, after in legal_steps(stage, state).items():
            number = packed[0] if after.world is state.world else store.number(after.world)
            yield step, step.cost, store.pack(number, after)

    return cheapest(
        store.pack(store.number(stage.start.world), stage.start),
        moves,
        lambda packed: stage.is_won(store.unpack(packed)),
        _paced,
        limit=limit,
        on_progress=on_progress,
    )


class _Store:
    """Keeps states small. A million worlds would not fit in memory with their indexes."""

    def __init__(self, first: World) -> None:
        self.terrain = first.terrain
        self.contents: list[Content] = []
        self.numbers: dict[Content, int] = {}
        self.height_matters = any(thing.kind is Kind.SUPER_HARD for thing in first.things)
        self.world = lru_cache(maxsize=1024)(self._world)

    def number(self, world: World) -> int:
        content = (world.things, world.inverted)
        number = self.numbers.setdefault(content, len(self.contents))
        if number == len(self.contents):
            self.contents.append(content)
        return number

    def pack(self, number: int, state: State) -> Packed:
        _, x, y, standing, run, fallen, flight = state
        # Without a Super Hard Block, all that counts is whether a fall has begun.
        if fallen and not self.height_matters:
            fallen = 0 if standing else 1
        return number, x, y, standing, run, fallen, flight

    def unpack(self, packed: Packed) -> State:
        return State(self.world(packed[0]), *packed[1:])

    def _world(self, number: int) -> World:
        return world_of(self.terrain, *self.contents[number])


def _paced(steps: list[Step]) -> Iterator[tuple[int, str]]:
    stamp = 0
    for step in steps:
        stamp += MOVE_MS if step.cost else FREE_STEP_MS
        yield stamp, str(step)
