"""Placing players in a table: by a key, or by points and tie-breaks."""

from collections.abc import Mapping, Sequence
from typing import Any

from stackproof_scoring.tournaments.formats import records
from stackproof_scoring.tournaments.results import Record, Standing


def place_by(table: Mapping[int, Standing], keys: Mapping[int, Any]) -> None:
    """The greatest key first. Players who are out go below all the others."""
    ranked = {seed: (not table[seed].entrant.out, key) for seed, key in keys.items()}
    for seed, place in records.places(ranked).items():
        table[seed].place = place


def place_by_points(
    table: Mapping[int, Standing], everyone: Mapping[int, Record], tie_breaks: Sequence[str]
) -> None:
    for seed, standing in table.items():
        standing.record = everyone[seed]
        standing.tie_breaks = records.tie_breaks(seed, everyone, tie_breaks)
    place_by(table, {seed: (s.record.points, *s.tie_breaks.values()) for seed, s in table.items()})
