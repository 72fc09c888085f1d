"""Finding a stage's par: the fewest moves, and among those the fewest steps."""

from collections.abc import Iterator
from typing import Final

from stackproof.engine.search import DEFAULT_LIMIT, OnProgress, Solution, cheapest
from stackproof.engine.tetradrop.rules import legal_steps
from stackproof.engine.tetradrop.stage import Stage
from stackproof.engine.tetradrop.state import State
from stackproof.engine.tetradrop.steps import Step
from stackproof.engine.tetradrop.things import Kind
from stackproof.engine.tetradrop.world import World

# Stamps only pace a replay.
MOVE_MS: Final = 400
FREE_STEP_MS: Final = 100


def solve(
    stage: Stage, *, limit: int = DEFAULT_LIMIT, on_progress: OnProgress | None = None
) -> Solution:
    worlds: dict[World, World] = {}
    # How far the character has fallen matters only to a Super Hard Block.
    height_matters = any(thing.kind is Kind.SUPER_HARD for thing in stage.start.world.things)

    def moves(state: State) -> Iterator[tuple[Step, int, State]]:
        for step, after in legal_steps(stage, state).items():
            if after.world is not state.world:
                after = after._replace(world=worlds.setdefault(after.world, after.world))
            if after.fallen > 1 and not height_matters:
                after = after._replace(fallen=0 if after.standing else 1)
            yield step, step.cost, after

    return cheapest(stage.start, moves, stage.is_won, _paced, limit=limit, on_progress=on_progress)


def _paced(steps: list[Step]) -> Iterator[tuple[int, str]]:
    stamp = 0
    for step in steps:
        stamp += MOVE_MS if step.cost else FREE_STEP_MS
        yield stamp, str(step)
