"""Standings, worked out from a tournament's results whenever they are asked for."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy.orm import Session

from stackproof.catalog import MODES
from stackproof_scoring.tournaments.formats import standings as pure
from stackproof_scoring.tournaments.formats.games import NO_MERIT, Merit, merit
from stackproof_scoring.tournaments.models import (
    UNFINISHED,
    Attempt,
    Entrant,
    Match,
    Side,
    Tournament,
)


class Result(NamedTuple):
    """A match as standings need it, which is far cheaper to read than a `Match`."""

    number: int
    round: int
    status: str
    winning_side: int | None
    exit_place: int | None
    winner_place: int | None
    seeds: tuple[Any, Any]
    games: tuple[int, int]

    @property
    def winner(self) -> int | None:
        return None if self.winning_side is None else int(self.seeds[self.winning_side])


@dataclass(slots=True)
class Standing:
    entrant: Entrant
    place: int | None = None
    eliminated: bool = False
    record: pure.Record = field(default_factory=pure.Record)
    tie_breaks: dict[str, int] = field(default_factory=dict)
    attempts_used: int = 0
    best: Attempt | None = None

    @property
    def status(self) -> str:
        return self.entrant.out or ("eliminated" if self.eliminated else "active")


def standings(session: Session, tournament: Tournament) -> list[Standing]:
    """Best first, and by seed within a place. Players who have no place yet come first."""
    table = {entrant.seed: Standing(entrant) for entrant in tournament.entrants}
    if tournament.started_at is None:
        return list(table.values())

    if tournament.format == "qualifier":
        _place_by_best_run(session, tournament, table)
    else:
        played = results(session, tournament)
        for seed, record in records(tournament, played).items():
            table[seed].record = record
        if tournament.format in pure.TIE_BREAKS:
            _place_by_points(tournament, table)
        else:
            _place_by_exit(tournament, table, played)
    return sorted(table.values(), key=lambda standing: standing.place or 0)


def results(session: Session, tournament: Tournament) -> list[Result]:
    of_match = (Match.number, Match.round, Match.status, Match.winning_side)
    rows = session.execute(
        sa.select(*of_match, Match.exit_place, Match.winner_place, Entrant.seed, Side.wins)
        .select_from(Match)
        .join(Match.sides)
        .outerjoin(Side.entrant)
        .where(Match.tournament_id == tournament.id)
        .order_by(Match.number, Match.round, Side.side)
    )
    return [
        Result(*shared, (one.seed, other.seed), (one.wins, other.wins))  # type: ignore[call-arg]
        for shared, (one, other) in groupby(rows, key=lambda row: row[:6])
    ]


def records(tournament: Tournament, played: Sequence[Result]) -> dict[int, pure.Record]:
    meetings = [
        pure.Meeting(result.seeds, result.winner, result.games)
        for result in played
        if result.status == "finished" and all(result.seeds)
    ]
    is_swiss = tournament.format == "swiss"
    byes = [result.seeds[0] for result in played if is_swiss and result.status == "skipped"]
    return pure.tally((entrant.seed for entrant in tournament.entrants), meetings, byes)


def merit_of(tournament: Tournament, attempt: Attempt) -> Merit:
    if not attempt.counts or attempt.outcome is None:
        return NO_MERIT
    return merit(MODES[tournament.mode], attempt.outcome["result"], attempt.outcome["ranked_ms"])


def _place_by_best_run(
    session: Session, tournament: Tournament, table: dict[int, Standing]
) -> None:
    """Of equal runs, the one received first is the better, as on the leaderboards."""
    keys = dict.fromkeys(table, (NO_MERIT, 0))
    attempts = sa.select(Attempt).join(Entrant).where(Entrant.tournament_id == tournament.id)
    for attempt in session.scalars(attempts):
        seed = attempt.entrant.seed
        table[seed].attempts_used += 1
        key = (merit_of(tournament, attempt), -(attempt.received_at or 0))
        if attempt.counts and key > keys[seed]:
            keys[seed], table[seed].best = key, attempt
    _place(table, keys)


def _place_by_points(tournament: Tournament, table: dict[int, Standing]) -> None:
    everyone = {seed: standing.record for seed, standing in table.items()}
    for seed, standing in table.items():
        standing.tie_breaks = pure.tie_breaks(seed, everyone, pure.TIE_BREAKS[tournament.format])
    _place(table, {seed: (s.record.points, *s.tie_breaks.values()) for seed, s in table.items()})


def _place(table: dict[int, Standing], keys: dict[int, Any]) -> None:
    """Players who are out go below all the others, whatever they had achieved."""
    ranked = {seed: (not table[seed].entrant.out, key) for seed, key in keys.items()}
    for seed, place in pure.places(ranked).items():
        table[seed].place = place


def _place_by_exit(
    tournament: Tournament, table: dict[int, Standing], played: Sequence[Result]
) -> None:
    last_match = {seed: result for result in played for seed in result.seeds if seed}
    for seed, result in last_match.items():
        if result.status not in UNFINISHED:
            place = result.winner_place if result.winner == seed else result.exit_place
            table[seed].place, table[seed].eliminated = place, place != 1
    if tournament.status == "finished":
        # A double forfeit puts two players on one place, and leaves a better one empty.
        exits = {seed: -(standing.place or 0) for seed, standing in table.items()}
        for seed, place in pure.places(exits).items():
            table[seed].place = place
