"""What awaits a moderator: held runs, and runs that players have reported."""

from typing import Any

import sqlalchemy as sa

from stackproof_replay import archive
from stackproof_replay.models import StoredRun, db, players
from stackproof_replay.moderation.decisions import WRONG_STATUS
from stackproof_replay.moderation.models import Report
from stackproof_service.clock import now_ms
from stackproof_service.http.paging import Page, id_in, page
from stackproof_service.messaging.messages import PlayerState


def report(run_id: str, reporter: PlayerState, reason: str) -> dict[str, Any]:
    """A player has one open report on a run; a second replaces the first."""
    with db.write() as session:
        run = archive.stored(session, run_id)
        if run.status != "verified":
            raise WRONG_STATUS(f"run {run.id} is {run.status}; only a verified run can be reported")
        new = Report(run_id=run.id, reporter_id=reporter.id, reason=reason, at=now_ms())
        session.merge(new)
    return _shown(new, reporter)


def oldest_first(limit: int, cursor: str | None) -> Page[dict[str, Any]]:
    after = id_in(cursor) if cursor else ""
    # A literal, since only that lets the database use its index of held runs.
    held = sa.select(StoredRun.id).where(sa.text("status = 'held'"), StoredRun.id > after)
    # A reported run may since have been rejected, which leaves nothing to decide.
    reported = sa.select(Report.run_id).join(StoredRun)
    reported = reported.where(Report.run_id > after, StoredRun.status != "rejected")
    with db.read() as session:
        ids = session.scalars(sa.union(held, reported).order_by("id").limit(limit + 1)).all()
        records = archive.find_all(session, ids)
        reports = session.scalars(
            sa.select(Report).where(Report.run_id.in_(ids)).order_by(Report.at)
        ).all()
        reporters = players.find_all(session, {report.reporter_id for report in reports})
    entries: dict[str, dict[str, Any]] = {id: {"run": records[id], "reports": []} for id in ids}
    for one in reports:
        entries[one.run_id]["reports"].append(_shown(one, reporters[one.reporter_id]))
    return page(list(entries.values()), limit, lambda entry: entry["run"]["id"])


def _shown(report: Report, reporter: PlayerState) -> dict[str, Any]:
    return {"at": report.at, "by": reporter, "reason": report.reason}
