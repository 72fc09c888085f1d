"""Matches, games and runs as the plain values that their schemas write."""

from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import Session

from stackproof_scoring.models import Base
from stackproof_scoring.tournaments import games
from stackproof_scoring.tournaments.models import (
    Attempt,
    Entrant,
    Event,
    Game,
    Match,
    Side,
    Tournament,
)
from stackproof_service.clock import now_ms
from stackproof_service.identity.tickets import Ticket

View = dict[str, Any]


def matches(session: Session, tournament: Tournament, listed: Sequence[Match]) -> list[View]:
    feeders = {side.source_number for match in listed for side in match.sides} - {None}
    numbered = sa.select(Match.number, Match.id).where(
        Match.tournament_id == tournament.id, Match.number.in_(feeders)
    )
    ids = dict(session.execute(numbered).all()) if feeders else {}
    return [
        columns(match)
        | {
            "players": [player(entrant) for entrant in match.players],
            "winner": player(match.winner),
            "sides": [_side(side, ids) for side in match.sides],
            "games": [_game(game) for game in match.games],
            "flag": match.attention,
            "version": match.version,
        }
        for match in listed
    ]


def match(session: Session, one: Match) -> View:
    return matches(session, one.tournament, [one])[0]


def ticket(attempt: Attempt) -> View:
    """The ticket of an attempt that has been collected. It is the same every time."""
    assert attempt.issued_at is not None
    assert attempt.collected_at is not None
    entrant, tournament = attempt.entrant, attempt.entrant.tournament
    match = attempt.game.match if attempt.game else None
    rival = attempt.game and next(one for one in attempt.game.attempts if one is not attempt)
    issued = Ticket(
        attempt.id,
        entrant.player_id,
        tournament.mode,
        attempt.rules,
        attempt.seed,
        attempt.issued_at,
        game=attempt.id,
        countdown_ms=max(0, attempt.issued_at - attempt.collected_at),
        tournament_id=tournament.id,
        match_id=match.id if match else None,
        has_own_seed=not rival or rival.seed != attempt.seed,
        opponent_id=rival.entrant.player_id if rival else None,
        rival=rival.id if rival else None,
        organiser_id=tournament.organiser_id,
    )
    return issued.as_view() | {
        "tournament": tournament.id,
        "match": issued.match_id,
        "game": attempt.number,
        "require_paced": tournament.require_paced,
    }


def event(one: Event) -> View:
    return columns(one) | {"match": one.match_id, "player": player(one)}


def columns(row: Base) -> View:
    return {name: getattr(row, name) for name in row.__table__.columns.keys()}  # noqa: SIM118


def player(row: Entrant | Event | None) -> View | None:
    if row is None or row.player_id is None:
        return None
    return {"id": row.player_id, "username": row.username, "bot": bool(row.bot)}


def _side(side: Side, match_ids: dict[int, str]) -> View:
    number = side.source_number
    return {
        "player": player(side.entrant),
        "seed": side.entrant and side.entrant.seed,
        "wins": side.wins,
        "ready": side.match.status == "open" and (side.ready_until or 0) > now_ms(),
        "show_up_by": side.show_up_by,
        "source": number
        and {"match": match_ids[number], "number": number, "takes": side.source_takes},
    }


def _game(game: Game) -> View:
    attempts = [game.attempt_of(entrant) for entrant in game.match.players]
    runs = [run(attempt) for attempt in attempts if attempt.outcome]
    broadcasts = [attempt.id for attempt in attempts]
    return columns(game) | {"winner": player(game.winner), "runs": runs, "broadcasts": broadcasts}


def run(attempt: Attempt) -> View:
    fault = games.fault_of(attempt)
    not_counted = fault and {"code": fault, "detail": games.explain(fault, attempt.outcome or {})}
    extra = {"player": player(attempt.entrant), "counts": not fault, "not_counted": not_counted}
    return columns(attempt) | (attempt.outcome or {}) | extra
