"""Watching must not help an opponent. docs/threat-model.md works these two rules through."""

from typing import Final, NamedTuple

from stackproof.catalog import MODES
from stackproof.runs import Inputs
from stackproof.runs.limits import RECEIPT_EVERY_MS
from stackproof_game_logic.broadcasts.broadcast import Broadcast, Input


class Extent(NamedTuple):
    """How much of a broadcast somebody may see."""

    inputs: int
    clock: int
    has_ended: bool = False
    has_seed: bool = True


NOTHING: Final = Extent(0, 0, has_seed=False)


def whole(broadcast: Broadcast) -> Extent:
    return Extent(broadcast.played, broadcast.clock, broadcast.has_ended)


def public_extent(own: Broadcast, rival: Broadcast | None) -> Extent:
    """Up to the last piece that the opponent can no longer place differently."""
    if not own.is_guarded:
        return whole(own)
    # Until a player has placed a piece, they may not have asked for their ticket and its seed.
    if rival is None or not all(one.pieces or one.has_ended for one in (own, rival)):
        return NOTHING
    if rival.has_ended:
        return whole(own)
    pieces = rival.pieces
    # A first hold draws one piece more, which an opponent who has not held is yet to place.
    if own.has_held_within(pieces) and not rival.has_held_within(pieces):
        pieces -= 1
        if own.first_hold == pieces:
            return Extent(*own.before_first_hold())
    return whole(own) if own.pieces < pieces else Extent(*own.lock(pieces))


def contradiction(broadcast: Broadcast, inputs: Inputs) -> str | None:
    """How a run departs from its own broadcast, if it does."""
    said, run = broadcast.inputs(0, broadcast.played), list(inputs)
    if _ends_at_a_receipt(broadcast, said, run):
        return None
    for index, entry in enumerate(said):
        if run[index : index + 1] != [entry]:
            return f'its broadcast had [{entry[0]}, "{entry[1]}"] as input {index}, and it does not'
    if len(run) > len(said) and run[len(said)][0] < broadcast.clock:
        return f"its broadcast had reached {broadcast.clock} ms without its input {len(said)}"
    return None


def _ends_at_a_receipt(broadcast: Broadcast, said: list[Input], run: list[Input]) -> bool:
    """A score that was interrupted may be cut back to a pace receipt, which only lowers it."""
    if MODES[broadcast.ticket.mode].ranked_by != "score" or not run:
        return False
    cut = run[-1][0]
    ending = [action for stamp, action in run if stamp == cut]
    return (
        cut > 0
        and cut % RECEIPT_EVERY_MS == 0
        and ending in (["quit"], ["soft_off", "quit"])
        and run[: -len(ending)] == [entry for entry in said if entry[0] < cut]
    )
