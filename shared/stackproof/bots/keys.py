"""Finds the keys that lock a piece on given cells, by trying them on copies of the game.

So it finds whatever the mode's rules allow, spins and tucks included, and nothing that its kicks,
gravity or move limit forbid.
"""

from collections import deque
from collections.abc import Collection, Iterator
from typing import Final

from stackproof.catalog.actions import ACTION_CODES
from stackproof.engine import Game
from stackproof.engine.falling.machine import Machine
from stackproof.engine.falling.reach import Position
from stackproof.engine.falling.shapes import Cell, piece_set
from stackproof.engine.falling.well import Well
from stackproof.engine.falling.zone import ZoneWell

Keys = list[tuple[int, str]]
# Each step is an action, or one of the two ways to descend.
Route = tuple[str, ...]

TO_THE_FLOOR: Final = "to the floor"
ONE_ROW: Final = "one row"
MOVES: Final = ("cw", "ccw", "flip", "left", "right")

# From this level on, soft drop can cross two rows in a millisecond, and gravity alone is quick.
FAST_LEVEL: Final = 13
# When gravity would spoil a route, its keys get each of these shares of the time in turn.
TIME_SHARES: Final = (1.0, 0.25, 0.0)


def find_keys(
    game: Game, shape: str, cells: Collection[Cell], *, spin: bool = False, due: int = 0
) -> Keys | None:
    """Stamped inputs that lock a piece of this shape on `cells`, at time `due` if they can.

    They start with `hold` if the shape needs it. With `spin` they make a T-spin, if any keys do.
    """
    start = Rehearsal(game.machine, game.rule_set.actions)
    opening: Route = () if game.machine.form.shape == shape else ("hold",)
    ready = start.after(opening)
    target = _resting_position(start.well, shape, cells)
    if target is None or ready.is_over or ready.machine.form.shape != shape:
        return None
    route = _search(ready, target, spin and shape == "T")
    return None if route is None else _paced(start, (*opening, *route), due)


class Rehearsal:
    """A game's machine, and the inputs that brought it there from where the piece was."""

    def __init__(self, machine: Machine, actions: Collection[str]) -> None:
        assert isinstance(machine.well, ZoneWell)
        self.machine = machine
        self.well = machine.well
        self.actions = actions
        self.keys: Keys = []
        self.was_cut_short = False
        self._pieces = machine.well.pieces

    @property
    def is_over(self) -> bool:
        return self.machine.end is not None or self.well.pieces != self._pieces

    @property
    def outcome(self) -> object:
        """What a route must give at any pace. The score is left out: it counts the rows dropped."""
        return self.was_cut_short, list(self.well.rows), self.well.t_spins

    def after(self, route: Route, gap_ms: int = 0, last_at: int = 0) -> "Rehearsal":
        """A route played on a copy, with `gap_ms` before each step but the last."""
        twin = Rehearsal(self.machine.copy(), self.actions)
        for number, step in enumerate(route, 1):
            now = twin.machine.clock
            twin.machine.advance(max(now, last_at) if number == len(route) else now + gap_ms)
            if twin.is_over:
                twin.was_cut_short = True
                break
            if step in (TO_THE_FLOOR, ONE_ROW):
                twin._descend(twin.machine.y - 1 if step == ONE_ROW else 0)
            else:
                twin._press(step)
        return twin

    def _press(self, action: str) -> None:
        self.keys.append((self.machine.clock, action))
        self.machine.press(ACTION_CODES[action])

    def _descend(self, row: int) -> None:
        if "down" in self.actions:
            self._press("down")
            while self._is_above(row):
                self._press("auto_down")
            return
        if self.well.level < FAST_LEVEL:
            self._press("soft_on")
        while self._is_above(row):
            self.machine.advance(self.machine.clock + 1)
        self._press("soft_off")

    def _is_above(self, row: int) -> bool:
        return self.machine.y > row and not self.machine.rests and not self.is_over


def _resting_position(well: Well, shape: str, cells: Collection[Cell]) -> Position | None:
    x, y = min(x for x, _ in cells), min(y for _, y in cells)
    if not all(0 <= each < len(well.rows) for each in (x, y)):
        return None
    for form in piece_set(well.rules.kicks).forms[shape]:
        if set(form.cells(x, y)) == set(cells) and well.fits(form, x, y):
            return None if well.fits(form, x, y - 1) else (form, x, y)
    return None


def _search(start: Rehearsal, target: Position, spin: bool) -> Route | None:
    """Few placements need a stop in mid-air, and a search without such stops is far smaller."""
    moves = [move for move in MOVES if move in start.actions]
    without_spin = None
    for descents in ([TO_THE_FLOOR], [TO_THE_FLOOR, ONE_ROW]):
        for route, locked in _routes_to(start, target, moves, descents):
            if not spin or locked.well.t_spins > start.well.t_spins:
                return route
            without_spin = without_spin or route
    return without_spin


def _routes_to(
    start: Rehearsal, target: Position, moves: list[str], descents: list[str]
) -> Iterator[tuple[Route, Rehearsal]]:
    """The ways to lock on the target, shortest first, each with the game just after."""
    rows_wanted = list(start.well.after(*target, ()).rows)
    if _drops_onto(start.machine, target):
        yield ("hard",), start.after(("hard",))
    fewest_moves: dict[object, int] = {}
    queue: deque[tuple[Rehearsal, Route]] = deque([(start, ())])
    while queue:
        before, route = queue.popleft()
        for step in moves if before.machine.rests else moves + descents:
            after = before.after((step,))
            machine = after.machine
            if after.is_over:  # The move limit locked it.
                if list(after.well.rows) == rows_wanted:
                    yield (*route, step), after
                continue
            if _drops_onto(machine, target):
                yield (*route, step, "hard"), after.after(("hard",))
            state = (machine.form, machine.x, machine.y, machine.lowest, machine.landed)
            if state not in fewest_moves or machine.moves < fewest_moves[state]:
                fewest_moves[state] = machine.moves
                queue.append((after, (*route, step)))


def _drops_onto(machine: Machine, target: Position) -> bool:
    """Either way up, an I, S or Z covers the same cells, so forms are compared by footprint."""
    form, x, y = target
    is_above = (machine.form.footprint, machine.x) == (form.footprint, x)
    return is_above and machine.well.landing(machine.form, x, machine.y) == y


def _paced(start: Rehearsal, route: Route, due: int) -> Keys:
    """The slowest timing of a route that ends as it does when played at once."""
    at_once = start.after(route)
    gap_ms = max(0, due - at_once.machine.clock) / len(route)
    for last_at in (due, 0):
        for share in TIME_SHARES:
            paced = start.after(route, int(gap_ms * share), last_at)
            if paced.outcome == at_once.outcome:
                return paced.keys
    return at_once.keys
