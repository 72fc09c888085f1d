"""Swiss pairing, as a maximum-weight matching.

In order of importance, a round avoids rematches, then a second bye, then a bye for anyone above
the fewest points, then gaps in points. Within a group on equal points the top half meets the
bottom half, and the bye goes to the top seed.

A round that is best by itself can force a rematch later: with 5 players, 3 times in 10 by the
fourth round. That takes more rounds than half the field, and then the pairing looks ahead.
"""

import heapq
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations, groupby, islice
from random import Random
from typing import Final, NamedTuple

import rustworkx

# Proving that no pairing of the later rounds exists can take hours, so the search is bounded.
ROUNDS_AHEAD: Final = 8
PAIRINGS_TRIED: Final = 20
TRIES_AT_LATER_ROUNDS: Final = 60

Edge = tuple[int, int]  # Two rows of the table, the higher first. The row past the last is the bye.
Round = frozenset[Edge]
Costs = Mapping[Edge, int]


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


def first_round(seeds: Sequence[int]) -> Pairing:
    """What the matching gives when nobody has played, at none of its cost."""
    playing = seeds[len(seeds) % 2 :]
    half = len(playing) // 2
    pairs = list(zip(playing[:half], playing[half:], strict=True))
    return Pairing(pairs, seeds[0] if len(seeds) % 2 else None)


def pair_round(contenders: Sequence[Contender], rounds_after: int = 0) -> Pairing:
    table = sorted(contenders, key=lambda contender: (-contender.points, contender.seed))
    if not any(one.meetings or one.byes for one in table):
        return first_round([one.seed for one in table])
    costs = _costs(table)
    rows = len(table) + len(table) % 2
    matching = None
    # While everyone has half the field left to meet, a round without a repeat exists (Dirac).
    if (
        rounds_after
        and rounds_after + max(len(one.meetings) + one.byes for one in table) >= rows / 2
    ):
        fresh = {edge: cost for edge, cost in costs.items() if _is_fresh(table, *edge)}
        matching = _cheapest_with_later_rounds(rows, fresh, min(rounds_after, ROUNDS_AHEAD))

    pairs, bye = [], None
    for high, low in sorted(matching or _cheapest(rows, costs) or ()):
        if low == len(table):
            bye = table[high].seed
        else:
            pairs.append((table[high].seed, table[low].seed))
    return Pairing(pairs, bye)


def _cheapest(rows: int, costs: Costs) -> Round | None:
    """The cheapest way to pair every row, if these edges allow one."""
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph(multigraph=True)
    graph.add_nodes_from(range(rows))
    ceiling = max(costs.values(), default=0) + 1
    graph.add_edges_from([(high, low, ceiling - cost) for (high, low), cost in costs.items()])
    found = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return frozenset((min(edge), max(edge)) for edge in found) if 2 * len(found) == rows else None


def _cheapest_with_later_rounds(rows: int, fresh: Costs, rounds_after: int) -> Round | None:
    """A round of fresh pairs that leaves enough of them for as many later rounds as possible."""
    opponents = Counter(row for edge in fresh for row in edge)
    most = min(1 + rounds_after, *(opponents[row] for row in range(rows)))
    known = _disjoint_rounds(rows, frozenset(fresh), most)
    if len(known) < 2:
        return None
    for candidate in islice(_cheapest_first(rows, fresh), PAIRINGS_TRIED):
        later = _disjoint_rounds(rows, frozenset(fresh) - candidate, len(known) - 1)
        if len(later) == len(known) - 1:
            return candidate
    return min(known, key=lambda round_: sum(fresh[edge] for edge in round_))


def _cheapest_first(rows: int, costs: Costs) -> Iterator[Round]:
    """Every way to pair the rows, in order of cost. Each next one lacks an edge of an earlier."""
    heap: list[tuple[int, list[Edge], list[Edge]]] = []
    seen = set()

    def consider(banned: list[Edge]) -> None:
        if found := _cheapest(rows, {e: cost for e, cost in costs.items() if e not in banned}):
            heapq.heappush(heap, (sum(costs[edge] for edge in found), sorted(found), banned))

    consider([])
    while heap:
        _, edges, banned = heapq.heappop(heap)
        if (found := frozenset(edges)) not in seen:
            seen.add(found)
            yield found
            for edge in edges:
                consider([*banned, edge])


def _disjoint_rounds(rows: int, edges: frozenset[Edge], wanted: int) -> list[Round]:
    """As many rounds with no pair in common as a seeded random search finds, up to `wanted`."""
    random = Random(0)
    best: list[Round] = []
    for tries in range(TRIES_AT_LATER_ROUNDS):
        # Most dead ends are in the last rounds, so most tries redo only those.
        rounds = best[:-3] if tries % 4 else []
        left = edges.difference(*rounds)
        while len(rounds) < wanted and (
            found := _cheapest(rows, {edge: random.getrandbits(8) for edge in sorted(left)})
        ):
            rounds.append(found)
            left -= found
        best = max(rounds, best, key=len)
        if len(best) in (0, wanted):
            break
    return best


def _is_fresh(table: Sequence[Contender], high: int, low: int) -> bool:
    one = table[high]
    return not (one.byes if low == len(table) else one.meetings.get(table[low].seed))


def _costs(table: Sequence[Contender]) -> dict[Edge, int]:
    size = len(table)
    points = [contender.points for contender in table]
    spread = max(points) - min(points) + 1
    # Each unit outweighs anything that the lesser ones can add up to in a round.
    gap = size**3 + 1
    higher_bye = gap * size * spread**2
    second_bye = higher_bye * spread
    rematch = second_bye * (max(contender.byes for contender in table) + 1)

    half_group: list[int] = []
    for _, group in groupby(points):
        members = len(list(group))
        half_group += [members // 2] * members

    costs = {}
    for high, low in combinations(range(size), 2):
        if lead := points[high] - points[low]:
            cost = gap * lead**2 + low - high
        else:
            cost = (low - high - half_group[high]) ** 2
        costs[high, low] = cost + rematch * table[high].meetings.get(table[low].seed, 0)
    for row, one in enumerate(table if size % 2 else ()):
        lead = one.points - points[-1]
        costs[row, size] = second_bye * one.byes + higher_bye * lead + row * size
    return costs
