"""A finished run in a few lines."""

from stackproof.catalog import MODES
from stackproof.cli.printing import duration
from stackproof.engine import Playback, describe_stage
from stackproof.pictures.layout import Picture
from stackproof.runs import Run

LABELS = {"t_spins": "T-spins", "tetrises": "Tetrises", "time_ms": "Time"}


def title(run: Run) -> str:
    name = MODES[run.mode].name
    return f"{name} {run.stage}" if run.stage else name


def figures(values: dict[str, object]) -> Picture:
    """A label and a value on each line."""
    return [f"{label:<13}{_figure(value):>10}" for label, value in values.items()]


def _figure(value: object) -> str:
    return f"{value:,}" if isinstance(value, int) else str(value)


def summarise(run: Run, playback: Playback) -> Picture:
    result = playback.result.as_dict()
    end = result.pop("end")
    heading = f"{title(run)}: {end.replace('_', ' ')}"
    if MODES[run.mode].must_complete and end != "completed":
        heading += " (only a completed run is ranked)"
    if (time_ms := result.get("time_ms")) is not None:
        result["time_ms"] = duration(time_ms)
    if time_ms:
        result["pieces/s"] = f"{1000 * result['pieces'] / time_ms:.2f}"
    if run.stage:
        result["par"] = describe_stage(run.mode, run.stage)["par"]
    labelled = {LABELS.get(k, k.replace("_", " ").capitalize()): v for k, v in result.items()}
    return [heading, *figures(labelled)]
