"""Jstris's Sprint. Its log already has every step of gravity and auto-repeat, so no clock runs."""

from collections.abc import Iterable
from typing import Final

from stackproof.catalog.imported import ImportedRules
from stackproof.engine.falling.results import Result
from stackproof.engine.imported.field import Field
from stackproof.engine.imported.queues import jstris_sprint_queue
from stackproof.engine.interface import Fault, Playback
from stackproof.runs import Run

# Rows in one step of gravity while soft drop is on, by Jstris's setting.
SOFT_DROP_ROWS: Final = (1, 1, 2, 3, 21)
# Jstris reads its clock for `gameEnd` a few milliseconds after the last lock.
CLOCK_TOLERANCE_MS: Final = 50


def replay(run: Run, trace: bool) -> Playback:
    rules = run.rule_set
    assert isinstance(rules, ImportedRules)
    assert run.seed is not None
    assert run.source is not None
    field = Field(rules.moves, jstris_sprint_queue(run.seed), trace)
    play(field, run.inputs, SOFT_DROP_ROWS[run.source["soft_drop"]])
    stated_ms = run.source["stated"].get("time_ms", field.clock)
    return field.playback(run, field.unfinished() or _clock_mismatch(stated_ms, field.clock))


def result_of(run: Run) -> Result:
    result = replay(run, False).result
    assert isinstance(result, Result)
    return result


def play(field: Field, inputs: Iterable[tuple[int, str]], soft_drop_rows: int) -> None:
    soft_drop = False
    for field.clock, action in inputs:
        match action.split("_"):
            case ["fall"]:
                for _ in range(soft_drop_rows if soft_drop else 1):
                    field.descend()
            case ["das", side]:
                while field.shift(side, repeated=True):
                    pass
            case ["auto", side]:
                field.shift(side, repeated=True)
            case ["soft", "toggle"]:
                soft_drop = not soft_drop
                field.keys += soft_drop
            case _:
                _press(field, action)
        if field.end:
            return


def _press(field: Field, key: str) -> None:
    field.keys += 1
    if key in ("left", "right"):
        field.shift(key)
    elif key == "hard":
        field.lock(dropped=True)
    elif key == "hold":
        field.hold()
    else:
        field.turn(key)


def _clock_mismatch(stated_ms: float, time_ms: int) -> Fault | None:
    if abs(stated_ms - time_ms) <= CLOCK_TOLERANCE_MS:
        return None
    detail = (
        f"the file states a time of {stated_ms:,.0f} ms (gameStart to gameEnd), "
        f"but its keys give {time_ms:,} ms"
    )
    return Fault("claim_mismatch", detail)
