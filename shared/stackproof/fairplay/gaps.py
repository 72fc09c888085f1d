# cython: cdivision=False
"""Sorts the gaps between a game's presses by which key followed which."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from reprlib import repr as shortened
from statistics import quantiles
from typing import Any, Final, Literal, NamedTuple, get_args

from stackproof.fairplay.presses import KEYS

Kind = Literal["thought", "change", "double_tap", "drop", "reversal", "other"]
Presses = Iterable[Sequence[Any]]

CHARTED: Final[tuple[Kind, ...]] = ("thought", "change", "double_tap", "drop")
FEWEST_CHARTED: Final = 5
# More keys than this before a hard drop are probably for several pieces, which gravity locked.
LONGEST_ROUTE: Final = 12
FRAME_MS: Final = 1000 / 60
FURTHEST_MS: Final = 1e15  # Stamps may count from 1970.
CLOCK_SAMPLE: Final = 10  # Of each kind.
_KIND_NAMES: Final = get_args(Kind)
_MOVES: Final = {"left", "right"}


def _kind(first: str, second: str) -> Kind:
    if first == "hard":
        return "thought"
    if "soft_on" in (first, second) or second == "hold":
        return "other"
    if second == "hard":
        return "drop"
    if first == second:
        return "double_tap"
    if {first, second} == _MOVES:
        return "reversal"
    return "change" if first == "hold" or _MOVES & {first, second} else "other"


_KINDS: Final = {
    first: {second: _kind(first, second) for second in KEYS.values()} for first in KEYS.values()
}


class Quartiles(NamedTuple):
    low: int
    median: int
    high: int


@dataclass
class Gaps:
    """In milliseconds. A piece is what lies between two hard drops.

    A `change` is between keys that different fingers press: a move and a turn, or hold and either.
    """

    pieces: int
    by_kind: dict[Kind, list[float]]
    # For each piece of several keys, the gaps from its first key to its hard drop.
    routes: list[list[float]]
    keys: list[list[str]]  # Of the same pieces.
    # How much longer a drop or a reversal took than each change of the same piece.
    margins: list[float]
    double_tap_margins: list[float]

    @cached_property
    def median(self) -> float:
        """Between the keys of one piece."""
        ordered = sorted(chain.from_iterable(self.routes))
        return ordered[len(ordered) // 2] if ordered else 0

    @cached_property
    def has_coarse_clock(self) -> bool:
        """Whether the stamps are rounded to 50 or 100 ms."""
        return _are_multiples(self.by_kind, 50)

    @cached_property
    def has_frame_clock(self) -> bool:
        return _are_multiples(self.by_kind, FRAME_MS) or _are_multiples(self.by_kind, 16)


def _are_multiples(by_kind: dict[Kind, list[float]], tick: float) -> bool:
    hits = cases = 0
    for own in by_kind.values():
        for gap in own[:CLOCK_SAMPLE]:
            if gap > 2:
                cases += 1
                hits += (gap + 2) % tick <= 4
    return hits >= 0.8 * cases


def gaps_of(presses: Presses) -> Gaps:
    """Raises `ValueError` on a malformed or misplaced press. Other actions are passed over."""
    by_kind: dict[Kind, list[float]] = {name: [] for name in _KIND_NAMES}
    routes: list[list[float]] = []
    keys: list[list[str]] = []
    margins: list[float] = []
    tap_margins: list[float] = []
    # The keys and gaps of the piece in play.
    pressed: list[str] = []
    route: list[float] = []
    changes: list[float] = []
    taps: list[float] = []
    slow: list[float] = []
    pieces, before, kinds = 0, 0.0, None
    for index, press in enumerate(presses):
        try:
            stamp, key = press
            is_sound = -FURTHEST_MS < stamp < FURTHEST_MS and isinstance(key, str)
        except (TypeError, ValueError, OverflowError):
            is_sound = False
        if not is_sound:
            raise ValueError(f"presses[{index}] must be [ms, action], not {shortened(press)}")
        if key not in _KINDS:
            continue
        pressed.append(key)
        if kinds is not None:
            gap, kind = stamp - before, kinds[key]
            if gap < 0:
                raise ValueError(
                    f"presses must be in order of time, but {stamp:.15g} follows {before:.15g}"
                )
            by_kind[kind].append(gap)
            if kind != "thought":
                route.append(gap)
                if kind == "change":
                    changes.append(gap)
                elif kind == "double_tap":
                    taps.append(gap)
                elif kind != "other":
                    slow.append(gap)
        before, kinds = stamp, _KINDS[key]
        if key == "hard":
            pieces += 1
            if 0 < len(route) < LONGEST_ROUTE:
                routes.append(route)
                keys.append(pressed)
                if changes:
                    _compare(margins, slow, changes)
                    _compare(tap_margins, taps, changes)
            pressed, route, changes, taps, slow = [], [], [], [], []
    return Gaps(pieces, by_kind, routes, keys, margins, tap_margins)


def _compare(margins: list[float], gaps: list[float], changes: list[float]) -> None:
    for gap in gaps:
        for change in changes:
            margins.append(gap - change)


def profile(games: Iterable[Gaps]) -> dict[Kind, Quartiles]:
    """The quartiles of each charted kind of gap that these games have enough of."""
    games = list(games)
    pooled = {kind: [gap for game in games for gap in game.by_kind[kind]] for kind in CHARTED}
    return {
        kind: Quartiles(*map(round, quantiles(gaps, n=4, method="inclusive")))
        for kind, gaps in pooled.items()
        if len(gaps) >= FEWEST_CHARTED
    }
