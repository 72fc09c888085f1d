"""Recovers key presses from a run's log, which also has auto-repeat, releases and gravity."""

from collections.abc import Iterable
from itertools import islice
from typing import Final

# About 1,500 pieces. It bounds the cost of the longest log.
MOST_INPUTS: Final = 10_000

_PLAIN: Final = ("left", "right", "cw", "ccw", "flip", "hold", "hard")
# For each action that is a press, here or in an imported game, the key that was pressed.
KEYS: Final = {
    **{key: key for key in _PLAIN},
    **{f"{key}_down": key for key in _PLAIN},
    **dict.fromkeys(("soft_on", "down", "soft_down"), "soft_on"),
}


def presses_of(inputs: Iterable[tuple[int, str]]) -> list[tuple[int, str]]:
    """The presses among the first `MOST_INPUTS` of a log of any real-time mode."""
    presses = []
    keys, is_soft = KEYS, False
    for stamp, action in islice(inputs, MOST_INPUTS):
        if action in keys:
            presses.append((stamp, keys[action]))
        elif action == "soft_toggle" and (is_soft := not is_soft):  # Jstris logs both edges alike.
            presses.append((stamp, "soft_on"))
    return presses
