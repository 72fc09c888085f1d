# cython: boundscheck=False, wraparound=False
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
from stackproof.runs.errors import RunError
from stackproof.runs.logs import as_log, read_key, read_step, tidied

KEYS_VERSION = 1
STEPS_VERSION = 2
KEY_BITS = 4
STEP_BITS = 13
LAST_STAMP = limits.MAX_STAMP
LONGEST_NUMBER = 6
KEY_COUNT = len(ACTIONS)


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
        log = as_log(entries, limits.MAX_INPUTS, "inputs")
        try:
            packed = _pack_keys(log)
        except OverflowError:  # Compiled, a stamp can be too large even to compare.
            packed = None
        packed = packed or _pack_keys(tidied(log, read_key))
        assert packed is not None
        return Inputs(packed, 1, ACTIONS, len(log))

    @staticmethod
    def of_steps(entries: object) -> "Inputs":
        """The log of a Tetradrop game. Whether a step means anything is for its engine to say."""
        log = tidied(as_log(entries, limits.MAX_STEPS, "steps"), read_step)
        codes: dict[str, int] = {}
        numbers = bytearray(LONGEST_NUMBER * len(log))
        size = previous = 0
        for stamp, step in log:
            code = codes.setdefault(step, len(codes))
            size = _write_number(numbers, size, (stamp - previous) << STEP_BITS | code)
            previous = stamp
        head = bytes((STEPS_VERSION,)) + json.dumps(list(codes)).encode() + b"\n"
        return Inputs(head + bytes(numbers[:size]), len(head), tuple(codes), len(log))

    @staticmethod
    def unpack(packed: bytes) -> "Inputs":
        """The inverse of `pack`. Damaged bytes raise `RunError`."""
        packed = bytes(packed)
        start, actions = _read_head(packed)
        cursor = Cursor(packed, start)
        count, action_count = 0, len(actions)
        while cursor.step():
            if cursor.code >= action_count or cursor.stamp > LAST_STAMP:
                raise _damaged(f"inputs[{count}] is out of range")
            count += 1
        if cursor.position != len(packed):
            raise _damaged(f"inputs[{count}] is incomplete")
        return Inputs(packed, start, actions, count)

    def pack(self) -> bytes:
        """The stored form. Equal logs give equal bytes."""
        return self._packed

    def cursor(self) -> "Cursor":
        return Cursor(self._packed, self._start)

    def as_list(self) -> list[list[Any]]:
        """The log as JSON has it."""
        return [[stamp, action] for stamp, action in self]

    def pace_hashes(self, until_ms: int) -> dict[int, str]:
        """For each time at which a receipt is due, the hash of the inputs stamped before it."""
        hashes = {}
        digest = sha256()
        cursor = self.cursor()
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
        cursor = self.cursor()
        while cursor.step():
            yield cursor.stamp, self._actions[cursor.code]

    def __len__(self) -> int:
        return self._count

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Inputs) and self._packed == other.pack()

    def __hash__(self) -> int:
        return hash(self._packed)

    def __reduce__(self) -> tuple[object, ...]:
        return Inputs, (self._packed, self._start, self._actions, self._count)

    def __repr__(self) -> str:
        return f"<Inputs: {self._count}>"


class Cursor:
    """Reads a log without making an object for each input: `step`, then `stamp` and `code`."""

    def __init__(self, packed: bytes, start: int) -> None:
        self.owner = packed  # Compiled, `data` is a pointer into it.
        self.data = self.owner
        self.size = len(packed)
        self.position = start
        self.bits = KEY_BITS if self.data[0] == KEYS_VERSION else STEP_BITS
        self.stamp = 0
        self.code = 0

    def step(self) -> bool:
        """Move to the next input, unless no whole one is left."""
        position = self.position
        number = shift = 0
        while position < self.size and shift < 7 * LONGEST_NUMBER:
            byte = self.data[position]
            position += 1
            number |= (byte & 0x7F) << shift
            if byte < 0x80:
                self.position = position
                self.stamp += number >> self.bits
                self.code = number & ((1 << self.bits) - 1)
                return True
            shift += 7
        return False


def _pack_keys(log: list[Any]) -> bytes | None:
    """The stored form of a log that is already tidy, as nearly all are; otherwise None."""
    buffer = bytearray(1 + LONGEST_NUMBER * len(log))
    out = buffer
    out[0] = KEYS_VERSION
    size, previous = 1, 0
    for entry in log:
        if type(entry) is not list:
            return None
        pair = entry
        if len(pair) != 2 or type(pair[0]) is not int or type(pair[1]) is not str:
            return None
        stamp, spelling = pair[0], _as_number(pair[1])
        for code in range(KEY_COUNT):
            if spelling == KEY_SPELLINGS[code]:
                break
        else:
            return None
        if not previous <= stamp <= LAST_STAMP:
            return None
        size = _write_number(out, size, (stamp - previous) << KEY_BITS | code)
        previous = stamp
    return bytes(buffer[:size])


def _as_number(word: str) -> int:
    """A short lower-case word in base 32, or else 0. It costs less than comparing two strings."""
    if len(word) > 12:
        return 0
    number = 0
    for letter in word:
        if not "_" <= letter <= "z":
            return 0
        number = 32 * number + ord(letter) - ord("^")
    return number


def _write_number(out: bytearray, at: int, number: int) -> int:
    while number >= 0x80:
        out[at] = number & 0x7F | 0x80
        number >>= 7
        at += 1
    out[at] = number
    return at + 1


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


def _key_spellings() -> list[int]:
    return [_as_number(action) for action in ACTIONS]


KEY_SPELLINGS = _key_spellings()
