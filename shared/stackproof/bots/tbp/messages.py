"""Between the protocol's words and a game's: positions going out, and placements coming in."""

from typing import Any, Final, NamedTuple

from stackproof.bots.tbp.process import EngineError
from stackproof.engine import Game
from stackproof.engine.falling.shapes import Cell, Form
from stackproof.engine.falling.zone import ZoneWell
from stackproof.runs.errors import quote

PREVIEWS: Final = 5
BAG_SIZE: Final = 7
ORIENTATIONS: Final = ("north", "east", "south", "west")

# The cell of a shape's box that the protocol calls its centre, in each orientation.
CENTRES: Final = dict.fromkeys("JLSTZ", ((1, 1),) * 4) | {
    "I": ((1, 2), (2, 2), (2, 1), (1, 1)),
    "O": ((0, 0), (0, 1), (1, 1), (1, 0)),
}


class Move(NamedTuple):
    shape: str
    orientation: str
    x: int
    y: int
    spin: str

    @classmethod
    def read(cls, move: object) -> "Move":
        match move:
            case {
                "location": {"type": str(shape), "orientation": facing, "x": int(x), "y": int(y)},
                **others,
            } if shape in CENTRES and facing in ORIENTATIONS:
                return cls(shape, facing, x, y, str(others.get("spin") or "none"))
        found = move.get("location") if isinstance(move, dict) else move
        if isinstance(found, dict):
            fields = ("type", "orientation", "x", "y")
            shown = ", ".join(f"{name} {quote(found.get(name))}" for name in fields)
        else:
            shown = quote(found)
        raise EngineError(
            f"the engine suggested a move whose location is {shown}; it needs a type such as "
            '"T", an orientation such as "north", and whole numbers x and y'
        )

    def as_json(self) -> dict[str, Any]:
        location = {"type": self.shape, "orientation": self.orientation, "x": self.x, "y": self.y}
        return {"location": location, "spin": self.spin}

    @property
    def cells(self) -> frozenset[Cell]:
        turns = ORIENTATIONS.index(self.orientation)
        form, (centre_x, centre_y) = Form(self.shape, turns), CENTRES[self.shape][turns]
        left, bottom = self.x - centre_x + form.left, self.y - centre_y + form.bottom
        return frozenset((left + x, bottom + y) for x, y in form.cells(0, 0))

    def __str__(self) -> str:
        return f"{self.shape} facing {self.orientation} at x={self.x}, y={self.y}"


def pieces_dealt(game: Game) -> int:
    return game.pieces + 1 + (game.held is not None)


def start_fields(game: Game) -> dict[str, Any]:
    """The `start` message: what a player would see, and no more of the queue than that."""
    well = game.machine.well
    assert game.piece is not None
    assert isinstance(well, ZoneWell)
    left_in_bag = BAG_SIZE - (pieces_dealt(game) + PREVIEWS) % BAG_SIZE
    coming = [piece.shape for piece in game.previews(PREVIEWS + left_in_bag)]
    return {
        "hold": game.held and game.held.shape,
        "queue": [game.piece.shape, *coming[:PREVIEWS]],
        "combo": well.streak,
        "back_to_back": well.last_clear_was_difficult,
        "board": [["G" if cell else None for cell in row] for row in game.board],
        "randomizer": {"type": "seven_bag", "bag_state": sorted(coming[PREVIEWS:])},
    }
