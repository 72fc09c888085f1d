"""Compares a game's measures with people's, and words what is far outside them."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice
from math import sqrt
from statistics import median_low
from typing import Final

from stackproof.fairplay import measures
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
SLOWEST_REPEAT_MS: Final = 50
CHANCE: Final = 0.5

WORDING: Final = {
    "one_stamp": "All of a piece's keys came in the same millisecond for {value} of the pieces.",
    "fixed_gap": "A piece's keys were evenly spaced: {value} of the gaps matched the one before.",
    "moves_on_one_stamp": (
        "A piece's moves and turns all came in the same millisecond for {value} of the pieces."
    ),
    "key_order": (
        "A drop or a repeated move took longer than a switch between moving and turning in "
        "{value} of cases, where chance gives 50%."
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
    """
    gaps = gaps_of(presses)
    if gaps.pieces < FEWEST_PIECES:
        return Report([], gaps.pieces)
    people = people or shipped()
    found = islice(chain(_mechanical(gaps), _unstructured(gaps, people)), 1)
    return Report([_flag(name, share, gaps, people) for name, share in found], gaps.pieces)


def _mechanical(gaps: Gaps) -> Iterator[tuple[str, Share]]:
    for name in ("one_stamp", "fixed_gap", "moves_on_one_stamp"):
        share = measures.MEASURES[name](gaps)
        if share and share.value >= MECHANICAL:
            yield name, share


def _unstructured(gaps: Gaps, people: People) -> Iterator[tuple[str, Share]]:
    """Signs that the gaps do not depend on the keys."""
    if gaps.median > SLOWEST_GAP_MS or _has_distinct_double_taps(gaps) or _has_repeats(gaps):
        return
    order = measures.key_order(gaps)
    if order and order.value < _order_limit(order.cases, people.ranges["key_order"].lowest_player):
        yield "key_order", order
    taps = measures.double_taps(gaps)
    if taps and taps.value < TOWARDS_PEOPLE * people.ranges["double_taps"].lowest_player:
        yield "double_taps", taps


def _order_limit(cases: int, lowest_player: float) -> float:
    """It is lower on few cases, where people vary more, and on many, where scripts vary less."""
    noise = 0.6 / sqrt(cases)  # A standard deviation. Cases that share a gap are not independent.
    usual = CHANCE + TOWARDS_PEOPLE * (lowest_player - CHANCE)
    return min(usual, lowest_player - 2.5 * noise, CHANCE + 3 * noise)


def _has_distinct_double_taps(gaps: Gaps) -> bool:
    """Either way round: with one finger, a double tap is quicker than a change of key."""
    order = measures.double_tap_order(gaps)
    return order is not None and abs(order.value - CHANCE) > max(0.25, 1.8 / sqrt(order.cases))


def _has_repeats(gaps: Gaps) -> bool:
    """Whether its client logged auto-repeat as presses: double taps alone favour one short gap."""
    taps, changes = gaps.by_kind["double_tap"], gaps.by_kind["change"]
    quick = [gap for gap in taps if gap <= SLOWEST_REPEAT_MS]
    if len(quick) < 15 or not changes:
        return False
    usual = median_low(quick)
    of_taps, of_changes = (
        sum([abs(gap - usual) <= 1 for gap in own]) / len(own) for own in (taps, changes)
    )
    return of_taps - of_changes > 0.25


def _is_exact(gaps: Gaps) -> bool:
    exact = measures.exact_gap(gaps)
    return gaps.pieces >= FEWEST_PIECES_IF_STRONG and exact is not None and exact.value >= EXACT


def _flag(measure: str, share: Share, gaps: Gaps, people: People) -> Flag:
    low, high, _ = people.ranges[measure]
    finding = WORDING[measure].format(value=f"{share.value:.0%}")
    return Flag(
        measure,
        round(share.value, 3),
        (low, high),
        strong=measure in ("one_stamp", "fixed_gap") and _is_exact(gaps),
        text=f"{finding} People's games range from {low:.0%} to {high:.0%}.",
    )
