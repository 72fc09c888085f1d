"""Arranging pictures."""

from collections.abc import Callable
from itertools import zip_longest
from typing import NamedTuple

from click import unstyle

Picture = list[str]


class Animation(NamedTuple):
    """`frame_at(ms)` must be asked for times that never decrease."""

    length_ms: int
    frame_at: Callable[[int], Picture]


def width(picture: Picture) -> int:
    return max((len(unstyle(line)) for line in picture), default=0)


def side_by_side(left: Picture, right: Picture, gap: int = 3) -> Picture:
    column = width(left) + gap
    return [
        (first + " " * (column - len(unstyle(first))) + second).rstrip()
        for first, second in zip_longest(left, right, fillvalue="")
    ]
