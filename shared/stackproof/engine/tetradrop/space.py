"""Where a body may go.

Every body is one cell square. Its x counts half cells from the left edge, and its y counts rows
from the bottom. A row is a bit mask with one bit for each half cell.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Final, NamedTuple

CELL: Final = 2  # half cells
BODY: Final = 0b11

Spot = tuple[int, int]
Rows = dict[int, int]


class Way(NamedTuple):
    """A direction, with the smallest move that can be made in it."""

    name: str
    dx: int
    dy: int

    @property
    def cell(self) -> int:
        """How many of those moves cross one cell."""
        return CELL if self.dx else 1

    @property
    def opposite(self) -> "Way":
        return _OPPOSITES[self]


LEFT: Final = Way("left", -1, 0)
RIGHT: Final = Way("right", 1, 0)
UP: Final = Way("up", 0, 1)
DOWN: Final = Way("down", 0, -1)
SIDES: Final = (LEFT, RIGHT)
WAYS: Final = (LEFT, RIGHT, UP, DOWN)
_OPPOSITES: Final = {LEFT: RIGHT, RIGHT: LEFT, UP: DOWN, DOWN: UP}


def column(x: int) -> int | float:
    """An x as players count it, in cells: 7 or 7.5."""
    return x / CELL if x % CELL else x // CELL


@dataclass(frozen=True, slots=True, eq=False)
class Space:
    """What is in the way: solids, and for each direction the Side Barriers that forbid it."""

    last_x: int
    solid: Rows = field(default_factory=dict)
    barred: dict[Way, Rows] = field(default_factory=dict)

    def plus(self, spots: Iterable[Spot]) -> "Space":
        return Space(self.last_x, _filled(self.solid, spots), self.barred)

    def minus(self, spots: Iterable[Spot]) -> "Space":
        solid = self.solid.copy()
        for x, y in spots:
            solid[y] &= ~(BODY << x)
        return Space(self.last_x, solid, self.barred)

    def with_barriers(self, barriers: list[tuple[Spot, Way | None]]) -> "Space":
        barred = {
            way: _filled({}, (spot for spot, arrow in barriers if arrow != way)) for way in WAYS
        }
        return Space(self.last_x, self.solid, barred)

    def is_solid(self, x: int, y: int) -> bool:
        return bool(self.solid.get(y, 0) & BODY << x)

    def is_vacant(self, x: int, y: int) -> bool:
        """Whether a body here would be inside the map, and clear of solids and barriers."""
        return (
            0 <= x <= self.last_x
            and not self.is_solid(x, y)
            and not any(self.bars(x, y, way) for way in self.barred)
        )

    def bars(self, x: int, y: int, way: Way) -> bool:
        """Whether a body here overlaps a Side Barrier that points some other way."""
        return bool(self.barred and self.barred[way].get(y, 0) & BODY << x)

    def has_wall(self, x: int, y: int, side: Way) -> bool:
        """Whether something solid touches that side of a body. The map's edges do not count."""
        beside = x + CELL if side.dx > 0 else x - 1
        row = self.solid.get(y, 0) | (self.barred[side].get(y, 0) if self.barred else 0)
        return beside >= 0 and bool(row >> beside & 1)

    def stops(self, x: int, y: int, way: Way) -> bool:
        """Whether a body cannot make the smallest move. It is never in its own way."""
        _, dx, dy = way
        to_x, to_y = x + dx, y + dy
        if not 0 <= to_x <= self.last_x or to_y < 0:
            return True
        entered = BODY << to_x if dy else BODY << to_x & ~(BODY << x)
        if self.solid.get(to_y, 0) & entered:
            return True
        return bool(self.barred) and (self.bars(x, y, way) or self.bars(to_x, to_y, way))

    def reach(self, x: int, y: int, way: Way, limit: int) -> int:
        """How many smallest moves a body can make in a straight line, up to `limit`."""
        for moved in range(limit):
            if self.stops(x, y, way):
                return moved
            x += way.dx
            y += way.dy
        return limit


def _filled(rows: Rows, spots: Iterable[Spot]) -> Rows:
    rows = rows.copy()
    for x, y in spots:
        rows[y] = rows.get(y, 0) | BODY << x
    return rows
