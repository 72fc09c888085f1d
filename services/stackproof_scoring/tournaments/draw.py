"""Turns a format's pairings into matches."""

from collections.abc import Iterable, Sequence
from itertools import count
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import Session

from stackproof_scoring.tournaments import feed, standings
from stackproof_scoring.tournaments.formats import elimination, swiss
from stackproof_scoring.tournaments.formats.elimination import Fixture, Source
from stackproof_scoring.tournaments.formats.round_robin import round_robin
from stackproof_scoring.tournaments.models import Match, Side, Tournament
from stackproof_service.clock import new_id

NOBODY = Source("seed", 0)


def first_matches(session: Session, tournament: Tournament) -> Sequence[Match]:
    """Draw every match that can be drawn at the start. Returns those that can be played first."""
    size = len(tournament.entrants)
    match tournament.format:
        case "single_elimination":
            fixtures = elimination.single_elimination(size, third_place=tournament.third_place)
        case "double_elimination":
            fixtures = elimination.double_elimination(size, reset=tournament.grand_final_reset)
        case "round_robin":
            numbers = count(1)
            fixtures = [
                fixture
                for round_, pairs in enumerate(round_robin(size), start=1)
                for fixture in _round("round_robin", round_, pairs, numbers)
            ]
        case "swiss":
            tournament.rounds = tournament.rounds or swiss.default_rounds(size)
            return next_swiss_round(session, tournament)
        case _:
            return []
    _store(session, tournament, fixtures)
    is_round_robin = tournament.format == "round_robin"
    can_begin = Match.round == 1 if is_round_robin else ~Match.sides.any(~Side.settled)
    return _waiting(session, tournament, can_begin)


def next_swiss_round(session: Session, tournament: Tournament) -> Sequence[Match]:
    """The next round's matches, or none if the rounds or the players have run out."""
    results = standings.results(session, tournament)
    round_ = max((result.round for result in results), default=0) + 1
    records = standings.records(tournament, results)
    contenders = [
        swiss.Contender(entrant.seed, record.points, record.byes, record.meetings)
        for entrant, record in zip(tournament.entrants, records.values(), strict=True)
        if not entrant.out
    ]
    rounds_after = (tournament.rounds or 0) - round_
    if rounds_after < 0 or len(contenders) < 2:
        return []

    pairs, bye = swiss.pair_round(contenders, rounds_after)
    feed.record(session, tournament, "round_paired")
    numbers = count(max((result.number for result in results), default=0) + 1)
    _store(session, tournament, _round("swiss", round_, pairs, numbers))
    if bye:
        rest = Fixture(0, "swiss", round_, len(pairs), (Source("seed", bye), NOBODY))
        _store(session, tournament, [rest], status="skipped", winning_side=0)
    return _waiting(session, tournament, Match.round == round_)


def _round(
    bracket: str, round_: int, pairs: Iterable[tuple[int, int]], numbers: Iterable[int]
) -> list[Fixture]:
    return [
        Fixture(number, bracket, round_, position, (Source("seed", one), Source("seed", other)))
        for (position, (one, other)), number in zip(enumerate(pairs), numbers, strict=False)
    ]


def _store(
    session: Session, tournament: Tournament, fixtures: Iterable[Fixture], **state: object
) -> None:
    """As plain rows: making an object of each costs several times as much."""
    seated = {Source("seed", entrant.seed): entrant.id for entrant in tournament.entrants}
    copied = ("number", "bracket", "round", "position", "exit_place", "winner_place")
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
                    "entrant_id": seated.get(source),
                    "source_number": None if is_seed else source.number,
                    "source_takes": None if is_seed else source.takes,
                }
            )
    for table, rows in ((Match, matches), (Side, sides)):
        session.execute(sa.insert(table).execution_options(render_nulls=True), rows)


def _waiting(
    session: Session, tournament: Tournament, which: sa.ColumnElement[bool]
) -> Sequence[Match]:
    waiting = sa.select(Match).filter_by(tournament_id=tournament.id, status="waiting")
    return session.scalars(waiting.where(which).order_by(Match.number)).all()
