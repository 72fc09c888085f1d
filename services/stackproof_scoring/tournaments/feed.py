"""A tournament's events: the public feed, and the audit log within it."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import sqlalchemy as sa
from sqlalchemy.orm import Session

from stackproof_scoring.tournaments.models import Entrant, Event, Match, Tournament
from stackproof_service.clock import now_ms
from stackproof_service.http import long_poll
from stackproof_service.storage.database import after_commit

EventType = Literal[
    "created",
    "entered",
    "withdrew",
    "checked_in",
    "seeded",
    "started",
    "round_paired",
    "match_opened",
    "bye",
    "player_ready",
    "player_unready",
    "game_began",
    "attempt_began",
    "run_judged",
    "run_revised",
    "run_held",
    "attempt_returned",
    "game_finished",
    "game_tied",
    "game_voided",
    "match_finished",
    "match_flagged",
    "result_set",
    "result_undone",
    "deadline_changed",
    "disqualified",
    "reinstated",
    "player_banned",
    "player_unbanned",
    "player_deleted",
    "standings_changed",
    "closed",
    "finished",
    "reopened",
    "cancelled",
]


class Ruling(NamedTuple):
    """Which organiser did something, and why."""

    by_id: str
    reason: str | None = None


def topic(tournament_id: str) -> str:
    return f"tournament:{tournament_id}"


def record(
    session: Session,
    about: Tournament | Match,
    type_: EventType,
    entrant: Entrant | None = None,
    *,
    game: int | None = None,
    deadline: int | None = None,
    cause: str | None = None,
    ruling: Ruling | None = None,
) -> None:
    event = Event(at=now_ms(), type=type_, game=game, deadline=deadline, cause=cause)
    if isinstance(about, Match):
        event.match_id, event.match_number = about.id, about.number
        about = about.tournament
    event.tournament_id = about.id
    if entrant:
        event.player_id = entrant.player_id
    if ruling:
        event.by_id, event.reason = ruling
    session.add(event)

    topics = session.info.setdefault("changed_tournaments", set())
    if not topics:
        after_commit(session, lambda: long_poll.notify(*topics))
    topics.add(topic(about.id))


def newest(session: Session, tournament_id: str) -> int:
    last = sa.select(sa.func.max(Event.id)).filter_by(tournament_id=tournament_id)
    return session.scalar(last) or 0


def since(session: Session, tournament: Tournament, cursor: int, count: int) -> Sequence[Event]:
    """Writers take turns, so ids rise in the order of commits and a cursor misses nothing."""
    events = sa.select(Event).filter_by(tournament_id=tournament.id).where(Event.id > cursor)
    return session.scalars(events.order_by(Event.id).limit(count)).all()


def rulings(
    session: Session, tournament: Tournament, before: int | None, count: int
) -> Sequence[Event]:
    events = sa.select(Event).filter_by(tournament_id=tournament.id).where(Event.by_id.is_not(None))
    if before is not None:
        events = events.where(Event.id < before)
    return session.scalars(events.order_by(Event.id.desc()).limit(count)).all()
