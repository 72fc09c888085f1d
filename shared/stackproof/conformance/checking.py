"""Checking an outside engine against the vectors."""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

from stackproof.conformance.differences import explain
from stackproof.conformance.engine_process import EngineFailure, EngineProcess
from stackproof.conformance.vectors import Vector

MOST_FAILURES_IN_A_ROW: Final = 3


class Finding(NamedTuple):
    """`faults` is the lines of an explanation, and empty for a pass."""

    vector: Vector
    faults: list[str]
    lacks_locks: bool = False


def try_engine(
    command: Sequence[str], vectors: Sequence[Vector], timeout: float
) -> Iterator[Finding]:
    """A finding for each vector, unless the engine fails to answer too many times in a row."""
    waiting = deque(vectors)
    failures = 0
    while waiting and failures < MOST_FAILURES_IN_A_ROW:
        process = EngineProcess(command, [vector.run for vector in waiting], timeout)
        try:
            while waiting:
                vector = waiting.popleft()
                answer = process.next_answer()
                failures = 0
                lacks_locks = vector.has_trace and answer.get("locks") is None
                yield Finding(vector, explain(vector, answer), lacks_locks)
        except EngineFailure as failure:
            failures += 1
            yield Finding(vector, [f"The engine {failure}"])
        finally:
            process.stop()
