"""Turns a format's pairings into matches."""

from collections.abc import Sequence
from itertools import count

from sqlalchemy.orm import Session

from stackproof_scoring.tournaments import feed, tables
from stackproof_scoring.tournaments.formats import elimination, swiss
from stackproof_scoring.tournaments.formats.round_robin import round_robin
from stackproof_scoring.tournaments.models import Entrant, Match, Side, Tournament
from stackproof_service.clock import new_id


def first_matches(session: Session, tournament: Tournament) -> list[Match]:
    """Every match that can be drawn at the start, all of them `waiting`."""
    size = len(tournament.entrants)
    match tournament.format:
        case "single_elimination":
            fixtures = elimination.single_elimination(size, third_place=tournament.third_place)
            return _bracket(session, tournament, fixtures)
        case "double_elimination":
            fixtures = elimination.double_elimination(size, reset=tournament.grand_final_reset)
            return _bracket(session, tournament, fixtures)
        case "round_robin":
            numbers = count(1)
            return [
                _pair(session, tournament, seeds, next(numbers), round_, position)
                for round_, pairs in enumerate(round_robin(size), start=1)
                for position, seeds in enumerate(pairs)
            ]
        case "swiss":
            tournament.rounds = tournament.rounds or swiss.default_rounds(size)
            return next_swiss_round(session, tournament)
    return []


def next_swiss_round(session: Session, tournament: Tournament) -> list[Match]:
    """The next round's matches, or none if the rounds or the players have run out."""
    results = tables.results(session, tournament)
    round_ = max((result.round for result in results), default=0) + 1
    records = tables.records(tournament, results)
    contenders = [
        swiss.Contender(entrant.seed, record.points, record.byes, record.meetings)
        for entrant, record in zip(tournament.entrants, records.values(), strict=True)
        if not entrant.out
    ]
    if round_ > (tournament.rounds or 0) or len(contenders) < 2:
        return []

    pairs, bye = swiss.pair_round(contenders)
    feed.record(session, tournament, "round_paired")
    if bye:
        rest = _pair(session, tournament, (bye, None), 0, round_, len(pairs))
        rest.status, rest.winning_side = "skipped", 0
    first = max((result.number for result in results), default=0) + 1
    return [
        _pair(session, tournament, seeds, first + position, round_, position)
        for position, seeds in enumerate(pairs)
    ]


def _bracket(
    session: Session, tournament: Tournament, fixtures: Sequence[elimination.Fixture]
) -> list[Match]:
    return [
        _add(
            session,
            tournament,
            [
                _seated(tournament, source.number)
                if source.takes == "seed"
                else Side(source_number=source.number, source_takes=source.takes, settled=False)
                for source in fixture.sources
            ],
            number=fixture.number,
            bracket=fixture.bracket,
            round=fixture.round,
            position=fixture.position,
            exit_place=fixture.exit_place,
            winner_place=fixture.winner_place,
        )
        for fixture in fixtures
    ]


def _pair(
    session: Session,
    tournament: Tournament,
    seeds: Sequence[int | None],
    number: int,
    round_: int,
    position: int,
) -> Match:
    sides = [_seated(tournament, seed) for seed in seeds]
    place = {"number": number, "round": round_, "position": position}
    return _add(session, tournament, sides, bracket=tournament.format, **place)


def _seated(tournament: Tournament, seed: int | None) -> Side:
    entrant: Entrant | None = tournament.entrants[seed - 1] if seed else None
    return Side(entrant=entrant, settled=True)


def _add(session: Session, tournament: Tournament, sides: list[Side], **columns: object) -> Match:
    for index, side in enumerate(sides):
        side.side, side.tournament_id = index, tournament.id
    match = Match(id=new_id(), tournament=tournament, status="waiting", sides=sides, **columns)
    session.add(match)
    return match
