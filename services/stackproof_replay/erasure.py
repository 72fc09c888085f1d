"""Erases a deleted player: their runs, their reports, and their name in what others wrote."""

import sqlalchemy as sa
from sqlalchemy.orm import Session

from stackproof_replay.models import StoredRun
from stackproof_replay.moderation.models import ClosedReport, LogEntry, Report
from stackproof_service.identity.mentions import Mentions
from stackproof_service.messaging.messages import PlayerState


def erase(session: Session, player_id: str, known_as: PlayerState | None) -> None:
    """`known_as` is the player's last state before the deletion."""
    about_them = sa.update(LogEntry).filter_by(player_id=player_id)
    session.execute(about_them.values(reason=None, player_id=None))
    session.execute(sa.delete(StoredRun).filter_by(player_id=player_id))
    for table in (Report, ClosedReport):
        session.execute(sa.delete(table).filter_by(reporter_id=player_id))
    if known_as:
        _replace_names(session, player_id, Mentions(known_as))


def _replace_names(session: Session, player_id: str, mentions: Mentions) -> None:
    # Ids sort by the time at which they were made.
    entries = sa.select(LogEntry).where(LogEntry.id > player_id, LogEntry.reason.is_not(None))
    for entry in session.scalars(entries).all():
        if entry.reason and (reason := mentions.removed_from(entry.reason)) != entry.reason:
            entry.reason = reason
            _replace_in_removal(session.get(StoredRun, entry.subject), mentions)
    closed = sa.select(ClosedReport).where(ClosedReport.decision_id > player_id)
    for reports in (session.scalars(sa.select(Report)), session.scalars(closed)):
        for report in reports.all():
            report.reason = mentions.removed_from(report.reason)


def _replace_in_removal(run: StoredRun | None, mentions: Mentions) -> None:
    if run and run.removed_because:
        run.removed_because = mentions.removed_from(run.removed_because)
        if run.status == "removed" and run.outcome:
            reason = {"code": "removed", "detail": run.removed_because}
            run.outcome = run.outcome | {"reason": reason}
