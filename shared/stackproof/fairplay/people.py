"""What people's games measure. `python -m benchmarks.fairplay --write` derives people.json."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from statistics import median
from typing import Final, NamedTuple

from stackproof.fairplay.gaps import Kind, Presses, Quartiles, gaps_of, profile
from stackproof.fairplay.measures import MEASURES

FIGURES_FILE: Final = Path(__file__).with_name("people.json")


class Range(NamedTuple):
    low: float
    high: float
    lowest_player: float
    """The lowest of the players' medians."""


@dataclass(frozen=True)
class People:
    players: int
    games: int
    ranges: dict[str, Range]
    gaps: dict[Kind, Quartiles]


@cache
def shipped() -> People:
    figures = json.loads(FIGURES_FILE.read_bytes())
    return People(
        figures["players"],
        figures["games"],
        {name: Range(*values) for name, values in figures["ranges"].items()},
        {kind: Quartiles(*values) for kind, values in figures["gaps"].items()},
    )


def derive(games_by_player: Mapping[str, Sequence[Presses]]) -> People:
    """Each player weighs the same, however many games they gave."""
    players = [[gaps_of(game) for game in games] for games in games_by_player.values()]
    ranges = {}
    for name, measure in MEASURES.items():
        values = [[share.value for share in map(measure, games) if share] for games in players]
        values = [own for own in values if own]
        found = min(map(min, values)), max(map(max, values)), min(map(median, values))
        ranges[name] = Range(*(round(value, 3) for value in found))
    profiles = [profile(games) for games in players]
    gaps = {
        kind: Quartiles(
            *(round(median(own[kind][i] for own in profiles if kind in own)) for i in range(3))
        )
        for kind in profiles[0]
    }
    return People(len(players), sum(map(len, players)), ranges, gaps)
