"""Placing players: by a key, or by points and tie-breaks."""

from collections.abc import Container, Mapping, Sequence

from stackproof_scoring.tournaments.formats import records
from stackproof_scoring.tournaments.results import Record, Standing


def place_by(table: Mapping[int, Standing], keys: Mapping[int, tuple[int, ...]]) -> None:
    """The greatest key first. Players without a key have not played, and get no place.

    Those who were expelled, or whose results are left out, go last. If only they have played,
    nobody is placed, so that none of them is first.
    """
    last = {seed for seed, one in table.items() if one.entrant.expelled or one.left_out}
    for seed, standing in table.items():
        key = keys.get(seed)
        standing.order = (int(seed in last), int(key is None), *(-part for part in key or ()))
    if keys.keys() - last:
        for seed, place in records.places({s: (s not in last, keys[s]) for s in keys}).items():
            table[seed].place = place


def place_by_points(
    table: Mapping[int, Standing],
    everyone: Mapping[int, Record],
    tie_breaks: Sequence[str],
    started: Container[int],
) -> None:
    keys = {}
    for seed, standing in table.items():
        record = standing.record = everyone[seed]
        standing.tie_breaks = records.tie_breaks(seed, everyone, tie_breaks)
        if seed in started:
            keys[seed] = (record.points, *standing.tie_breaks.values())
    place_by(table, keys)
