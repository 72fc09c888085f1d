"""A draw: fixtures, which say who meets whom, and storing them as matches."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import sqlalchemy as sa
from sqlalchemy.orm import Session

from stackproof_scoring.tournaments.models import Match, Side, Tournament
from stackproof_service.clock import new_id


class Source(NamedTuple):
    """Where a side's player comes from: a seed, or the winner or loser of a numbered match."""

    takes: Literal["seed", "winner", "loser"]
    number: int


@dataclass(frozen=True, slots=True)
class Fixture:
    number: int
    bracket: str
    round: int
    position: int
    sources: tuple[Source, Source]
    # The place of a player whose tournament ends here: beaten for good, or one of two who forfeit.
    exit_place: int = 0
    # The place of the winner, where no match follows.
    winner_place: int | None = None
    group: int | None = None
    best_of: int = 1
    if_needed: bool = False  # Earlier results may leave it nothing to decide.


NOBODY = Source("seed", 0)


def round_of(
    bracket: str, round_: int, pairs: Iterable[tuple[int, int]], numbers: Iterable[int]
) -> list[Fixture]:
    return [
        Fixture(number, bracket, round_, position, (Source("seed", one), Source("seed", other)))
        for (position, (one, other)), number in zip(enumerate(pairs), numbers, strict=False)
    ]


def store(
    session: Session, tournament: Tournament, fixtures: Iterable[Fixture], **state: object
) -> None:
    """As plain rows: making an object of each costs several times as much."""
    session.flush()  # An entrant has no id until then.
    seeded = {Source("seed", entrant.seed): entrant.id for entrant in tournament.entrants}
    copied = (
        "number",
        "bracket",
        "round",
        "position",
        "group",
        "best_of",
        "exit_place",
        "winner_place",
    )
    matches: list[dict[str, Any]] = []
    sides: list[dict[str, Any]] = []
    for fixture in fixtures:
        match = {"id": new_id(), "tournament_id": tournament.id, **state}
        matches.append(match | {name: getattr(fixture, name) for name in copied})
        for side, source in enumerate(fixture.sources):
            is_seed = source.takes == "seed"
            sides.append(
                {
                    "match_id": match["id"],
                    "side": side,
                    "tournament_id": tournament.id,
                    "settled": is_seed,
                    "entrant_id": seeded.get(source),
                    "source_number": None if is_seed else source.number,
                    "source_takes": None if is_seed else source.takes,
                }
            )
    for table, rows in ((Match, matches), (Side, sides)):
        session.execute(sa.insert(table).execution_options(render_nulls=True), rows)


def waiting(
    session: Session, tournament: Tournament, which: sa.ColumnElement[bool]
) -> Sequence[Match]:
    waiting = sa.select(Match).filter_by(tournament_id=tournament.id, status="waiting")
    return session.scalars(waiting.where(which).order_by(Match.number)).all()
