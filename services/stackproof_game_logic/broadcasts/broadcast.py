"""One player's game so far: its inputs, and what playing them showed."""

import struct
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Final

from stackproof.catalog.actions import ACTION_CODES
from stackproof.runs.inputs import CODED_ACTIONS
from stackproof_service.identity.tickets import Ticket

Input = tuple[int, str]

# Both have a fixed width, so that a reader goes straight to an index.
INPUT: Final = struct.Struct("<IB")  # The stamp and the action's code.
LOCK: Final = struct.Struct("<II")  # The number of inputs until then, and the clock.


@dataclass(frozen=True, kw_only=True)
class Broadcast:
    """Its player is committed to these inputs, and to having made no other before `clock`."""

    ticket: Ticket
    username: str
    is_bot: bool
    log: bytes = b""
    locks: bytes = b""
    clock: int = 0
    played: int = 0  # How many of the inputs came before the game's end.
    has_ended: bool = False
    first_hold: int | None = None  # How many pieces had locked by then.
    is_decided: bool = False

    @property
    def id(self) -> str:
        return self.ticket.id

    @property
    def is_guarded(self) -> bool:
        """Whether somebody may still be playing for a result on this seed."""
        return bool(self.ticket.game) and not (self.ticket.has_own_seed or self.is_decided)

    @property
    def count(self) -> int:
        return len(self.log) // INPUT.size

    @property
    def pieces(self) -> int:
        return len(self.locks) // LOCK.size

    def inputs(self, start: int = 0, stop: int | None = None) -> list[Input]:
        end = None if stop is None else stop * INPUT.size
        return [(stamp, CODED_ACTIONS[code]) for stamp, code in codes(self.log[:end], start)]

    def lock(self, number: int) -> tuple[int, int]:
        """The count of inputs and the clock as a piece locked. The first is number 1."""
        return LOCK.unpack_from(self.locks, (number - 1) * LOCK.size)

    def has_held_within(self, pieces: int) -> bool:
        return self.first_hold is not None and self.first_hold < pieces

    def before_first_hold(self) -> tuple[int, int]:
        """The count of inputs and the clock."""
        index = self.log[INPUT.size - 1 :: INPUT.size].index(ACTION_CODES["hold"])
        return index, next(codes(self.log, index))[0]


def pack(inputs: Iterable[Input]) -> bytes:
    return b"".join(INPUT.pack(stamp, ACTION_CODES[action]) for stamp, action in inputs)


def codes(log: bytes, start: int) -> Iterator[tuple[int, int]]:
    return INPUT.iter_unpack(log[start * INPUT.size :])
