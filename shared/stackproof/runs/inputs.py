"""A run's log, held in the form in which it is stored.

The form is one byte of version, then a LEB128 number for each input: the milliseconds since the
input before, shifted left to make room for the index of its action. In version 1 that index is
into `catalog.ACTIONS`. Tetradrop's steps are free text, so version 2 first lists them in a line of
JSON.
"""

import json
from collections.abc import Iterator
from hashlib import sha256
from typing import Any

from stackproof.catalog import ACTIONS
from stackproof.runs import limits
from stackproof.runs.errors import RunError, invalid, known_name, quote, whole_number

KEYS_VERSION = 1
STEPS_VERSION = 2
KEY_BITS = 4
STEP_BITS = 13
LAST_STAMP = limits.MAX_STAMP
KEY_CODES = {action: code for code, action in enumerate(ACTIONS)}


class Inputs:
    """An immutable, checked sequence of `(stamp, action)`. Build one with a static method."""

    def __init__(self, packed: bytes, start: int, actions: tuple[str, ...], count: int) -> None:
        self._packed = packed
        self._start = start
        self._actions = actions
        self._count = count

    @staticmethod
    def of_keys(entries: object) -> "Inputs":
        """The log of a falling-piece game, from `[[stamp, action], ...]`."""
        pairs = _as_list(entries, limits.MAX_INPUTS, "inputs")
        packed = bytearray((KEYS_VERSION,))
        previous = 0
        for index in range(len(pairs)):
            pair = _as_pair(pairs[index], index)
            stamp = _read_stamp(pair[0], previous, index)
            _append_number(packed, (stamp - previous) << KEY_BITS | _read_key(pair[1], index))
            previous = stamp
        return Inputs(bytes(packed), 1, ACTIONS, len(pairs))

    @staticmethod
    def of_steps(entries: object) -> "Inputs":
        """The log of a Tetradrop game. Whether a step means anything is for its engine to say."""
        pairs = _as_list(entries, limits.MAX_STEPS, "steps")
        codes: dict[str, int] = {}
        numbers = bytearray()
        previous = 0
        for index in range(len(pairs)):
            pair = _as_pair(pairs[index], index)
            stamp = _read_stamp(pair[0], previous, index)
            code = codes.setdefault(_read_step(pair[1], index), len(codes))
            _append_number(numbers, (stamp - previous) << STEP_BITS | code)
            previous = stamp
        head = bytes((STEPS_VERSION,)) + json.dumps(list(codes)).encode() + b"\n"
        return Inputs(head + bytes(numbers), len(head), tuple(codes), len(pairs))

    @staticmethod
    def unpack(packed: bytes) -> "Inputs":
        """The inverse of `pack`. Damaged bytes raise `RunError`."""
        packed = bytes(packed)
        start, actions = _read_head(packed)
        inputs = Inputs(packed, start, actions, 0)
        cursor = Cursor(inputs)
        while cursor.step():
            if cursor.code >= len(actions) or cursor.stamp > LAST_STAMP:
                raise _damaged(f"inputs[{inputs._count}] is out of range")
            inputs._count += 1
        if cursor.position != len(packed):
            raise _damaged(f"inputs[{inputs._count}] is incomplete")
        return inputs

    def pack(self) -> bytes:
        """The stored form. Equal logs give equal bytes."""
        return self._packed

    def as_list(self) -> list[list[Any]]:
        """The log as JSON has it."""
        return [[stamp, action] for stamp, action in self]

    def pace_hashes(self, until_ms: int) -> dict[int, str]:
        """For each time at which a receipt is due, the hash of the inputs stamped before it."""
        hashes = {}
        digest = sha256()
        cursor = Cursor(self)
        more = cursor.step()
        every = limits.RECEIPT_EVERY_MS
        for at_ms in range(every, min(until_ms, LAST_STAMP) + 1, every):
            lines = []
            while more and cursor.stamp < at_ms:
                lines.append(f"{cursor.stamp} {self._actions[cursor.code]}\n")
                more = cursor.step()
            digest.update("".join(lines).encode())
            hashes[at_ms] = digest.hexdigest()
        return hashes

    def __iter__(self) -> Iterator[tuple[int, str]]:
        cursor = Cursor(self)
        while cursor.step():
            yield cursor.stamp, self._actions[cursor.code]

    def __len__(self) -> int:
        return self._count

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Inputs) and self._packed == other.pack()

    def __hash__(self) -> int:
        return hash(self._packed)

    def __repr__(self) -> str:
        return f"<Inputs: {self._count}>"


class Cursor:
    """Reads a log without making an object for each input: `step`, then `stamp` and `code`."""

    def __init__(self, inputs: Inputs) -> None:
        self.packed = inputs._packed
        self.position = inputs._start
        self.bits = KEY_BITS if self.packed[0] == KEYS_VERSION else STEP_BITS
        self.stamp = 0
        self.code = 0

    def step(self) -> bool:
        """Move to the next input, unless no whole one is left."""
        position = self.position
        number = shift = 0
        while position < len(self.packed) and shift < 42:
            byte = self.packed[position]
            position += 1
            number |= (byte & 0x7F) << shift
            if byte < 0x80:
                self.position = position
                self.stamp += number >> self.bits
                self.code = number & ((1 << self.bits) - 1)
                return True
            shift += 7
        return False


def _append_number(packed: bytearray, number: int) -> None:
    while number >= 0x80:
        packed.append(number & 0x7F | 0x80)
        number >>= 7
    packed.append(number)


def _read_head(packed: bytes) -> tuple[int, tuple[str, ...]]:
    """Where a stored log's numbers start, and the actions that they index."""
    if packed[:1] == bytes((KEYS_VERSION,)):
        return 1, ACTIONS
    if packed[:1] != bytes((STEPS_VERSION,)):
        raise _damaged("its format version is unknown")
    start = packed.find(b"\n") + 1
    try:
        steps = json.loads(packed[1:start])
    except (ValueError, RecursionError):
        steps = None
    if not isinstance(steps, list) or set(map(type, steps)) - {str}:
        raise _damaged("its list of steps is unreadable")
    return start, tuple(steps)


def _damaged(cause: str) -> RunError:
    return RunError("malformed", f"the stored log is damaged: {cause}")


def _as_list(entries: object, most: int, noun: str) -> list[Any]:
    if not isinstance(entries, (list, tuple, Inputs)):
        raise invalid("inputs", f"expected a list of [stamp, action], got {quote(entries)}")
    if len(entries) > most:
        raise RunError(
            "too_large", f"inputs: {len(entries):,} {noun}; the most allowed is {most:,}"
        )
    return entries if type(entries) is list else list(entries)


def _as_pair(entry: object, index: int) -> list[Any]:
    if type(entry) is list and len(entry) == 2:
        return entry
    if isinstance(entry, (list, tuple)) and len(entry) == 2:
        return list(entry)
    raise invalid(f"inputs[{index}]", f'expected a pair such as [310, "left"], got {quote(entry)}')


def _read_stamp(value: object, previous: int, index: int) -> int:
    number = value if type(value) is int else whole_number(value, f"inputs[{index}]: stamp")
    if not 0 <= number <= LAST_STAMP:
        raise invalid(f"inputs[{index}]", f"stamp {quote(value)} is outside 0 to {LAST_STAMP:,} ms")
    stamp = number
    if stamp < previous:
        cause = f"stamp {stamp} comes after stamp {previous}; stamps must never decrease"
        raise invalid(f"inputs[{index}]", cause)
    return stamp


def _read_key(value: object, index: int) -> int:
    code = KEY_CODES.get(value) if type(value) is str else None
    if code is None:
        code = KEY_CODES[known_name(value, f"inputs[{index}]", "action", ACTIONS)]
    return code


def _read_step(value: object, index: int) -> str:
    """A step in its usual spelling: single spaces, words in lower case and directions in upper."""
    if isinstance(value, str) and len(value) <= limits.MAX_STEP_LENGTH:
        words = value.lower().split()
        step = " ".join([word.upper() if word in ("l", "r") else word for word in words])
        if step and step.isprintable() and len(step) <= limits.MAX_STEP_LENGTH:
            return step
    raise invalid(f"inputs[{index}]", f'expected a step such as "walk R", got {quote(value)}')
