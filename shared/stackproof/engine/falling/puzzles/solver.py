"""The fewest pieces that win a stage, proven by ruling out every way of playing fewer."""

from collections.abc import Iterable, Iterator
from heapq import nsmallest
from typing import Final, cast

from stackproof.engine.falling.game import Game
from stackproof.engine.falling.merge import MergeWell
from stackproof.engine.falling.puzzles.routes import Route, find_route, follow
from stackproof.engine.falling.puzzles.states import State, Supply
from stackproof.engine.falling.stages import MODE, Stage
from stackproof.engine.search import DEFAULT_LIMIT, OnProgress, Outcome, Progress, Solution

PROGRESS_EVERY: Final = 5_000
# How many states a beam search keeps after each piece. Wider ones are tried as narrower ones fail.
BEAM_WIDTHS: Final = (6, 24, 96, 384)


class LimitReached(Exception):
    pass


def solve(
    stage: Stage, *, limit: int = DEFAULT_LIMIT, on_progress: OnProgress | None = None
) -> Solution:
    """A win in the fewest pieces. A state, of which it tries at most `limit`, is one lock."""
    game = Game(MODE, stage=stage)
    search = Search(limit, on_progress)
    start = State(cast(MergeWell, game.machine.well), Supply(stage.setup.queue))
    try:
        routes = search.shortest(start)
    except LimitReached:
        return Solution(Outcome.LIMIT_REACHED, search.states, search.depth)
    if routes is None:
        return Solution(Outcome.NONE, search.states)
    for route in routes:
        game = follow(game, route)
    assert (game.end, game.pieces) == ("completed", len(routes))
    return Solution(Outcome.SOLVED, search.states, len(routes), tuple(game.inputs))


class Search:
    """Iterative deepening. A depth is given up only after a full search, so the first win is par.

    A full search of five pieces is out of reach unless their tiles cannot add up to the goal, which
    rules out the depth at once. So at each depth, beam searches first look for a win.
    """

    def __init__(self, limit: int, on_progress: OnProgress | None) -> None:
        self.limit = limit
        self.on_progress = on_progress
        self.states = self.depth = 0

    def shortest(self, start: State) -> list[Route] | None:
        for depth in range(1, len(start.supply.coming) + 1):
            self.depth = depth
            # A beam that is wide for its depth would only repeat the full search.
            beams = [self._beam(start, width) for width in BEAM_WIDTHS[: max(depth - 2, 0)]]
            for search in (*beams, self._every_line(start, depth, set())):
                # Routes are costly to find and nearly always exist, so only a win needs them.
                for state in search:
                    if state.well.end == "completed" and (routes := _routes_to(state)):
                        return routes
        return None

    def _beam(self, start: State, width: int) -> Iterator[State]:
        """The last states of the lines that looked best at every piece."""
        kept = [start]
        for pieces in range(self.depth, 1, -1):
            kept = nsmallest(width, _distinct(self._after(kept, pieces)), key=State.work_left)
        yield from self._after(kept, 1)

    def _every_line(self, state: State, pieces: int, seen: set[object]) -> Iterator[State]:
        """The last states of all the lines that could win."""
        if (key := (state.key(), pieces)) in seen:
            return
        seen.add(key)
        if pieces == 1:
            yield from self._after([state], 1)
        else:
            for after in self._after([state], pieces):
                yield from self._every_line(after, pieces - 1, seen)

    def _after(self, states: list[State], pieces: int) -> Iterator[State]:
        for state in states:
            for after in state.next_states(pieces):
                if self.states >= self.limit:
                    raise LimitReached
                self.states += 1
                if self.on_progress and self.states % PROGRESS_EVERY == 0:
                    self.on_progress(Progress(self.states, self.depth))
                # A win with pieces to spare had no route, or a smaller depth would have taken it.
                if pieces == 1 or after.well.end is None:
                    yield after


def _distinct(states: Iterable[State]) -> Iterator[State]:
    seen = set()
    for state in states:
        if (key := hash(state.key())) not in seen:
            seen.add(key)
            yield state


def _routes_to(state: State) -> list[Route] | None:
    """The keys for each piece of a line; None if the move limit forbids one of its placements."""
    routes: list[Route] = []
    while move := state.last_move:
        state = move.before
        if (route := find_route(state.well, move.piece, move.place)) is None:
            return None
        routes.insert(0, move.fetch + route)
    return routes
