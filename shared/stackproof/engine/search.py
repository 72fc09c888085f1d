"""The search behind both puzzle solvers, and the answer that they give."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from enum import StrEnum
from heapq import heappop, heappush
from typing import Final, TypeVar

Position = TypeVar("Position", bound=Hashable)
Move = TypeVar("Move")

DEFAULT_LIMIT: Final = 1_000_000
PROGRESS_EVERY: Final = 20


class Outcome(StrEnum):
    SOLVED = "solved"
    NONE = "none"
    LIMIT_REACHED = "limit_reached"


@dataclass(frozen=True, slots=True)
class Progress:
    """`states` have been seen so far, and no solution costs less than `cost`."""

    states: int
    cost: int


OnProgress = Callable[[Progress], None]


@dataclass(frozen=True, slots=True)
class Solution:
    """How a search ended. Once solved, `inputs` is a best log and `cost` its pieces or moves.

    At the limit, `cost` is the least that a solution could still cost.
    """

    outcome: Outcome
    states: int
    cost: int = 0
    inputs: tuple[tuple[int, str], ...] = ()


def cheapest(
    start: Position,
    moves: Callable[[Position], Iterable[tuple[Move, int, Position]]],
    is_won: Callable[[Position], bool],
    write_log: Callable[[list[Move]], Iterable[tuple[int, str]]],
    *,
    limit: int = DEFAULT_LIMIT,
    on_progress: OnProgress | None = None,
) -> Solution:
    """Dijkstra's search for the win of least cost and, among those, of fewest moves.

    `moves` yields each move with its cost and the position that it leads to. `write_log` turns
    the winning moves into a run's inputs. The search gives up once it holds over `limit` states.
    """
    best = {start: (0, 0)}
    came_from: dict[Position, tuple[Position, Move]] = {}
    # The serial number keeps the order repeatable, and positions from ever being compared.
    frontier = [(0, 0, 0, start)]
    serial = expanded = 0
    while frontier:
        cost, length, _, position = heappop(frontier)
        if best[position] < (cost, length):
            continue
        if is_won(position):
            log = write_log(_moves_to(position, came_from))
            return Solution(Outcome.SOLVED, len(best), cost, tuple(log))
        if len(best) > limit:
            return Solution(Outcome.LIMIT_REACHED, len(best), cost)
        expanded += 1
        if on_progress and expanded % PROGRESS_EVERY == 0:
            on_progress(Progress(len(best), cost))
        for move, price, after in moves(position):
            rank = (cost + price, length + 1)
            known = best.get(after)
            if known is None or rank < known:
                best[after] = rank
                came_from[after] = (position, move)
                serial += 1
                heappush(frontier, (*rank, serial, after))
    return Solution(Outcome.NONE, len(best))


def _moves_to(position: Position, came_from: dict[Position, tuple[Position, Move]]) -> list[Move]:
    moves = []
    while position in came_from:
        position, move = came_from[position]
        moves.append(move)
    return moves[::-1]
