"""The stages of 1024 Puzzle and their file format, which docs/1024-stages.md describes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, Final, NamedTuple

from stackproof.catalog import MODES, stage_folder
from stackproof.engine.errors import StageError
from stackproof.runs import Piece, RunError, Setup, decode_text
from stackproof.runs.errors import quote, unknown_name
from stackproof.runs.limits import MAX_QUEUE
from stackproof.runs.run import parse_stage_id
from stackproof.runs.setups import COLUMNS, OBSTACLE, ROWS, SHAPES, TILE_RULE, is_tile

MODE: Final = "1024-puzzle"
HEADINGS: Final = ("name", "hint", "goal", "par", "queue", "board")
REQUIRED: Final = ("name", "goal", "queue", "board")
MARKS: Final = {".": 0, "x": OBSTACLE, "X": OBSTACLE}

_HEADING: Final = re.compile(r"\s*([^\W\d]\w*)\s*:")
_WORD: Final = re.compile(r"[^\s,]+")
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


class Word(NamedTuple):
    text: str
    line: int
    column: int

    def fault(self, cause: str) -> StageError:
        return StageError(self.line, self.column, cause)


@dataclass
class Section:
    """A heading, the text that follows it on its line, and the words of each line under it."""

    heading: Word
    text: str
    lines: list[list[Word]] = field(default_factory=list)

    @property
    def words(self) -> list[Word]:
        return [word for line in self.lines for word in line]


def parse_stage(data: bytes) -> Stage:
    """Read a stage file, or raise `StageError` with the line, the column and the cause."""
    try:
        sections = _sections(decode_text(data))
    except RunError as error:
        raise _undecodable(data, error) from None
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


def _undecodable(data: bytes, error: RunError) -> StageError:
    lines = data.decode(errors="replace").partition("\ufffd")[0].split("\n")
    return StageError(len(lines), len(lines[-1]) + 1, error.detail)


def _sections(text: str) -> dict[str, Section]:
    sections: dict[str, Section] = {}
    current = None
    lines = re.split(r"\r\n|\r|\n", text.rstrip("\x1a"))
    for number, line in enumerate(lines, 1):
        if line.lstrip().startswith("#"):
            continue
        start = 0
        if match := _HEADING.match(line):
            heading, start = Word(match[1].lower(), number, match.start(1) + 1), match.end()
            if heading.text not in HEADINGS:
                raise heading.fault(unknown_name("heading", match[1], HEADINGS))
            if heading.text in sections:
                raise heading.fault(f'"{heading.text}:" is given twice')
            current = sections[heading.text] = Section(heading, line[start:].strip())
        if words := [Word(m[0], number, m.start() + 1) for m in _WORD.finditer(line, start)]:
            if current is None:
                raise words[0].fault('expected a heading such as "name:"; a comment starts with #')
            current.lines.append(words)
    for name in REQUIRED:
        if name not in sections:
            raise StageError(len(lines), 1, f'the file has no "{name}:"')
    return sections


def _text(section: Section) -> str:
    name = section.heading.text
    for word in section.words:
        if word.line != section.heading.line:
            raise word.fault(f'expected a heading; "{name}:" takes one line')
        if not word.text.isprintable():
            raise word.fault(f"{quote(word.text)} holds a character that cannot be printed")
    if not section.text:
        raise section.heading.fault(f"the {name} is empty")
    return " ".join(section.text.split())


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


def _tile(word: Word, alternatives: str = "") -> int:
    if not _NUMBER.fullmatch(word.text) or not is_tile(int(word.text)):
        raise word.fault(f"{quote(word.text)} is not {alternatives}a tile; {TILE_RULE}")
    return int(word.text)


def _queue(section: Section) -> tuple[Piece, ...]:
    if not 1 <= len(section.lines) <= MAX_QUEUE:
        raise section.heading.fault(f"the queue needs 1 to {MAX_QUEUE:,} pieces, one a line")
    return tuple(map(_piece, section.lines))


def _piece(words: list[Word]) -> Piece:
    shape, *tiles = words
    if shape.text.upper() not in SHAPES:
        raise shape.fault(unknown_name("shape", shape.text, SHAPES))
    if len(tiles) != 4:
        raise words[:6][-1].fault(f"a piece has 4 tiles, not {len(tiles)}, as in T 2 4 8 2")
    return Piece(shape.text.upper(), tuple(map(_tile, tiles)))


def _board(section: Section) -> tuple[tuple[int, ...], ...]:
    if len(section.lines) > ROWS:
        raise section.lines[ROWS][0].fault(f"a board has at most {ROWS} rows")
    board: list[tuple[int, ...]] = []
    for words in section.lines:
        row = tuple(_cells(words))
        if all(row):
            raise words[0].fault("the row is full; leave a cell empty")
        for x, cell in enumerate(row):
            if cell > 0 and ((x and row[x - 1] == cell) or (board and board[-1][x] == cell)):
                raise words[x].fault(f"this {cell} touches another; neighbours must differ")
        board.append(row)
    return tuple(board)


def _cells(words: list[Word]) -> Iterator[int]:
    if len(words) != COLUMNS:
        cause = f"a row has {COLUMNS} cells with spaces between them, not {len(words)}"
        raise words[: COLUMNS + 1][-1].fault(cause)
    for word in words:
        yield (
            MARKS[word.text]
            if word.text in MARKS
            else _tile(word, '"." (empty), "X" (an obstacle) or ')
        )
