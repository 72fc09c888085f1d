"""Records of play: points, tie-breaks and places. Players are known by their seeds."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from stackproof_scoring.tournaments.results import Record, Result


class Meeting(NamedTuple):
    """A finished match. With no winner, both players forfeited."""

    seeds: tuple[int, int]
    winner: int | None
    games: tuple[int, int] = (0, 0)


def meetings_in(played: Iterable[Result]) -> list[Meeting]:
    return [
        Meeting(result.seeds, result.winner, result.games)
        for result in played
        if result.status == "finished" and all(result.seeds)
    ]


def tally(
    seeds: Iterable[int], meetings: Iterable[Meeting], byes: Iterable[int] = ()
) -> dict[int, Record]:
    records = {seed: Record() for seed in seeds}
    for seed in byes:
        records[seed].byes += 1
    for meeting in meetings:
        for side, seed in enumerate(meeting.seeds):
            record, opponent = records[seed], meeting.seeds[1 - side]
            record.opponents.append(opponent)
            record.games_won += meeting.games[side]
            record.games_lost += meeting.games[1 - side]
            if meeting.winner == seed:
                record.beaten.append(opponent)
    return records


def tie_breaks(seed: int, records: Mapping[int, Record], names: Sequence[str]) -> dict[str, int]:
    record = records[seed]
    # As in chess, a bye is a win over a stand-in who has the player's own points.
    stand_ins = record.byes * record.points
    values = {
        "head_to_head": sum(records[other].points == record.points for other in record.beaten),
        "buchholz": sum(records[other].points for other in record.opponents) + stand_ins,
        "sonneborn_berger": sum(records[other].points for other in record.beaten) + stand_ins,
        "game_difference": record.games_won - record.games_lost,
        "games_won": record.games_won,
    }
    return {name: values[name] for name in names}


def places(keys: Mapping[int, Any]) -> dict[int, int]:
    """Each seed's place, the greatest key first. Equal keys share a place: 1, 2, 3, 3, 5."""
    first_with: dict[Any, int] = {}
    for place, key in enumerate(sorted(keys.values(), reverse=True), start=1):
        first_with.setdefault(key, place)
    return {seed: first_with[key] for seed, key in keys.items()}
