"""What an audit can find."""

from dataclasses import dataclass
from enum import Enum, auto

from stackproof.audit.boards import Board


class Weight(Enum):
    FIRM = auto()
    """Wrong whenever it was said: no change to a board could explain it."""
    DOUBT = auto()
    """Two answers disagree, as they may if the board changed between them."""
    GAP = auto()
    """Something could not be checked."""
    FLAG = auto()
    """Its key timing is unlike people's. That says nothing against the server."""


@dataclass(frozen=True)
class Finding:
    """`text` may hold the server's words: escape it before showing it."""

    weight: Weight
    board: Board
    run_id: str | None
    text: str
