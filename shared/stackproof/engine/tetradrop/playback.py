"""Refereeing a log."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from hashlib import sha256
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
    fingerprint: str


def replay(stage: Stage, actions: Iterable[str], *, trace: bool = False) -> Replayed:
    """Play a log from the Door. Raises `IllegalStep` at the first step that the rules forbid."""
    states = [stage.start]
    steps = []
    for index, action in enumerate(actions):
        try:
            step = parse_step(action)
            states.append(_take(stage, states[-1], step))
        except Refusal as refusal:
            place = f"step {index + 1} (inputs[{index}], {quote(action)})"
            raise IllegalStep(f"{place}: {refusal}") from None
        steps.append(step)

    last = states[-1]
    position: dict[str, Any] = {
        "state": describe_state(stage, last),
        "legal": describe_legal(stage, last),
    }
    if trace:
        position["states"] = [describe_state(stage, state) for state in states]
    end: Literal["completed", "unfinished"] = "completed" if stage.is_won(last) else "unfinished"
    result = Result(end, sum(step.cost for step in steps), len(steps))
    return Replayed(result, position, _fingerprint(states, steps))


def _fingerprint(states: list[State], steps: list[Step]) -> str:
    """Equal for logs that differ only by detours, which come back to where they began."""
    places = [state._replace(run=0) for state in states]
    last_visits = {place: index for index, place in enumerate(places)}
    route, index = [], 0
    while (index := last_visits[places[index]]) < len(steps):
        route.append(str(steps[index]))
        index += 1
    return sha256("\n".join(route).encode()).hexdigest()


def _take(stage: Stage, state: State, step: Step) -> State:
    legal = legal_steps(stage, state, only=step)
    if step not in legal:
        raise why_not(stage, state, step)
    return legal[step]
