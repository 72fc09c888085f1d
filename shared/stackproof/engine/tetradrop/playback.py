"""Refereeing a log."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import Any, Literal

from stackproof.engine.errors import IllegalStep
from stackproof.engine.tetradrop.rules import legal_steps, why_not
from stackproof.engine.tetradrop.stage import Stage
from stackproof.engine.tetradrop.state import State
from stackproof.engine.tetradrop.steps import Refusal, Step, parse_step
from stackproof.engine.tetradrop.views import describe_legal, describe_state
from stackproof.runs.errors import quote


@dataclass(frozen=True, slots=True)
class Result:
    end: Literal["completed", "unfinished"]
    moves: int
    steps: int

    def as_dict(self) -> dict[str, Any]:
        return asdict(self)


@dataclass(frozen=True, slots=True)
class Replayed:
    """A legal log's result, and as JSON its last `state`, the `legal` steps and any `states`."""

    result: Result
    position: dict[str, Any]


def replay(stage: Stage, actions: Iterable[str], *, trace: bool = False) -> Replayed:
    """Play a log from the Door. Raises `IllegalStep` at the first step that the rules forbid."""
    states = [stage.start]
    moves = 0
    for index, action in enumerate(actions):
        try:
            step = parse_step(action)
            states.append(_take(stage, states[-1], step))
        except Refusal as refusal:
            place = f"step {index + 1} (inputs[{index}], {quote(action)})"
            raise IllegalStep(f"{place}: {refusal}") from None
        moves += step.cost

    last = states[-1]
    position: dict[str, Any] = {
        "state": describe_state(stage, last),
        "legal": describe_legal(stage, last),
    }
    if trace:
        position["states"] = [describe_state(stage, state) for state in states]
    end: Literal["completed", "unfinished"] = "completed" if stage.is_won(last) else "unfinished"
    return Replayed(Result(end, moves, len(states) - 1), position)


def _take(stage: Stage, state: State, step: Step) -> State:
    legal = legal_steps(stage, state, only=step)
    if step not in legal:
        raise why_not(stage, state, step)
    return legal[step]
