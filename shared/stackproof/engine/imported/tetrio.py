"""TETR.IO's 40 LINES: plays a file's keys, and compares what the file states with the outcome."""

from typing import Any, Final

from stackproof.catalog.imported import TETRIO_OPTIONS, ImportedRules
from stackproof.engine.falling.results import Result
from stackproof.engine.imported.field import Field
from stackproof.engine.imported.queues import tetrio_queue
from stackproof.engine.imported.tetrio_game import Handling, TetrioGame
from stackproof.engine.interface import Fault, Playback
from stackproof.runs import Run
from stackproof.runs.errors import quote

# As far as TETR.IO's sliders go.
HANDLING_RANGES: Final = {"das": (1, 20), "arr": (0, 5), "dcd": (0, 20), "sdf": (5, 41)}
# The file has the time as a fraction, and a result has it to the nearest millisecond.
TIME_TOLERANCE_MS: Final = 1


def replay(run: Run, trace: bool) -> Playback:
    rules, source = run.rule_set, run.source
    assert isinstance(rules, ImportedRules)
    assert run.seed is not None
    assert source is not None
    field = Field(rules.moves, tetrio_queue(int(run.seed), source["no_szo"]), trace)
    game = TetrioGame(field, _within_range(source["handling"]), source["engine"])
    game.play(run.inputs, source["frames"], source["subframes"])
    fault = _changed_options(source) or field.unfinished() or _mismatch(run, source["stated"], game)
    return field.playback(run, fault)


def result_of(run: Run) -> Result:
    result = replay(run, False).result
    assert isinstance(result, Result)
    return result


def _within_range(handling: dict[str, Any]) -> Handling:
    limited: dict[str, Any] = {
        name: min(max(handling[name], least), most)
        for name, (least, most) in HANDLING_RANGES.items()
    }
    return Handling(**handling | limited)


def _changed_options(source: dict[str, Any]) -> Fault | None:
    changes = [
        f"{option.meaning} ({name}) is {shown}, and 40 LINES has {quote(option.standard[0])}"
        for name, option in TETRIO_OPTIONS.items()
        if (shown := source["changed"].get(name))
    ]
    changes += [
        f"handling.{name} is {quote(value)}, and TETR.IO allows {least} to {most}"
        for name, (least, most) in HANDLING_RANGES.items()
        if not least <= (value := source["handling"][name]) <= most
    ]
    return Fault("changed_options", "; ".join(changes)) if changes else None


def _mismatch(run: Run, stated: dict[str, Any], game: TetrioGame) -> Fault | None:
    field = game.field
    well = field.well
    # Whether TETR.IO counts a press that comes after the last lock is not known, so both pass.
    all_presses = sum(not action.endswith("_up") for _, action in run.inputs)
    figures = (
        ("lines", "{:,} lines", well.lines, well.lines),
        ("pieces", "{:,} pieces", well.pieces, well.pieces),
        ("holds", "{:,} holds", game.holds, game.holds),
        ("keys", "{:,} key presses", field.keys, all_presses),
    )
    differences = [
        f"the file states {wording.format(stated[name])}, but its keys give {least:,}"
        for name, wording, least, most in figures
        if not least <= stated.get(name, least) <= most
    ]
    if abs(stated.get("time_ms", field.clock) - field.clock) >= TIME_TOLERANCE_MS:
        times = f"{stated['time_ms']:,.0f} ms, but its keys give {field.clock:,} ms"
        differences.append(f"the file states a time of {times}")
    if stated.get("board") not in (None, list(well.rows[: well.height])):
        differences.append("the file's final board is not the one that its keys give")
    return Fault("claim_mismatch", "; ".join(differences)) if differences else None
