# cython: boundscheck=False, wraparound=False
"""A run's log, held in the form in which it is stored.

The form is one byte of version, then a LEB128 number for each input: the milliseconds since the
input before, shifted left to make room for the index of its action. In version 1 that index is
from `ACTION_CODES`. Version 2 is for actions that have no code, such as Tetradrop's steps, and
first lists their names in a line of JSON.
"""

import json
from collections.abc import Iterator
from functools import partial
from hashlib import sha256
from typing import Any

from stackproof.catalog import RuleSet
from stackproof.catalog.actions import ACTION_CODES
from stackproof.runs import limits
from stackproof.runs.errors import RunError
from stackproof.runs.logs import as_log, read_action, read_step, tidied

CODES_VERSION = 1
NAMES_VERSION = 2
CODE_BITS = 4
NAME_BITS = 13
LAST_STAMP = limits.MAX_STAMP
LONGEST_NUMBER = 6
CODED_ACTIONS = tuple(ACTION_CODES)


class Inputs:
    """An immutable, checked sequence of `(stamp, action)`. Build one with a static method."""

    def __init__(self, packed: bytes, start: int, actions: tuple[str, ...], count: int) -> None:
        self._packed = packed
        self._start = start
        self._actions = actions
        self._count = count

    @staticmethod
    def read(entries: object, rule_set: RuleSet) -> "Inputs":
        """Check a log, given as `[[stamp, action], ...]`, against a rule set."""
        actions = rule_set.actions
        if actions is None:
            return _with_names(tidied(as_log(entries, rule_set.max_inputs, "steps"), read_step))
        log = as_log(entries, rule_set.max_inputs, "inputs")
        log = tidied(log, partial(read_action, actions), actions)
        return _with_codes(log) if rule_set.action_mask else _with_names(log)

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

    def is_sound(self) -> bool:
        """False only of a log from `read_log_lazily` that turned out to need `read`."""
        return True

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
        self.bits = CODE_BITS if self.data[0] == CODES_VERSION else NAME_BITS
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


def _with_codes(log: list[Any]) -> Inputs:
    packed = bytes((CODES_VERSION,)) + _numbers(log, ACTION_CODES, CODE_BITS)
    return Inputs(packed, 1, CODED_ACTIONS, len(log))


def _with_names(log: list[Any]) -> Inputs:
    names = tuple(dict.fromkeys([action for _, action in log]))
    head = bytes((NAMES_VERSION,)) + json.dumps(names).encode() + b"\n"
    numbers = _numbers(log, {name: index for index, name in enumerate(names)}, NAME_BITS)
    return Inputs(head + numbers, len(head), names, len(log))


def _numbers(log: list[Any], indexes: dict[str, int], bits: int) -> bytes:
    out = bytearray()
    previous = 0
    for stamp, action in log:
        number = (stamp - previous) << bits | indexes[action]
        while number >= 0x80:
            out.append(number & 0x7F | 0x80)
            number >>= 7
        out.append(number)
        previous = stamp
    return bytes(out)


def _read_head(packed: bytes) -> tuple[int, tuple[str, ...]]:
    """Where a stored log's numbers start, and the actions that they index."""
    if packed[:1] == bytes((CODES_VERSION,)):
        return 1, CODED_ACTIONS
    if packed[:1] != bytes((NAMES_VERSION,)):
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
