"""The board of a falling-piece game, and the figures beside it."""

from collections import deque
from collections.abc import Iterable, Mapping
from typing import Final

from click import style

from stackproof.cli.printing import duration
from stackproof.engine import Game, Playback
from stackproof.engine.falling.shapes import Cell, Form
from stackproof.pictures.layout import Animation, Picture, side_by_side
from stackproof.pictures.summary import figures, title
from stackproof.runs import Piece, Run
from stackproof.runs.setups import OBSTACLE

VISIBLE_ROWS: Final = 20
SHAPE_COLOURS: Final[dict[str, str | int]] = {
    "I": "cyan",
    "J": "bright_blue",
    "L": 208,
    "O": "yellow",
    "S": "green",
    "T": "magenta",
    "Z": "red",
}
TILE_COLOURS: Final = ("cyan", "green", "yellow", "red", "magenta", "bright_blue")


def animate(run: Run, playback: Playback) -> Animation:
    return animate_game(Game.before(run), run.inputs, run, playback)


def animate_game(
    game: Game, inputs: Iterable[tuple[int, str]], run: Run, playback: Playback
) -> Animation:
    waiting = deque(inputs)

    def frame_at(ms: int) -> Picture:
        while waiting and waiting[0][0] <= ms:
            stamp, action = waiting.popleft()
            game.press(action, at=stamp)
        game.advance(ms)
        return side_by_side(draw_play(game), [title(run), "", *_panel(game)])

    return Animation(playback.result.as_dict()["time_ms"], frame_at)


def final_board(run: Run, playback: Playback) -> Picture:
    game = Game.before(run)
    game.machine.play(run.inputs)
    game.finish()
    return draw_stack(game)


def draw_well(game: Game, marks: Mapping[Cell, str], rows: range) -> Picture:
    """The given rows of the board between its walls, with `marks` drawn over their cells."""
    board, originals = game.board, game.originals if game.stage else set()
    numbered = game.rule_set.has_tiles
    picture = []
    for y in reversed(rows):
        cells = (
            marks.get((x, y)) or _cell(value, numbered, (x, y) in originals)
            for x, value in enumerate(board[y])
        )
        wall = "|" if y < VISIBLE_ROWS else ":"
        picture.append(wall + "".join(cells) + wall)
    floor = "-" if rows.start == 0 else "~"
    return [*picture, "+" + floor * len(board[0]) * cell_width(game) + "+"]


def draw_stack(game: Game) -> Picture:
    """The board alone, as far up as it is filled."""
    return draw_well(game, {}, range(max(game.machine.well.height, 1)))


def draw_play(game: Game) -> Picture:
    """The visible board with the piece in play and its ghost."""
    marks = {}
    if (piece := game.piece) and (ghost := game.ghost):
        marks = dict.fromkeys(ghost.cells, style("::".rjust(cell_width(game)), dim=True))
        marks |= zip(piece.cells, _blocks(piece.shape, piece.values), strict=True)
    return draw_well(game, marks, range(VISIBLE_ROWS + 1))


def draw_piece(piece: Piece | None) -> Picture:
    """A piece as it spawns, in two rows."""
    if piece is None:
        return ["", ""]
    cells = Form(piece.shape, 0).cells(0, 0)
    blocks = dict(zip(cells, _blocks(*piece), strict=True))
    blank = " " * (5 if piece.values else 2)
    return ["".join(blocks.get((x, y), blank) for x in range(4)) for y in (1, 0)]


def cell_width(game: Game) -> int:
    return 5 if game.rule_set.has_tiles else 2


def _panel(game: Game) -> Picture:
    tally = {"Score": game.score, "Level": game.level, "Lines": game.lines, "Pieces": game.pieces}
    coming = [line for piece in game.previews(2) for line in (*draw_piece(piece), "")]
    clock: dict[str, object] = {"Time": duration(game.clock)}
    return [*figures(clock | tally), "", "Hold", *draw_piece(game.held), "", "Next", *coming]


def _blocks(shape: str, values: tuple[int, ...]) -> list[str]:
    if values:
        return [_tile(value, reverse=True) for value in values]
    return [style("[]", fg=SHAPE_COLOURS[shape], bold=True)] * 4


def _cell(value: int, numbered: bool, is_original: bool) -> str:
    if not value:
        return style("    ." if numbered else " .", dim=True)
    if not numbered:
        return "[]"
    return " XXXX" if value == OBSTACLE else _tile(value, underline=is_original)


def _tile(value: int, *, reverse: bool = False, underline: bool = False) -> str:
    power = value.bit_length() - 1
    label = str(value) if value < 10_000 else f"{1 << power % 10}{'kMG'[power // 10 - 1]}"
    colour = TILE_COLOURS[power % len(TILE_COLOURS)]
    return " " + style(f"{label:>4}", fg=colour, reverse=reverse, underline=underline)
