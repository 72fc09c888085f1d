# cython: cdivision=False
"""What is measured of a game. Each measure is a share from 0 to 1, or None on too few cases."""

from bisect import bisect
from collections.abc import Callable
from math import ceil
from typing import Final, NamedTuple

from stackproof.fairplay.gaps import FRAME_MS, Gaps


class Share(NamedTuple):
    value: float
    cases: int


def one_stamp(gaps: Gaps) -> Share | None:
    """Pieces whose keys, the hard drop included, share one stamp."""
    return _share([any(route) for route in gaps.routes].count(False), len(gaps.routes), fewest=20)


def moves_on_one_stamp(gaps: Gaps) -> Share | None:
    """Pieces whose keys before the hard drop, being two or more, share one stamp."""
    if gaps.has_coarse_clock:
        return None
    spread = [any(route[:-1]) for route in gaps.routes if len(route) > 1]
    return _share(spread.count(False), len(spread), fewest=20)


def fixed_gap(gaps: Gaps) -> Share | None:
    """Gaps that equal the last in their piece, to within a frame or a quarter of a gap."""
    tolerance = ceil(FRAME_MS if gaps.has_frame_clock else min(FRAME_MS, gaps.median / 4))
    return _even_gaps(gaps, tolerance)


def exact_gap(gaps: Gaps) -> Share | None:
    """As `fixed_gap`, but to the millisecond."""
    return _even_gaps(gaps, 1)


def _even_gaps(gaps: Gaps, tolerance: float) -> Share | None:
    even = cases = 0
    for route in gaps.routes:
        for index in range(1, len(route)):
            cases += 1
            even += -tolerance <= float(route[index] - route[index - 1]) <= tolerance
    return _share(even, cases, fewest=30)


def key_order(gaps: Gaps) -> Share | None:
    """Comparisons in which a drop, double tap or reversal took longer than a change of key.

    Only gaps of one piece are compared, so neither pace nor a pause between pieces affects it.
    Double taps are left out if they are mostly the quicker, as they are with one finger.
    """
    longer, cases = _longer(gaps.margins)
    longer_taps, taps = _longer(gaps.double_tap_margins)
    if 3 * longer_taps > taps:
        longer, cases = longer + longer_taps, cases + taps
    return _share(longer, cases, fewest=30)


def double_tap_order(gaps: Gaps) -> Share | None:
    """As `key_order`, for double taps alone."""
    return _share(*_longer(gaps.double_tap_margins), fewest=15)


def double_taps(gaps: Gaps) -> Share | None:
    """How far double taps and changes of key differ, either way (Kolmogorov-Smirnov distance)."""
    taps, changes = gaps.by_kind["double_tap"], gaps.by_kind["change"]
    cases = min(len(taps), len(changes))
    if cases < 40 or gaps.has_coarse_clock:
        return None
    taps, changes = sorted(taps), sorted(changes)
    distance = max(
        abs(bisect(taps, gap) / len(taps) - bisect(changes, gap) / len(changes))
        for gap in {*taps, *changes}
    )
    return Share(distance, cases)


MEASURES: Final[dict[str, Callable[[Gaps], Share | None]]] = {
    measure.__name__: measure
    for measure in (one_stamp, fixed_gap, moves_on_one_stamp, key_order, double_taps)
}


def _longer(margins: list[float]) -> tuple[int, int]:
    """How many, and of how many. Equal gaps are left out, since a coarse clock makes many."""
    longer = cases = 0
    for margin in margins:
        longer += margin > 1
        cases += margin > 1 or margin < -1
    return longer, cases


def _share(found: int, cases: int, fewest: int) -> Share | None:
    return Share(found / cases, cases) if cases >= fewest else None
