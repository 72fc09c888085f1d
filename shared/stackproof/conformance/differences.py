"""Where an engine's answer first leaves the rules, told so that its author can find the cause."""

import textwrap
from collections.abc import Iterable
from itertools import zip_longest
from typing import Any, Final

from click import style

from stackproof.cli.printing import plain
from stackproof.conformance.vectors import Vector
from stackproof.engine import Game, replay
from stackproof.engine.falling.shapes import Cell
from stackproof.pictures.falling import cell_width, draw_well
from stackproof.pictures.layout import Picture, side_by_side, width
from stackproof.runs import Run, parse_run
from stackproof.runs.errors import quote
from stackproof.runs.setups import COLUMNS, ROWS

Lock = dict[str, Any]

LOCK_FIELDS: Final = ("t", "shape", "cells", "lines", "score")
MOST_INPUTS_SHOWN: Final = 40
PAGE_WIDTH: Final = 96


def explain(vector: Vector, answer: dict[str, Any]) -> list[str]:
    """What is wrong with an answer, or nothing. Fields that the vectors lack are ignored."""
    result, locks = answer.get("result"), answer.get("locks")
    if result is None and "error" in answer:
        return [f"The engine answered with an error: {plain(answer['error'])[:300]}"]
    if not isinstance(result, dict):
        return [f'"result" must be an object, not {quote(result)}']
    faults = [f"result.{line}" for line in _differences(vector.result, result, vector.result)]
    if not vector.has_trace:
        return faults
    if locks is None:
        return faults and [*faults, 'Answer with "locks" too, to see where the games first differ.']
    if not isinstance(locks, list) or not all(isinstance(lock, dict) for lock in locks):
        return [*faults, '"locks" must be a list of objects']
    return [*faults, *_first_wrong_lock(vector, locks)]


def _differences(expected: Lock, given: Lock, fields: Iterable[str]) -> list[str]:
    return [
        f"{name}: expected {_show(expected[name])}, got "
        + (_show(given[name]) if name in given else "nothing")
        for name in fields
        if given.get(name) != expected[name]
    ]


def _lock_differences(right: Lock, theirs: Lock) -> list[str]:
    causes = _differences(right, theirs, LOCK_FIELDS)
    expected, given = _cells(right["cells"]), _cells(theirs.get("cells"))
    if given != expected and sorted(given) == sorted(expected):  # The two pictures will be alike.
        causes.append("the same cells in another order: list them as dealt, turning with the piece")
    return causes


def _show(value: object) -> str:
    cells = _cells(value)
    return " ".join(f"({x},{y})" for x, y in cells) if cells else quote(value)


def _cells(value: object) -> list[Cell]:
    """A lock's cells, or none if they are not a few pairs of whole numbers."""
    if isinstance(value, list) and len(value) <= 8 and all(map(_is_cell, value)):
        return [(x, y) for x, y in value]
    return []


def _is_cell(value: object) -> bool:
    return isinstance(value, list) and [type(part) for part in value] == [int, int]


def _first_wrong_lock(vector: Vector, given: list[Lock]) -> list[str]:
    run = parse_run(vector.run)
    expected = replay(run, trace=True).locks if vector.locks is None else vector.locks
    for index, (right, theirs) in enumerate(zip_longest(expected, given)):
        if right is None:
            causes = [f"the game ends after {index} locks"]
        elif theirs is None:
            causes = [f"it is missing; expected one at {right['t']} ms"]
        elif not (causes := _lock_differences(right, theirs)):
            continue
        before, after = (_after_locks(run, expected, count) for count in (index, index + 1))
        return [
            f"The first lock that differs is locks[{index}]:",
            *(f"  {cause}" for cause in causes),
            *_inputs_between(before, after),
            *_draw_both(before, right, theirs),
        ]
    return []


def _after_locks(run: Run, locks: list[Lock], count: int) -> Game:
    """The true game just after so many locks, or at its end if it has fewer."""
    game = Game.before(run)
    due = locks[count - 1]["t"] if 0 < count <= len(locks) else None
    for stamp, action in run.inputs:
        if due is not None:
            game.advance(min(stamp, due))
        if game.pieces >= count:
            return game
        game.press(action, at=stamp)
    if due is not None:
        game.advance(due)
    return game


def _inputs_between(before: Game, after: Game) -> list[str]:
    first, last = len(before.inputs), len(after.inputs)
    if first == last:
        return [f"No input came after the piece spawned at {before.clock} ms."]
    shown = after.inputs[max(first, last - MOST_INPUTS_SHOWN) :]
    text = ", ".join(f"{stamp}\xa0{action}" for stamp, action in shown)
    lines = textwrap.wrap(("... " if len(shown) < last - first else "") + text, PAGE_WIDTH)
    return [
        f"After the spawn at {before.clock} ms came inputs[{first}:{last}]:",
        *("  " + line.replace("\xa0", " ") for line in lines),
    ]


def _draw_both(game: Game, right: Lock | None, theirs: Lock | None) -> Picture:
    placements = [_cells((lock or {}).get("cells")) for lock in (right, theirs)]
    ys = [y for cells in placements for x, y in cells if 0 <= x < COLUMNS and 0 <= y < ROWS] or [0]
    rows = range(max(min(ys) - 3, 0), min(max(ys) + 3, ROWS))

    def draw(heading: str, cells: list[Cell], colour: str) -> Picture:
        mark = style("@" * cell_width(game), fg=colour, bold=True)
        return [heading, *draw_well(game, dict.fromkeys(cells, mark), rows)]

    left = draw(f"Expected (y {rows[0]}-{rows[-1]})", placements[0], "green")
    beside = draw("Yours", placements[1], "red")
    return side_by_side(left, beside) if 2 * width(left) < PAGE_WIDTH else [*left, *beside]
