"""Swiss pairing, as a maximum-weight matching.

In order of importance, a round avoids rematches, then a second bye, then gaps in points (the bye
counting as an opponent below everyone). Within a group on equal points the top half meets the
bottom half, and the bye goes to the top seed.

A round that is best by itself can force a rematch later: with 5 players, 3 times in 10 by the
fourth round. That takes more rounds than half the field, so small fields look ahead.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations, groupby
from typing import Final, NamedTuple

import rustworkx

# Looking ahead lists every way to pair a round: 945 for this many players, and 11 times that next.
MOST_TO_LOOK_AHEAD: Final = 10
# Once players have dropped out, showing that no longer future exists can take minutes.
ROUNDS_AHEAD: Final = 3

Edge = tuple[int, int]  # Two rows of the table, the higher first. The row past the last is the bye.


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


def pair_round(contenders: Sequence[Contender], rounds_after: int = 0) -> Pairing:
    table = sorted(contenders, key=lambda contender: (-contender.points, contender.seed))
    costs = _costs(table)
    rows = range(len(table) + len(table) % 2)
    matching = None
    if rounds_after and 0 < len(rows) <= MOST_TO_LOOK_AHEAD:
        fresh = {(high, low): cost for high, low, cost in costs if _is_fresh(table, high, low)}
        matching = _cheapest_with_a_future(rows, fresh, min(rounds_after, ROUNDS_AHEAD))

    pairs, bye = [], None
    for high, low in sorted(sorted(edge) for edge in matching or _cheapest(rows, costs)):
        if low == len(table):
            bye = table[high].seed
        else:
            pairs.append((table[high].seed, table[low].seed))
    return Pairing(pairs, bye)


def _cheapest(rows: range, costs: Sequence[tuple[int, int, int]]) -> set[Edge]:
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph(multigraph=True)
    graph.add_nodes_from(rows)
    ceiling = max((cost for _, _, cost in costs), default=0) + 1
    graph.add_edges_from([(high, low, ceiling - cost) for high, low, cost in costs])
    return rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)


def _cheapest_with_a_future(
    rows: range, fresh: Mapping[Edge, int], rounds_after: int
) -> set[Edge] | None:
    """A round of fresh pairs that leaves enough of them for the rounds after it, if one does."""
    fewest_opponents = min(sum(row in edge for edge in fresh) for row in rows)
    ways = sorted(_ways_to_pair(rows, fresh), key=lambda way: sum(fresh[edge] for edge in way))
    return _first_of_disjoint(ways, min(1 + rounds_after, fewest_opponents))


def _ways_to_pair(rows: Sequence[int], fresh: Mapping[Edge, int]) -> Iterator[set[Edge]]:
    if not rows:
        yield set()
    for other in rows[1:]:
        if (edge := (rows[0], other)) in fresh:
            rest = [row for row in rows if row not in edge]
            yield from (way | {edge} for way in _ways_to_pair(rest, fresh))


def _first_of_disjoint(ways: Sequence[set[Edge]], count: int) -> set[Edge] | None:
    """The earliest way that is one of `count` ways with no pair in common."""
    for index, way in enumerate(ways):
        if count == 1 or _first_of_disjoint(list(filter(way.isdisjoint, ways[index:])), count - 1):
            return way
    return None


def _is_fresh(table: Sequence[Contender], high: int, low: int) -> bool:
    one = table[high]
    return not (one.byes if low == len(table) else one.meetings.get(table[low].seed))


def _costs(table: Sequence[Contender]) -> list[tuple[int, int, int]]:
    """Each possible edge, with its cost."""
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
