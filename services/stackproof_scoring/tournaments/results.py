"""What standings are made from, and what they hold for each player."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy.orm import Session

from stackproof_scoring.tournaments.models import Attempt, Entrant, Match, Side, Tournament


class Result(NamedTuple):
    """A match as standings need it, which is far cheaper to read than a `Match`."""

    number: int
    round: int
    status: str
    winning_side: int | None
    decided_by: str | None
    exit_place: int | None
    winner_place: int | None
    seeds: tuple[Any, Any]
    games: tuple[int, int]

    @property
    def winner(self) -> int | None:
        return None if self.winning_side is None else int(self.seeds[self.winning_side])


@dataclass(slots=True)
class Record:
    opponents: list[int] = field(default_factory=list)
    beaten: list[int] = field(default_factory=list)
    byes: int = 0
    games_won: int = 0
    games_lost: int = 0

    @property
    def wins(self) -> int:
        return len(self.beaten)

    @property
    def losses(self) -> int:
        return len(self.opponents) - self.wins

    @property
    def points(self) -> int:
        return self.wins + self.byes

    @property
    def meetings(self) -> Counter[int]:
        return Counter(self.opponents)


@dataclass(slots=True)
class Standing:
    entrant: Entrant
    group: int | None = None
    place: int | None = None
    # Sorts the best first. Unlike a place, it does not change when a better player is removed.
    order: tuple[int, ...] = ()
    eliminated: bool = False
    left_out: bool = False
    record: Record = field(default_factory=Record)
    tie_breaks: dict[str, int] = field(default_factory=dict)
    attempts_used: int = 0
    best: Attempt | None = None

    @property
    def position(self) -> tuple[int, ...]:
        return (self.group or 0, *self.order, self.entrant.seed)

    @property
    def status(self) -> str:
        return self.entrant.out or ("eliminated" if self.eliminated else "active")


def of(session: Session, tournament: Tournament) -> list[Result]:
    of_match = (Match.number, Match.round, Match.status, Match.winning_side, Match.decided_by)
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
        for shared, (one, other) in groupby(rows, key=lambda row: row[:7])
    ]
