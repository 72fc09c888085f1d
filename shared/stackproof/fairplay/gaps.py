"""Sorts the gaps between a game's presses by which key followed which."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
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

    pieces: int = 0
    by_kind: dict[Kind, list[float]] = field(default_factory=dict)
    # For each piece of several keys, the gaps from its first key to its hard drop.
    routes: list[list[float]] = field(default_factory=list)
    # How much longer a drop or a reversal took than each change of the same piece.
    margins: list[float] = field(default_factory=list)
    double_tap_margins: list[float] = field(default_factory=list)

    @cached_property
    def median(self) -> float:
        """Between the keys of one piece."""
        ordered = sorted(chain.from_iterable(self.routes))
        return ordered[len(ordered) // 2] if ordered else 0

    @cached_property
    def has_coarse_clock(self) -> bool:
        """Whether the stamps are rounded to 50 or 100 ms."""
        return self._are_multiples_of(50)

    @cached_property
    def has_frame_clock(self) -> bool:
        return self._are_multiples_of(FRAME_MS) or self._are_multiples_of(16)

    def _are_multiples_of(self, tick: float) -> bool:
        sample = [gap for kind in self.by_kind.values() for gap in kind[:CLOCK_SAMPLE] if gap > 2]
        return sum([(gap + 2) % tick <= 4 for gap in sample]) >= 0.8 * len(sample)


def gaps_of(presses: Presses) -> Gaps:
    """Raises `ValueError` if the presses are out of order. Other actions are passed over."""
    gaps = Gaps(by_kind={kind: [] for kind in _KIND_NAMES})
    by_kind = gaps.by_kind
    route: list[float] = []
    changes: list[float] = []
    slow: list[tuple[Kind, float]] = []
    before, kinds = 0, None
    for stamp, key in presses:
        if key not in _KINDS:
            continue
        if kinds:
            gap, kind = stamp - before, kinds[key]
            if gap < 0:
                raise ValueError(f"presses must be in order of time, but {stamp} follows {before}")
            by_kind[kind].append(gap)
            if kind != "thought":
                route.append(gap)
                if kind == "change":
                    changes.append(gap)
                elif kind != "other":
                    slow.append((kind, gap))
        before, kinds = stamp, _KINDS[key]
        if key == "hard":
            gaps.pieces += 1
            if 0 < len(route) < LONGEST_ROUTE:
                gaps.routes.append(route)
                _compare(gaps, slow, changes)
            route, changes, slow = [], [], []
    return gaps


def _compare(gaps: Gaps, slow: list[tuple[Kind, float]], changes: list[float]) -> None:
    for change in changes:
        for kind, gap in slow:
            (gaps.double_tap_margins if kind == "double_tap" else gaps.margins).append(gap - change)


def profile(games: Iterable[Gaps]) -> dict[Kind, Quartiles]:
    """The quartiles of each charted kind of gap that these games have enough of."""
    games = list(games)
    pooled = {kind: [gap for game in games for gap in game.by_kind[kind]] for kind in CHARTED}
    return {
        kind: Quartiles(*map(round, quantiles(gaps, n=4, method="inclusive")))
        for kind, gaps in pooled.items()
        if len(gaps) >= FEWEST_CHARTED
    }
