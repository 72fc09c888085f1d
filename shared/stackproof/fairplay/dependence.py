# cython: cdivision=False
"""Tests whether a game's gaps depend on the keys in any way, which needs no figures of people.

The measures expect the habits of the few players who were recorded. This test clears a player
whose habits differ, such as one who drops quickly or turns slowly.
"""

from collections.abc import Iterable
from math import sqrt
from typing import Final

from stackproof.fairplay.gaps import Gaps

# In standard deviations. About one in a hundred scripts gets this far by chance.
BEYOND_CHANCE: Final = 2.5

_MOVES: Final = ("left", "right")
_TURNS: Final = ("cw", "ccw", "flip")
# Mirror images count as one pair. Hold and soft drop are left out, as a script may wait on them.
_KINDS_OF_PAIR: Final = (
    [(key, key) for key in _MOVES],
    [(key, key) for key in _TURNS],
    [(first, second) for first in _MOVES for second in _MOVES if first != second],
    [(first, second) for first in _TURNS for second in _TURNS if first != second],
    [(move, turn) for move in _MOVES for turn in _TURNS],
    [(turn, move) for move in _MOVES for turn in _TURNS],
    [(move, "hard") for move in _MOVES],
    [(turn, "hard") for turn in _TURNS],
)
_NUMBERS: Final = {pair: number for number, own in enumerate(_KINDS_OF_PAIR) for pair in own}


def depends_on_keys(gaps: Gaps) -> bool:
    """Whether some pairs of keys have longer or steadier gaps than others.

    These are Kruskal-Wallis tests of the gaps' ranks, and of their distance from the middle rank.
    """
    length, spread = _Tally(), _Tally()
    for pairs, own in _by_size_of_piece(gaps):
        ranks = _centred_ranks(own)
        length.add(pairs, ranks)
        spread.add(pairs, [abs(rank) for rank in ranks])
    terms = length.terms() + spread.terms()
    return bool(terms) and _deviations(sum(terms), len(terms)) > BEYOND_CHANCE


def _by_size_of_piece(gaps: Gaps) -> Iterable[tuple[list[int], list[float]]]:
    """Pairs and their gaps. A script that divides a piece's time is quicker on more keys."""
    groups: dict[int, tuple[list[int], list[float]]] = {}
    for keys, route in zip(gaps.keys, gaps.routes, strict=True):
        pairs, own = groups.setdefault(len(route), ([], []))
        for index in range(len(route)):
            if (number := _NUMBERS.get((keys[index], keys[index + 1]))) is not None:
                pairs.append(number)
                own.append(route[index])
    return [group for group in groups.values() if len(group[0]) > 1]


def _centred_ranks(values: list[float]) -> list[float]:
    """From -1 to 1. Equal values share a rank."""
    ordered, count = sorted(values), len(values)
    up_to = dict(zip(ordered, range(count), strict=True))
    down_to = dict(zip(reversed(ordered), range(count), strict=True))
    return [(up_to[value] - down_to[value]) / count for value in values]


class _Tally:
    """For each kind of pair, its scores' excess over their groups' means, and its variance."""

    def __init__(self) -> None:
        self.excess = [0.0] * len(_KINDS_OF_PAIR)
        self.variance = [0.0] * len(_KINDS_OF_PAIR)

    def add(self, pairs: list[int], scores: list[float]) -> None:
        count = len(scores)
        mean, squares = sum(scores) / count, 0.0
        for index in range(count):
            excess = scores[index] - mean
            self.excess[pairs[index]] += excess
            squares += excess * excess
        for pair in set(pairs):
            own = pairs.count(pair)
            self.variance[pair] += squares * own * (count - own) / (count * (count - 1))

    def terms(self) -> list[float]:
        """Those of a chi-squared statistic."""
        both = zip(self.excess, self.variance, strict=True)
        return [excess * excess / variance for excess, variance in both if variance > 1e-9]


def _deviations(chi_squared: float, degrees: int) -> float:
    """Wilson and Hilferty's normal approximation."""
    variance = 2 / (9 * degrees)
    return float((chi_squared / degrees) ** (1 / 3) - 1 + variance) / sqrt(variance)
