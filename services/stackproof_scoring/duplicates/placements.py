"""When two games on one seed are the same game.

Placements are compared in stretches, wherever in a game they come, so that changing, adding or
cutting a piece hides only that piece.
"""

from collections.abc import Container, Sequence
from hashlib import blake2b

from stackproof_service.messaging.messages import PLACEMENT_BYTES

STRETCH = 8
# A known opening is up to three bags of seven, and is a small part of an honest game.
FEWEST_COPIED, SURELY_COPIED = 20, 40


def piece_count(placements: bytes) -> int:
    return len(placements) // PLACEMENT_BYTES


def stretches(placements: bytes) -> list[str]:
    """A digest of the stretch that starts at each piece."""
    size = STRETCH * PLACEMENT_BYTES
    starts = range(0, len(placements) - size + 1, PLACEMENT_BYTES)
    return [blake2b(placements[at : at + size], digest_size=8).hexdigest() for at in starts]


def pieces_in(own: Sequence[str], others: Container[str]) -> int:
    """How many of a game's pieces lie in stretches that others have too."""
    shared = (start for start, digest in enumerate(own) if digest in others)
    return len({piece for start in shared for piece in range(start, start + STRETCH)})


def is_copy(shared: int, pieces: int) -> bool:
    return shared >= SURELY_COPIED or (shared >= FEWEST_COPIED and 2 * shared >= pieces)


def is_mostly(placements: bytes, other: bytes) -> bool:
    """Whether a game, however short, is largely the other one."""
    pieces = piece_count(placements)
    alike = sum(
        placements[at : at + PLACEMENT_BYTES] == other[at : at + PLACEMENT_BYTES]
        for at in range(0, len(placements), PLACEMENT_BYTES)
    )
    shared = max(alike, pieces_in(stretches(placements), set(stretches(other))))
    return shared >= SURELY_COPIED or 2 * shared >= pieces > 0
