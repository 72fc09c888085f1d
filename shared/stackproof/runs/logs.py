"""Checking a log entry by entry, and putting each in its usual spelling."""

from collections.abc import Callable
from typing import Any

from stackproof.runs.errors import RunError, invalid, known_name, quote, whole_number
from stackproof.runs.limits import MAX_STAMP, MAX_STEP_LENGTH


def as_log(entries: object, most: int, noun: str) -> list[Any]:
    if not isinstance(entries, (list, tuple)):
        raise invalid("inputs", f"expected a list of [stamp, action], got {quote(entries)}")
    if len(entries) > most:
        raise RunError(
            "too_large", f"inputs: {len(entries):,} {noun}; the most allowed is {most:,}"
        )
    return entries if type(entries) is list else list(entries)


def tidied(
    log: list[Any], read: Callable[[object, str], str], usual: tuple[str, ...] = ()
) -> list[Any]:
    """Each entry as an `int` and a `str`, or a `RunError` for the first that is wrong.

    `read` gives an action its usual spelling. It is not asked about those in `usual`.
    """
    tidy = []
    previous = 0
    for index, entry in enumerate(log):
        if not isinstance(entry, (list, tuple)) or len(entry) != 2:
            cause = f'expected a pair such as [310, "left"], got {quote(entry)}'
            raise invalid(f"inputs[{index}]", cause)
        stamp, action = entry
        if type(stamp) is not int or not previous <= stamp <= MAX_STAMP:
            stamp = _read_stamp(stamp, previous, f"inputs[{index}]")
        if action not in usual:
            action = read(action, f"inputs[{index}]")
        tidy.append((stamp, action))
        previous = stamp
    return tidy


def _read_stamp(value: object, previous: int, place: str) -> int:
    stamp = whole_number(value, f"{place}: stamp")
    if not 0 <= stamp <= MAX_STAMP:
        raise invalid(place, f"stamp {quote(stamp)} is outside 0 to {MAX_STAMP:,} ms")
    if stamp < previous:
        cause = f"stamp {stamp} comes after stamp {previous}; stamps must never decrease"
        raise invalid(place, cause)
    return stamp


def read_action(actions: tuple[str, ...], value: object, place: str) -> str:
    return known_name(value, place, "action", actions)


def read_step(value: object, place: str) -> str:
    """A Tetradrop step with single spaces, words in lower case and directions in upper."""
    if isinstance(value, str) and len(value) <= MAX_STEP_LENGTH:
        words = value.lower().split()
        step = " ".join(word.upper() if word in ("l", "r") else word for word in words)
        if step and step.isprintable() and len(step) <= MAX_STEP_LENGTH:
            return step
    raise invalid(place, f'expected a step such as "walk R", got {quote(value)}')
