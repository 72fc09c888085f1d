"""The map of a stage file: a rectangle of symbols, top row first."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count, takewhile
from typing import Final

from stackproof.engine.stage_text import Text
from stackproof.engine.tetradrop.legend import DECK, PLATFORM, RAIL, SHAFT, TERRAIN, Legend
from stackproof.engine.tetradrop.platforms import Track
from stackproof.engine.tetradrop.space import CELL, RIGHT, UP, Spot, Way
from stackproof.engine.tetradrop.stage import Sign
from stackproof.engine.tetradrop.things import BUTTONS, Kind, Thing
from stackproof.runs.errors import quote

MAX_WIDTH: Final = 64
MAX_HEIGHT: Final = 48
MAX_THINGS: Final = 200


class StageMap:
    """The symbols by where they are, in reading order, each with its place in the file."""

    def __init__(self, heading: Text, rows: list[Text], legend: Legend) -> None:
        _check_shape(heading, rows, legend)
        self.heading = heading
        self.legend = legend
        self.width, self.height = len(rows[0].text), len(rows)
        self.cells = {
            (index * CELL, self.height - 1 - depth): row.cut(index, index + 1)
            for depth, row in enumerate(rows)
            for index in range(self.width)
        }

    def spots(self, symbol: str) -> list[Spot]:
        return [spot for spot, cell in self.cells.items() if cell.text == symbol]

    def the_only(self, symbol: str, name: str) -> Spot:
        spots = self.spots(symbol)
        if not spots:
            raise self.heading.fault(f'the map has no {name}; draw it as "{symbol}"')
        if len(spots) > 1:
            raise self.cells[spots[1]].fault(f"the map has a {name} already")
        return spots[0]

    def signs(self) -> Iterator[Sign]:
        for spot, cell in self.cells.items():
            if isinstance(sign := self.legend.get(cell.text), Sign):
                yield replace(sign, spot=spot)

    def things(self) -> list[Thing]:
        things = []
        serials = count(1)
        for (x, y), cell in self.cells.items():
            if isinstance(thing := self.legend.get(cell.text), Thing):
                serial = next(serials) if thing.kind is Kind.DISPENSER else 0
                things.append(thing._replace(x=x, y=y, serial=serial))
        for serial, deck in enumerate(self._decks(), 1):
            things += [Thing(y, x, Kind.MOVING_PLATFORM, serial=serial) for x, y in deck]
        if len(things) > MAX_THINGS:
            cause = f"a stage holds at most {MAX_THINGS} objects"
            raise self.cells[things[MAX_THINGS].spot].fault(cause)
        fired = {0} | {thing.circuit for thing in things if thing.kind in BUTTONS}
        for thing in things:
            if thing.circuit not in fired:
                cause = f"no button on the map fires circuit {thing.circuit}"
                raise self.cells[thing.spot].fault(cause)
        return things

    def tracks(self) -> list[Track]:
        tracks = []
        unused = {*self.spots(RAIL), *self.spots(SHAFT)}
        for serial, deck in enumerate(self._decks(), 1):
            first, last = deck[0], deck[-1]
            before, after = self._line(first, RIGHT.opposite, RAIL), self._line(last, RIGHT, RAIL)
            below, above = self._line(first, UP.opposite, SHAFT), self._line(first, UP, SHAFT)
            if bool(before or after) == bool(below or above):
                raise self.cells[first].fault(
                    f'a Moving Platform needs one track: "{RAIL}" beside it, '
                    f'or "{SHAFT}" above or below its leftmost cell'
                )
            unused -= {*before, *after, *below, *above}
            across = [*before[::-1], *deck, *after][: len(before) + len(after) + 1]
            way, stops = (RIGHT, across) if before or after else (UP, [*below[::-1], first, *above])
            tracks.append(Track(serial, way, tuple(stops)))
        if unused:
            raise min(self.cells[spot] for spot in unused).fault(
                f'this track is not in line with a Moving Platform ("{DECK}")'
            )
        return tracks

    def _decks(self) -> list[list[Spot]]:
        starts = [(x, y) for x, y in self.spots(DECK) if not self._is((x - CELL, y), DECK)]
        return [[start, *self._line(start, RIGHT, DECK)] for start in starts]

    def _line(self, start: Spot, way: Way, symbol: str) -> list[Spot]:
        """The unbroken run of one symbol that leads away from `start`."""
        x, y = start
        ray = ((x + way.dx * CELL * n, y + way.dy * n) for n in count(1))
        return list(takewhile(lambda spot: self._is(spot, symbol), ray))

    def _is(self, spot: Spot, symbol: str) -> bool:
        return spot in self.cells and self.cells[spot].text == symbol


def _check_shape(heading: Text, rows: list[Text], legend: Legend) -> None:
    if not rows:
        raise heading.fault("the map has no rows")
    if len(rows) > MAX_HEIGHT:
        raise rows[MAX_HEIGHT].fault(f"a map has at most {MAX_HEIGHT} rows")
    width = len(rows[0].text)
    for row in rows:
        for index, symbol in enumerate(row.text):
            here = row._replace(column=row.column + index)
            if symbol.isspace():
                raise here.fault('a row cannot contain spaces; an empty cell is "."')
            if symbol not in legend and symbol not in TERRAIN:
                raise here.fault(f"unknown symbol {quote(symbol)}; define it in the legend")
            if index == MAX_WIDTH:
                raise here.fault(f"a row has at most {MAX_WIDTH} cells")
        if len(row.text) != width:
            cause = f"this row has {len(row.text)} cells, but the first has {width}"
            raise row.cut(min(width, len(row.text))).fault(cause)
    if gap := rows[-1].text.lstrip(PLATFORM):
        cause = f'the bottom row must be all Platform ("{PLATFORM}")'
        raise rows[-1].cut(width - len(gap)).fault(cause)
