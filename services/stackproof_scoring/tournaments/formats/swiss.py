"""Swiss pairing, as a maximum-weight matching.

In order of importance, a round avoids rematches, then a second bye, then gaps in points (the bye
counting as an opponent below everyone). Within a group on equal points the top half meets the
bottom half, and the bye goes to the top seed.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations, groupby
from typing import NamedTuple

import rustworkx


@dataclass(frozen=True, slots=True)
class Contender:
    seed: int
    points: int = 0
    byes: int = 0
    meetings: Mapping[int, int] = field(default_factory=dict)  # Matches against each other seed.


class Pairing(NamedTuple):
    pairs: list[tuple[int, int]]  # Seeds, from the top of the table down.
    bye: int | None


def default_rounds(entrants: int) -> int:
    """Enough to leave at most one player unbeaten."""
    return (entrants - 1).bit_length()


def pair_round(contenders: Sequence[Contender]) -> Pairing:
    table = sorted(contenders, key=lambda contender: (-contender.points, contender.seed))
    costs = _costs(table)
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph(multigraph=True)
    graph.add_nodes_from(range(len(table) + len(table) % 2))
    ceiling = max((cost for _, _, cost in costs), default=0) + 1
    graph.add_edges_from([(high, low, ceiling - cost) for high, low, cost in costs])
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)

    pairs, bye = [], None
    for high, low in sorted(sorted(edge) for edge in matching):
        if low == len(table):
            bye = table[high].seed
        else:
            pairs.append((table[high].seed, table[low].seed))
    return Pairing(pairs, bye)


def _costs(table: Sequence[Contender]) -> list[tuple[int, int, int]]:
    """The cost of each possible pair of rows. The row past the last one is the bye."""
    size = len(table)
    points = [contender.points for contender in table]
    floor = min(points, default=0) - 1
    # Each unit outweighs anything that the lesser ones can add up to in a round.
    gap = size**3 + 1
    second_bye = gap * size * (max(points, default=0) - floor) ** 2 + gap
    rematch = second_bye * (max((contender.byes for contender in table), default=0) + 1)

    half_group: list[int] = []
    for _, group in groupby(points):
        members = len(list(group))
        half_group += [members // 2] * members

    costs = []
    for high, low in combinations(range(size), 2):
        if lead := points[high] - points[low]:
            cost = gap * lead**2 + low - high
        else:
            cost = (low - high - half_group[high]) ** 2
        costs.append((high, low, cost + rematch * table[high].meetings.get(table[low].seed, 0)))
    if size % 2:
        costs += [
            (row, size, second_bye * one.byes + gap * (one.points - floor) ** 2 + row * size)
            for row, one in enumerate(table)
        ]
    return costs
