"""Compares a game's measures with people's, and words what is far outside them."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import sqrt
from typing import Final

from stackproof.fairplay import measures
from stackproof.fairplay.dependence import depends_on_keys
from stackproof.fairplay.gaps import Gaps, Presses, gaps_of
from stackproof.fairplay.measures import Share
from stackproof.fairplay.people import People, shipped

FEWEST_PIECES: Final = 30
FEWEST_PIECES_IF_STRONG: Final = 60
# No hand comes near this share, even on a clock that ticks every 100 ms.
MECHANICAL: Final = 0.85
# Strong evidence is this share of gaps equal to the millisecond, which those on one stamp are too.
EXACT: Final = 0.97
# A limit lies this far along the way from a script's value to the lowest player's.
TOWARDS_PEOPLE: Final = 0.4
# Slower than this, a player is deciding between keys, and we have no figures for such players.
SLOWEST_GAP_MS: Final = 350
CHANCE: Final = 0.5

Finding = tuple[str, Share]  # The name of a measure, and its value.

WORDING: Final = {
    "one_stamp": "All of a piece's keys came in the same millisecond for {value} of the pieces.",
    "fixed_gap": "A piece's keys were evenly spaced: {value} of the gaps matched the one before.",
    "moves_on_one_stamp": (
        "A piece's moves and turns all came in the same millisecond for {value} of the pieces."
    ),
    "key_order": (
        "Its timing did not depend on which keys were pressed. A drop or a second move took "
        "longer than a switch between moving and turning in {value} of cases; chance gives 50%."
    ),
    "double_taps": (
        "Tapping one key twice was timed like pressing two different keys: the two kinds of gap "
        "differ by {value}."
    ),
}


@dataclass(frozen=True)
class Flag:
    """`value` and the two ends of `people` are shares from 0 to 1. `text` says all three."""

    measure: str
    value: float
    people: tuple[float, float]
    strong: bool
    """No hand could do it, whatever the device, and the game is long."""
    text: str

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Report:
    flags: list[Flag]
    pieces: int
    """Only those that were hard-dropped."""

    @property
    def too_short(self) -> bool:
        return self.pieces < FEWEST_PIECES

    @property
    def strong(self) -> bool:
        return any(flag.strong for flag in self.flags)


def examine(presses: Presses, people: People | None = None) -> Report:
    """Examine a game's key presses, given as `[ms, action]` in order and without auto-repeat.

    Only the clearest finding becomes a flag. The others follow from it, and are no more evidence.
    Raises `ValueError` if a press is malformed or out of order.
    """
    if not isinstance(presses, Iterable):
        raise ValueError(f"presses must be a list of [ms, action], not {presses!r}")
    gaps = gaps_of(presses)
    if gaps.pieces < FEWEST_PIECES:
        return Report([], gaps.pieces)
    people = people or shipped()
    found = _mechanical(gaps) or _unstructured(gaps, people)
    return Report([_flag(*found, gaps, people)] if found else [], gaps.pieces)


def _mechanical(gaps: Gaps) -> Finding | None:
    for name in ("one_stamp", "fixed_gap", "moves_on_one_stamp"):
        share = measures.MEASURES[name](gaps)
        if share and share.value >= MECHANICAL:
            return name, share
    return None


def _unstructured(gaps: Gaps, people: People) -> Finding | None:
    """The game lacks people's usual habits, and shows none of its own."""
    if gaps.median > SLOWEST_GAP_MS or _has_distinct_double_taps(gaps):
        return None
    found = _missing_habit(gaps, people)
    return None if found is None or depends_on_keys(gaps) else found


def _missing_habit(gaps: Gaps, people: People) -> Finding | None:
    order = measures.key_order(gaps)
    if order and order.value < _order_limit(order.cases, people.ranges["key_order"].lowest_player):
        return "key_order", order
    taps = measures.double_taps(gaps)
    if taps and taps.value < TOWARDS_PEOPLE * people.ranges["double_taps"].lowest_player:
        return "double_taps", taps
    return None


def _order_limit(cases: int, lowest_player: float) -> float:
    """It is lower on few cases, where people vary more, and on many, where scripts vary less."""
    noise = 0.6 / sqrt(cases)  # A standard deviation. Cases that share a gap are not independent.
    usual = CHANCE + TOWARDS_PEOPLE * (lowest_player - CHANCE)
    return min(usual, lowest_player - 2.5 * noise, CHANCE + 3 * noise)


def _has_distinct_double_taps(gaps: Gaps) -> bool:
    """Either way round: with one finger, a double tap is quicker than a change of key."""
    order = measures.double_tap_order(gaps)
    return order is not None and abs(order.value - CHANCE) > max(0.25, 1.8 / sqrt(order.cases))


def _is_exact(gaps: Gaps) -> bool:
    exact = measures.exact_gap(gaps)
    return gaps.pieces >= FEWEST_PIECES_IF_STRONG and exact is not None and exact.value >= EXACT


def _flag(measure: str, share: Share, gaps: Gaps, people: People) -> Flag:
    low, high, _ = people.ranges[measure]
    finding = WORDING[measure].format(value=f"{share.value:.0%}")
    usual = f"range from {low:.0%} to {high:.0%}" if low < high else f"all show {low:.0%}"
    return Flag(
        measure,
        round(share.value, 3),
        (low, high),
        strong=measure in ("one_stamp", "fixed_gap") and _is_exact(gaps),
        text=f"{finding} People's games {usual}.",
    )
