"""Whether a person could have played a run.

Only locks count here. `stackproof.fairplay` judges the gaps between keys.
"""

import math
from collections.abc import Sequence
from itertools import pairwise

from stackproof_service.settings import Settings

SAMPLE = 20


def implausibility(
    lock_times: Sequence[int], dropped: Sequence[bool], time_ms: int, limits: Settings
) -> str | None:
    """Why the run looks like a machine's, or None if it does not."""
    if len(lock_times) < SAMPLE:
        return None

    average = _per_second(len(lock_times), time_ms)
    if average > limits.max_average_pps:
        return f"it averages {average:.2f} pieces a second; the limit is {limits.max_average_pps:g}"

    marks = [0, *lock_times]
    spans = [end - start for start, end in zip(marks, marks[SAMPLE:], strict=False)]
    burst = _per_second(SAMPLE, min(spans))
    if burst > limits.max_burst_pps:
        first = spans.index(min(spans)) + 1
        return (
            f"pieces {first} to {first + SAMPLE - 1} went at {burst:.2f} a second; "
            f"the limit is {limits.max_burst_pps:g}"
        )

    # Pieces left to gravity lock like clockwork for anyone.
    gaps = [b - a for (a, b), hard in zip(pairwise(lock_times), dropped[1:], strict=True) if hard]
    if len(gaps) >= SAMPLE - 1 and (variation := _variation(gaps)) < limits.min_gap_variation:
        return (
            f"its gaps between locks are machine-regular: they vary by {variation:.3f} of their "
            f"mean, and the limit is {limits.min_gap_variation:g}"
        )
    return None


def short_run_implausibility(lock_times: Sequence[int], lines: int, limits: Settings) -> str | None:
    """The same for a run of under `SAMPLE` pieces, which can win a tournament game.

    Anyone can hammer the drop key, so speed says something only if the pieces cleared a line.
    """
    if not lines:
        return None
    speed = _per_second(len(lock_times), lock_times[-1])
    if speed <= limits.max_burst_pps:
        return None
    return (
        f"its {len(lock_times)} pieces went at {speed:.2f} a second; "
        f"the limit is {limits.max_burst_pps:g}"
    )


def _per_second(pieces: int, ms: int) -> float:
    return pieces * 1000 / max(ms, 1)


def _variation(gaps: list[int]) -> float:
    """The standard deviation over the mean, in integers as far as the root."""
    total = sum(gaps)
    return math.sqrt(len(gaps) * sum(gap * gap for gap in gaps) - total * total) / max(total, 1)
