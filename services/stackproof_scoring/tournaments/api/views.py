"""Rows as the plain values that the schemas write, made while their transaction is open."""

from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import Session

from stackproof_scoring.models import Base
from stackproof_scoring.tournaments import feed, standings
from stackproof_scoring.tournaments.formats import format_of
from stackproof_scoring.tournaments.models import (
    Attempt,
    Entrant,
    Event,
    Game,
    Match,
    Side,
    Tournament,
)
from stackproof_scoring.tournaments.play import Issued
from stackproof_service.clock import now_ms, rfc3339

View = dict[str, Any]


def summaries(session: Session, tournaments: Sequence[Tournament]) -> list[View]:
    counted = (
        sa.select(Entrant.tournament_id, sa.func.count())
        .where(Entrant.tournament_id.in_([tournament.id for tournament in tournaments]))
        .group_by(Entrant.tournament_id)
    )
    counts = dict(session.execute(counted).all())
    return [_summary(tournament, counts.get(tournament.id, 0)) for tournament in tournaments]


def detail(session: Session, tournament: Tournament) -> View:
    return _summary(tournament, len(tournament.entrants)) | {
        "standings": standing_rows(session, tournament),
        "tie_breaks": format_of(tournament).tie_breaks,
        "cursor": str(feed.newest(session, tournament.id)),
    }


def standing_rows(session: Session, tournament: Tournament) -> list[View]:
    return [
        {
            "place": standing.place,
            "player": _player(standing.entrant),
            "seed": standing.entrant.seed,
            "status": standing.status,
            "checked_in": standing.entrant.checked_in,
            "flag": standing.entrant.flag,
            "wins": standing.record.wins,
            "losses": standing.record.losses,
            "byes": standing.record.byes,
            "points": standing.record.points,
            "tie_breaks": standing.tie_breaks,
            "attempts_used": standing.attempts_used,
            "best": standing.best and _run(standing.best),
        }
        for standing in standings.standings(session, tournament)
    ]


def matches(session: Session, tournament: Tournament, listed: Sequence[Match]) -> list[View]:
    feeders = {side.source_number for match in listed for side in match.sides} - {None}
    numbered = sa.select(Match.number, Match.id).where(
        Match.tournament_id == tournament.id, Match.number.in_(feeders)
    )
    ids = dict(session.execute(numbered).all())
    return [
        _columns(match)
        | {
            "players": [_player(entrant) for entrant in match.players],
            "winner": _player(match.winner),
            "sides": [_side(side, ids) for side in match.sides],
            "games": [_game(game) for game in match.games],
            "best_of": tournament.best_of,
        }
        for match in listed
    ]


def match(session: Session, one: Match) -> View:
    return matches(session, one.tournament, [one])[0]


def event(one: Event) -> View:
    return _columns(one) | {
        "match": one.match_id,
        "player": _player(one),
    }


def log_entry(one: Event) -> View:
    parts = (
        one.match_number and f"match {one.match_number}",
        one.game and f"game {one.game}",
        one.player_id and (f"winner {one.username}" if one.match_id else one.username),
        one.deadline and f"until {rfc3339(one.deadline)}",
    )
    return {
        "at": one.at,
        "by": {"id": one.by_id, "username": one.by_name},
        "action": one.type,
        "subject": ", ".join(part for part in parts if part) or "the tournament",
        "reason": one.reason,
    }


def ticket(issued: Issued) -> View:
    copied = ("sealed", "mode", "rules", "seed", "issued_at", "expires_at")
    return vars(issued) | {name: getattr(issued.ticket, name) for name in copied}


def _columns(row: Base) -> View:
    return {name: getattr(row, name) for name in row.__table__.columns.keys()}  # noqa: SIM118


def _summary(tournament: Tournament, entrant_count: int) -> View:
    organiser = {"id": tournament.organiser_id, "username": tournament.organiser_name}
    return _columns(tournament) | {"organiser": organiser, "entrant_count": entrant_count}


def _player(row: Entrant | Event | None) -> View | None:
    return {"id": row.player_id, "username": row.username} if row and row.player_id else None


def _side(side: Side, match_ids: dict[int, str]) -> View:
    number = side.source_number
    return {
        "player": _player(side.entrant),
        "seed": side.entrant and side.entrant.seed,
        "wins": side.wins,
        "ready": side.match.status == "open" and (side.ready_until or 0) > now_ms(),
        "source": number
        and {"match": match_ids[number], "number": number, "takes": side.source_takes},
    }


def _game(game: Game) -> View:
    attempts = [game.attempt_of(entrant) for entrant in game.match.players]
    runs = [_run(attempt) for attempt in attempts if attempt.outcome]
    return _columns(game) | {"winner": _player(game.winner), "runs": runs}


def _run(attempt: Attempt) -> View:
    return _columns(attempt) | (attempt.outcome or {}) | {"player": _player(attempt.entrant)}
