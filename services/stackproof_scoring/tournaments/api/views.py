"""Rows as the plain values that the schemas write, made while their transaction is open."""

from collections.abc import Sequence

import sqlalchemy as sa
from sqlalchemy.orm import Session

from stackproof_scoring.tournaments import feed, options, registration, standings
from stackproof_scoring.tournaments.api.match_views import View, columns, player, run
from stackproof_scoring.tournaments.formats import format_of
from stackproof_scoring.tournaments.models import (
    Entrant,
    Event,
    Tournament,
)
from stackproof_service.clock import rfc3339


def summaries(session: Session, tournaments: Sequence[Tournament]) -> list[View]:
    counted = (
        sa.select(Entrant.tournament_id, sa.func.count())
        .where(Entrant.tournament_id.in_([tournament.id for tournament in tournaments]))
        .group_by(Entrant.tournament_id)
    )
    counts = dict(session.execute(counted).all())
    return [
        _summary(session, tournament, counts.get(tournament.id, 0)) for tournament in tournaments
    ]


def detail(session: Session, tournament: Tournament) -> View:
    return _summary(session, tournament, len(tournament.entrants)) | {
        "standings": standing_rows(session, tournament),
        "tie_breaks": format_of(tournament).tie_breaks,
        "cursor": str(feed.newest(session, tournament.id)),
    }


def standing_rows(session: Session, tournament: Tournament) -> list[View]:
    return [
        {
            "place": standing.place,
            "player": player(standing.entrant),
            "seed": standing.entrant.seed,
            "group": standing.group,
            "position": standing.position,
            "entrant_id": standing.entrant.id,
            "qualified": standing.entrant.qualified,
            "left_out": standing.left_out,
            "status": standing.status,
            "checked_in": standing.entrant.checked_in,
            "flag": standing.entrant.flag,
            "wins": standing.record.wins,
            "losses": standing.record.losses,
            "byes": standing.record.byes,
            "points": standing.record.points,
            "tie_breaks": standing.tie_breaks,
            "attempts_used": standing.attempts_used,
            "best": standing.best and run(standing.best),
        }
        for standing in standings.standings(session, tournament)
    ]


def log_entry(one: Event) -> View:
    parts = (
        one.match_number and f"match {one.match_number}",
        one.game and f"game {one.game}",
        one.player_id and (f"winner {one.username}" if one.match_id else one.username),
        one.type == "edited" and one.cause,
        one.deadline and f"until {rfc3339(one.deadline)}",
    )
    return {
        "at": one.at,
        "by": {"id": one.by_id, "username": one.by_name},
        "action": one.type,
        "subject": ", ".join(part for part in parts if part) or "the tournament",
        "reason": one.reason,
    }


def _summary(session: Session, tournament: Tournament, entrant_count: int) -> View:
    return columns(tournament) | {
        "organiser": {"id": tournament.organiser_id, "username": tournament.organiser_name},
        "co_organisers": [
            {"id": one.player_id, "username": one.username} for one in tournament.co_organisers
        ],
        "season_name": tournament.season and tournament.season.name,
        "entrant_count": entrant_count,
        "accepts_entries": registration.accepts_entries(session, tournament),
        "check_in_opens_at": tournament.check_in_opens_at,
        "editable": [options.api_name(name) for name in options.editable(tournament)],
    }
