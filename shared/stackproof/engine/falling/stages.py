"""The stages of 1024 Puzzle and their file format, which docs/1024-stages.md describes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, Final

from stackproof.catalog import MODES, stage_folder
from stackproof.engine.errors import StageError
from stackproof.engine.stage_text import Text, read_lines
from stackproof.runs import Piece, Setup
from stackproof.runs.errors import UNPRINTABLE, quote, unknown_name
from stackproof.runs.limits import MAX_QUEUE
from stackproof.runs.run import parse_stage_id
from stackproof.runs.setups import COLUMNS, OBSTACLE, ROWS, SHAPES, TILE_RULE, is_tile

MODE: Final = "1024-puzzle"
HEADINGS: Final = ("name", "hint", "goal", "par", "queue", "board")
REQUIRED: Final = ("name", "goal", "queue", "board")
MARKS: Final = {".": 0, "x": OBSTACLE, "X": OBSTACLE}

_HEADING: Final = re.compile(r"([^\W\d]\w*)\s*:")
_NUMBER: Final = re.compile(r"[0-9]{1,9}")


@dataclass(frozen=True, slots=True)
class Stage:
    """Without a `goal_tile`, the goal is to be rid of every tile that the board starts with."""

    name: str
    setup: Setup
    goal_tile: int | None
    hint: str = ""
    par: int | None = None
    id: str | None = None


@cache
def load_stage(stage_id: str) -> Stage:
    """A built-in stage. An unknown id raises `RunError` with the nearest known one."""
    known = parse_stage_id(stage_id, MODES[MODE])
    return replace(parse_stage((stage_folder(MODE) / f"{known}.txt").read_bytes()), id=known)


def describe(stage: Stage) -> dict[str, Any]:
    goal = {"kind": "tile", "value": stage.goal_tile} if stage.goal_tile else {"kind": "clear"}
    return ({"id": stage.id} if stage.id else {}) | {
        "name": stage.name,
        "hint": stage.hint,
        "par": stage.par,
        "goal": goal,
        "layout": stage.setup.as_dict(),
    }


@dataclass
class Section:
    """A heading and its lines, the rest of its own line included."""

    heading: Text
    lines: list[Text] = field(default_factory=list)

    @property
    def words(self) -> list[Text]:
        return [word for line in self.lines for word in line.words()]


def parse_stage(data: bytes) -> Stage:
    """Read a stage file, or raise `StageError` with the line, the column and the cause."""
    sections = _sections(read_lines(data))
    board = _board(sections["board"])
    goal_tile = _goal(sections["goal"])
    if goal_tile is None and not any(cell > 0 for row in board for cell in row):
        raise sections["goal"].heading.fault("the board has no tile to clear")
    return Stage(
        name=_text(sections["name"]),
        setup=Setup(board, _queue(sections["queue"])),
        goal_tile=goal_tile,
        hint=_text(sections["hint"]) if "hint" in sections else "",
        par=_par(sections["par"]) if "par" in sections else None,
    )


def _sections(lines: list[Text]) -> dict[str, Section]:
    sections: dict[str, Section] = {}
    current = None
    for line in lines:
        if line.text.startswith("#"):
            continue
        if match := _HEADING.match(line.text):
            heading, name = line.cut(*match.span(1)), match[1].lower()
            if name not in HEADINGS:
                raise heading.fault(unknown_name("heading", heading.text, HEADINGS))
            if name in sections:
                raise heading.fault(f'"{name}:" is given twice')
            current = sections[name] = Section(heading)
            line = line.cut(match.end())
        if current is None:
            raise line.fault('expected a heading such as "name:"; a comment starts with #')
        if line.text:
            current.lines.append(line)
    for name in REQUIRED:
        if name not in sections:
            raise StageError(lines[-1].line if lines else 1, 1, f'the file has no "{name}:"')
    return sections


def _text(section: Section) -> str:
    name = section.heading.text
    if not section.lines:
        raise section.heading.fault(f"the {name} is empty")
    if len(section.lines) > 1:
        raise section.lines[1].fault(f'expected a heading; "{name}:" takes one line')
    for word in section.words:
        if UNPRINTABLE.search(word.text):
            raise word.fault(f"{quote(word.text)} holds a character that cannot be printed")
    return " ".join(word.text for word in section.words)


def _goal(section: Section) -> int | None:
    match [word.text.lower() for word in section.words]:
        case ["clear"]:
            return None
        case ["tile", _]:
            word = section.words[1]
            if (tile := _tile(word)) == 2:
                raise word.fault("merging never makes a 2; the least goal is 4")
            return tile
    place = section.words[0] if section.words else section.heading
    raise place.fault('the goal is "clear", or "tile" and a value such as "tile 64"')


def _par(section: Section) -> int:
    words = section.words
    if len(words) != 1 or not _NUMBER.fullmatch(words[0].text) or int(words[0].text) == 0:
        raise (words[-1] if words else section.heading).fault("par is a number of pieces, from 1")
    return int(words[0].text)


def _tile(word: Text, alternatives: str = "") -> int:
    if not _NUMBER.fullmatch(word.text) or not is_tile(int(word.text)):
        raise word.fault(f"{quote(word.text)} is not {alternatives}a tile; {TILE_RULE}")
    return int(word.text)


def _queue(section: Section) -> tuple[Piece, ...]:
    if not 1 <= len(section.lines) <= MAX_QUEUE:
        raise section.heading.fault(f"the queue needs 1 to {MAX_QUEUE:,} pieces, one a line")
    return tuple(_piece(line.words()) for line in section.lines)


def _piece(words: list[Text]) -> Piece:
    shape, *tiles = words
    if shape.text.upper() not in SHAPES:
        raise shape.fault(unknown_name("shape", shape.text, SHAPES))
    if len(tiles) != 4:
        raise words[:6][-1].fault(f"a piece has 4 tiles, not {len(tiles)}, as in T 2 4 8 2")
    return Piece(shape.text.upper(), tuple(map(_tile, tiles)))


def _board(section: Section) -> tuple[tuple[int, ...], ...]:
    if len(section.lines) > ROWS:
        raise section.lines[ROWS].fault(f"a board has at most {ROWS} rows")
    board: list[tuple[int, ...]] = []
    for line in section.lines:
        words = line.words()
        row = tuple(_cells(words))
        if all(row):
            raise words[0].fault("the row is full; leave a cell empty")
        for x, cell in enumerate(row):
            if cell > 0 and ((x and row[x - 1] == cell) or (board and board[-1][x] == cell)):
                raise words[x].fault(f"this {cell} touches another; neighbours must differ")
        board.append(row)
    return tuple(board)


def _cells(words: list[Text]) -> Iterator[int]:
    if len(words) != COLUMNS:
        cause = f"a row has {COLUMNS} cells with spaces between them, not {len(words)}"
        raise words[: COLUMNS + 1][-1].fault(cause)
    for word in words:
        yield (
            MARKS[word.text]
            if word.text in MARKS
            else _tile(word, '"." (empty), "X" (an obstacle) or ')
        )
