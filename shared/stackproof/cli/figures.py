"""The number that sums a result up, in words."""

from collections.abc import Mapping
from typing import Any

from stackproof.catalog import MODES
from stackproof.cli.printing import duration


def figure(mode: str, result: Mapping[str, Any]) -> str:
    """The number that a mode ranks by, with its unit."""
    # A newer server may have a mode that this version lacks.
    measure = MODES[mode].ranked_by if mode in MODES else "score"
    if measure == "time":
        return duration(result["time_ms"])
    number = result.get(measure, 0)
    unit = "points" if measure == "score" else measure
    return f"{number:,} {unit.removesuffix('s') if number == 1 else unit}"


def progress(mode: str, result: Mapping[str, Any]) -> str:
    """How far an unfinished run got, as in `23 lines` or `max tile 256`."""
    name = MODES[mode].rule_set().progress_field if mode in MODES else "lines"
    number = result.get(name, 0)
    if not name.endswith("s"):
        return f"{name.replace('_', ' ')} {number:,}"
    return f"{number:,} {name.removesuffix('s') if number == 1 else name}"
