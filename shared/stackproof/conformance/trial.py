"""Putting an engine through the vectors."""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

from stackproof.conformance.differences import explain
from stackproof.conformance.subject import Breakdown, Subject
from stackproof.conformance.vectors import Vector

MOST_BREAKDOWNS_IN_A_ROW: Final = 3


class Finding(NamedTuple):
    """`faults` is the lines of an explanation, and empty for a pass."""

    vector: Vector
    faults: list[str]
    had_locks: bool = False


def try_engine(
    command: Sequence[str], vectors: Sequence[Vector], timeout: float
) -> Iterator[Finding]:
    """A finding for each vector, unless the engine keeps breaking down and is given up on."""
    waiting = deque(vectors)
    breakdowns = 0
    while waiting and breakdowns < MOST_BREAKDOWNS_IN_A_ROW:
        subject = Subject(command, [vector.run for vector in waiting], timeout)
        try:
            while waiting:
                vector = waiting.popleft()
                answer = subject.next_answer()
                breakdowns = 0
                yield Finding(vector, explain(vector, answer), answer.get("locks") is not None)
        except Breakdown as breakdown:
            breakdowns += 1
            yield Finding(vector, [f"The engine {breakdown}"])
        finally:
            subject.stop()
