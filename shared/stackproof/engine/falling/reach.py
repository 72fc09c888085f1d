"""Where a piece can go from where it is, for programs that search instead of playing."""

from stackproof.engine.falling.shapes import Form
from stackproof.engine.falling.well import Well

Position = tuple[Form, int, int]


def moves_from(well: Well, position: Position) -> list[tuple[str, Position]]:
    """Each turn or shift that would succeed, and where it would leave the piece."""
    form, x, y = position
    moves = []
    for action, turn in (("cw", form.cw), ("ccw", form.ccw), ("flip", form.flip)):
        if kick := well.kick(turn, x, y):
            moves.append((action, (turn.form, x + turn.dx[kick - 1], y + turn.dy[kick - 1])))
    if well.fits(form, x - 1, y):
        moves.append(("left", (form, x - 1, y)))
    if well.fits(form, x + 1, y):
        moves.append(("right", (form, x + 1, y)))
    return moves
