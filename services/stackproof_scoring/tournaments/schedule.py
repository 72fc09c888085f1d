"""Tournaments that start by themselves, and those that repeat."""

from collections.abc import Sequence
from datetime import UTC, timedelta
from typing import Final
from zoneinfo import ZoneInfo

import sqlalchemy as sa
from sqlalchemy.orm import Session

from stackproof_scoring.models import db, players
from stackproof_scoring.tournaments import editing, feed, registration
from stackproof_scoring.tournaments.models import Tournament
from stackproof_service.clock import now_ms, to_datetime, to_ms
from stackproof_service.logs import log
from stackproof_service.problems import Problem

INTERVALS: Final = {"daily": timedelta(days=1), "weekly": timedelta(weeks=1)}


def keep_schedule() -> None:
    """Each step reads its condition again as the only writer, so every worker may run this."""
    for tournament_id in _ids(_due()):
        try:
            _start(tournament_id)
        except Problem as problem:
            _report(tournament_id, problem)
    for tournament_id in _ids(_to_repeat()):
        try:
            _repeat(tournament_id)
        except Problem as problem:
            log.warning("repeat ended", tournament=tournament_id, cause=problem.detail)
            with db.write() as session:
                _end_series(session, session.get_one(Tournament, tournament_id))


def next_time(starts_at: int, repeat: str, time_zone: str | None) -> int:
    """The first repeat that is still to come, at the same time on the zone's clocks."""
    local = (
        to_datetime(starts_at).astimezone(ZoneInfo(time_zone) if time_zone else UTC)
        + INTERVALS[repeat]
    )
    while to_ms(local) <= now_ms():
        local += INTERVALS[repeat]
    return to_ms(local)


def _due() -> sa.ColumnElement[bool]:
    is_waiting = (Tournament.status == "registration") & Tournament.start_problem.is_(None)
    return is_waiting & (Tournament.starts_at <= now_ms())


def _to_repeat() -> sa.ColumnElement[bool]:
    has_had_its_turn = (Tournament.status != "registration") | Tournament.start_problem.is_not(None)
    return Tournament.repeat.in_(INTERVALS) & Tournament.next_id.is_(None) & has_had_its_turn


def _ids(condition: sa.ColumnElement[bool]) -> Sequence[str]:
    return [row.id for row in db.peek(sa.select(Tournament.id).where(condition))]


def _find(
    session: Session, tournament_id: str, condition: sa.ColumnElement[bool]
) -> Tournament | None:
    return session.scalar(sa.select(Tournament).filter_by(id=tournament_id).where(condition))


def _start(tournament_id: str) -> None:
    with db.write() as session:
        if tournament := _find(session, tournament_id, _due()):
            registration.start(session, tournament)


def _report(tournament_id: str, problem: Problem) -> None:
    with db.write() as session:
        if tournament := _find(session, tournament_id, _due()):
            tournament.start_problem = problem.detail
            feed.record(session, tournament, "start_failed", cause=problem.refusal.code)


def _repeat(tournament_id: str) -> None:
    with db.write() as session:
        last = _find(session, tournament_id, _to_repeat())
        if not (last and last.repeat and last.starts_at):
            return
        organiser = players.find(session, last.organiser_id)
        if not (organiser and last.is_owned_by(organiser)) or organiser.banned or organiser.deleted:
            _end_series(session, last)
            return
        starts_at = next_time(last.starts_at, last.repeat, last.time_zone)
        changes = {"starts_at": starts_at, "repeat": last.repeat}
        if last.closes_at is not None and last.closes_at > last.starts_at:
            changes["closes_at"] = starts_at + last.closes_at - last.starts_at
        # Where players cannot enter themselves, the next would have nobody.
        invited = not last.open_registration
        last.next_id = editing.copy(session, last, changes, organiser, with_entrants=invited).id
        feed.record(session, last, "edited", cause="next")


def _end_series(session: Session, last: Tournament) -> None:
    last.repeat = None
    feed.record(session, last, "edited", cause="repeat")
