"""Adds a part to a broadcast. What a broadcast has said, it never takes back."""

from dataclasses import replace
from typing import Final

from stackproof_game_logic.broadcasts import playing
from stackproof_game_logic.broadcasts.broadcast import INPUT, Broadcast, Input, pack
from stackproof_service.problems import TOO_LARGE, Problem, Refusal

MOST_INPUTS: Final = 100_000
MOST_IN_A_PART: Final = 5_000

GAP = Refusal(409, "gap", "The broadcast lacks the inputs before this part")
CONTRADICTION = Refusal(409, "contradiction", "The part differs from what was broadcast")


def add(broadcast: Broadcast, start: int, inputs: list[Input], clock: int) -> Broadcast:
    """The broadcast with these inputs from index `start`, and with no other before `clock`."""
    if start > broadcast.count:
        raise _expecting(broadcast, GAP, f"from: {start} leaves a gap")
    known = broadcast.inputs(start, start + len(inputs))
    for index, (old, given) in enumerate(zip(known, inputs, strict=False), start):
        if old != given:
            cause = f'input {index} was broadcast as [{old[0]}, "{old[1]}"]'
            raise _expecting(broadcast, CONTRADICTION, cause)
    if start + len(inputs) < broadcast.count:
        return broadcast  # Its sender does not know the later inputs, so its clock means nothing.

    new = inputs[len(known) :]
    if new and new[0][0] < broadcast.clock:
        cause = f"input {broadcast.count} is stamped {new[0][0]}, before {broadcast.clock} ms"
        raise _expecting(broadcast, CONTRADICTION, f"{cause}, which the broadcast has reached")
    log = broadcast.log + pack(new)
    if len(log) > MOST_INPUTS * INPUT.size:
        raise TOO_LARGE(f"a broadcast holds {MOST_INPUTS:,} inputs; the run may still have more")
    if broadcast.has_ended:
        return replace(broadcast, log=log)
    return playing.played_through(replace(broadcast, log=log, clock=max(clock, broadcast.clock)))


def _expecting(broadcast: Broadcast, refusal: Refusal, cause: str) -> Problem:
    problem = refusal(f"{cause}; the next index expected is {broadcast.count}")
    problem.members = {"expected": broadcast.count}
    return problem
