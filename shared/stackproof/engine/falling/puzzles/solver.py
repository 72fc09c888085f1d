"""The fewest pieces that win a stage, proven by trying every way of playing fewer."""

from collections.abc import Callable, Iterator
from typing import Final, NamedTuple, cast

from stackproof.engine.falling.game import Game
from stackproof.engine.falling.merge import MergeWell
from stackproof.engine.falling.puzzles.placements import placements
from stackproof.engine.falling.puzzles.routes import Route, find_route, follow
from stackproof.engine.falling.reach import Position
from stackproof.engine.falling.shapes import Form
from stackproof.engine.falling.stages import MODE, Stage
from stackproof.engine.search import DEFAULT_LIMIT, OnProgress, Outcome, Progress, Solution
from stackproof.runs import Piece
from stackproof.runs.setups import COLUMNS

PROGRESS_EVERY: Final = 5_000
# Each depth is searched with only the most promising placements first, and at last with all.
WIDTHS: Final = (3, 12, None)


class Supply(NamedTuple):
    """The pieces left: `coming[0]` is in play."""

    coming: tuple[Piece, ...]
    held: Piece | None = None

    def choices(self) -> Iterator[tuple[Route, Piece, "Supply"]]:
        """Each piece that can be placed next, the keys that fetch it, and what is left after."""
        first, rest = self.coming[0], self.coming[1:]
        yield (), first, _supply(rest, self.held)
        if self.held:
            yield ("hold",), self.held, _supply(rest, first)
        elif rest:
            yield ("hold",), rest[0], _supply(rest[1:], first)

    def richest(self, count: int) -> int:
        """No `count` placements can add more than this to the board's total."""
        within_reach = (*self.coming[: count + 1], *([self.held] if self.held else []))
        return sum(sorted(sum(piece.values) for piece in within_reach)[-count:])


def _supply(coming: tuple[Piece, ...], held: Piece | None) -> Supply:
    return Supply((held,)) if held and not coming else Supply(coming, held)


class Option(NamedTuple):
    fetch: Route
    piece: Piece
    position: Position
    well: MergeWell
    supply: Supply


class LimitReached(Exception):
    pass


def solve(
    stage: Stage, *, limit: int = DEFAULT_LIMIT, on_progress: OnProgress | None = None
) -> Solution:
    """A win in the fewest pieces. A state, of which it tries at most `limit`, is one lock."""
    game = Game(MODE, stage=stage)
    search = Search(limit, on_progress)
    well, supply = cast(MergeWell, game.machine.well), Supply(stage.setup.queue)
    try:
        routes = search.shortest(well, supply)
    except LimitReached:
        return Solution(Outcome.LIMIT_REACHED, search.states, search.depth)
    if routes is None:
        return Solution(Outcome.NONE, search.states)
    for route in routes:
        game = follow(game, route)
    assert (game.end, game.pieces) == ("completed", len(routes))
    return Solution(Outcome.SOLVED, search.states, len(routes), tuple(game.inputs))


class Search:
    """Iterative deepening. It skips only what cannot win, so the first depth that wins is par."""

    def __init__(self, limit: int, on_progress: OnProgress | None) -> None:
        self.limit = limit
        self.on_progress = on_progress
        self.states = self.depth = 0
        self.hopeless: set[object] = set()

    def shortest(self, well: MergeWell, supply: Supply) -> list[Route] | None:
        for depth in range(1, len(supply.coming) + 1):
            self.depth = depth
            self.hopeless.clear()
            for width in WIDTHS:
                if routes := self._win(well, supply, depth, width):
                    return routes
        return None

    def _win(
        self, well: MergeWell, supply: Supply, pieces: int, width: int | None
    ) -> list[Route] | None:
        cells = tuple(well.cells[: well.height * COLUMNS])
        # Merging keeps the board's total and nothing raises it but new pieces.
        if sum(cell for cell in cells if cell > 0) + supply.richest(pieces) < well.tile_to_win:
            return None
        if pieces == 1:
            width = None  # The last piece's options are all locked anyway, to sort them.
        originals = tuple(well.originals[: well.height]) if well.clear_to_win else ()
        state = (cells, originals, supply, pieces, width)
        if state in self.hopeless:
            return None
        for option in sorted(self._options(well, supply, pieces == 1), key=_promise)[:width]:
            if option.well.end == "completed":
                rest: list[Route] | None = []
            elif pieces > 1:
                rest = self._win(option.well, option.supply, pieces - 1, width)
            else:
                break
            # Routes are costly to find and nearly always exist, so only a winning line needs one.
            if rest is not None and (route := find_route(well, option.piece, option.position)):
                return [option.fetch + route, *rest]
        self.hopeless.add(state)
        return None

    def _options(self, well: MergeWell, supply: Supply, is_last: bool) -> Iterator[Option]:
        spawn = Form(supply.coming[0].shape, 0)
        if not well.fits(spawn, spawn.spawn_x, spawn.spawn_y):
            return
        for fetch, piece, left in supply.choices():
            positions = placements(well, piece.shape)
            for position in filter(_stirs(well, piece), positions) if is_last else positions:
                self._count_state()
                after = cast(MergeWell, well.after(*position, piece.values))
                yield Option(fetch, piece, position, after, left)

    def _count_state(self) -> None:
        if self.states >= self.limit:
            raise LimitReached
        self.states += 1
        if self.on_progress and self.states % PROGRESS_EVERY == 0:
            self.on_progress(Progress(self.states, self.depth))


def _promise(option: Option) -> tuple[bool, int, int, int]:
    """A sort key that puts wins first, then placements that got something done."""
    well = option.well
    left = sum(row.bit_count() for row in well.originals[: well.height])
    return well.end is None, left, -well.score, option.position[2]


def _stirs(well: MergeWell, piece: Piece) -> Callable[[Position], bool]:
    """A test for whether a placement would start a merge or fill a row, as a last one must."""
    own = dict(zip(Form(piece.shape, 0).cells(0, 0), piece.values, strict=True))
    if any(tile in (own.get((x + 1, y)), own.get((x, y + 1))) for (x, y), tile in own.items()):
        return lambda _: True
    beside_an_equal = {
        (at % COLUMNS + dx, at // COLUMNS + dy, tile)
        for at, tile in enumerate(well.cells[: well.height * COLUMNS])
        if tile in piece.values
        for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1))
    }
    gaps = [COLUMNS - row.bit_count() for row in well.rows]

    def stirs(position: Position) -> bool:
        form, x, y = position
        cells = form.cells(x, y)
        rows = [row for _, row in cells]
        return any(
            (*cell, tile) in beside_an_equal or rows.count(cell[1]) == gaps[cell[1]]
            for cell, tile in zip(cells, piece.values, strict=True)
        )

    return stirs
