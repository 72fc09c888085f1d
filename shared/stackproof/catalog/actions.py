"""What a player can do to a falling piece. A rule set says which of these its mode accepts."""

from typing import Final

CLASSIC_ACTIONS: Final = (
    "left",
    "right",
    "auto_left",
    "auto_right",
    "cw",
    "ccw",
    "soft_on",
    "soft_off",
    "hard",
    "hold",
    "quit",
)
MODERN_ACTIONS: Final = (*CLASSIC_ACTIONS, "flip", "down", "auto_down")

# Stored logs hold these numbers in four bits, so they are permanent and there is room for 16.
ACTION_CODES: Final = {action: code for code, action in enumerate(MODERN_ACTIONS)}
