"""All that a moderator needs to decide about one run."""

from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import Session

from stackproof_replay import archive
from stackproof_replay.models import StoredRun, db, players
from stackproof_replay.moderation import evidence, log, queue, reports
from stackproof_replay.moderation.models import ClosedReport, LogEntry, Report

MOST_DECISIONS = 50


def case_of(run_id: str) -> dict[str, Any]:
    with db.read() as session:
        record = archive.find_in(session, run_id)
        return {
            "run": record,
            "reports": reports.on_runs(session, [run_id])[run_id],
            "decisions": log.latest(session, MOST_DECISIONS, LogEntry.subject == run_id),
            "queued": queue.has(session, run_id),
            "player": _history(session, record["player_id"]),
            "fair_play": evidence.on_run(session, archive.stored(session, run_id)),
        }


def _history(session: Session, player_id: str) -> dict[str, Any]:
    theirs = StoredRun.player_id == player_id
    # A run that only stopped short of its goal is nothing against its player.
    is_unfinished = (StoredRun.status == "rejected") & queue.FELL_SHORT
    verdict = sa.case((is_unfinished, "unfinished"), else_=StoredRun.status).label("verdict")
    verdicts = sa.select(verdict).where(theirs).subquery()
    counts = sa.select(verdicts.c.verdict, sa.func.count()).group_by(verdicts.c.verdict)
    reported = sa.union(sa.select(Report.run_id), sa.select(ClosedReport.run_id))
    player = players.find(session, player_id)
    return {
        "banned": player is not None and player.banned,
        "runs": dict(session.execute(counts).all()),
        "reported_runs": session.scalar(
            sa.select(sa.func.count()).where(theirs, StoredRun.id.in_(reported))
        ),
        "decisions": log.latest(session, MOST_DECISIONS, LogEntry.player_id == player_id),
    }
