"""Players' reports on runs. A moderator's decision closes them, and taking it back reopens them."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import Session

from stackproof_replay import archive
from stackproof_replay.models import db, players
from stackproof_replay.moderation.models import ClosedReport, Report
from stackproof_replay.moderation.refusals import ALREADY_REPORTED, OWN_RUN, WRONG_STATUS
from stackproof_service.clock import now_ms, rfc3339
from stackproof_service.http.paging import Page, page_after
from stackproof_service.messaging.messages import PlayerState

Shown = dict[str, Any]

_FIELDS = ("run_id", "reporter_id", "reason", "at")
_ALL = sa.union_all(
    sa.select(*(getattr(Report, name) for name in _FIELDS), sa.true().label("open")),
    sa.select(*(getattr(ClosedReport, name) for name in _FIELDS), sa.false().label("open")),
).subquery()


def add(run_id: str, reporter: PlayerState, reason: str) -> Shown:
    with db.write() as session:
        record = archive.find_in(session, run_id)
        if record["player_id"] == reporter.id:
            raise OWN_RUN(f"run {run_id} is your own")
        if not record["reportable"]:
            raise WRONG_STATUS(f"run {run_id} is {record['status']}, so it cannot be reported")
        if earlier := session.get(Report, (run_id, reporter.id)):
            raise ALREADY_REPORTED(
                f"you reported run {run_id} at {rfc3339(earlier.at)}, and a moderator will look"
            )
        report = Report(run_id=run_id, reporter_id=reporter.id, reason=reason, at=now_ms())
        session.add(report)
    return {"at": report.at, "by": reporter, "reason": reason, "open": True}


def on_runs(session: Session, run_ids: Collection[str]) -> dict[str, list[Shown]]:
    """Open and closed reports, oldest first, by run."""
    query = sa.select(_ALL).where(_ALL.c.run_id.in_(run_ids)).order_by(_ALL.c.at)
    rows = session.execute(query).mappings().all()
    reporters = players.find_all(session, {row["reporter_id"] for row in rows})
    reports = defaultdict(list)
    for row in rows:
        reports[row["run_id"]].append({**row, "by": reporters[row["reporter_id"]]})
    return reports


def made_by(reporter_id: str, limit: int, cursor: str | None) -> Page[Shown]:
    query = sa.select(_ALL).filter_by(reporter_id=reporter_id).order_by(_ALL.c.at, _ALL.c.run_id)
    rows = [row._asdict() for row in db.peek(query)]
    return page_after(rows, limit, cursor, lambda row: (row["at"], int(row["run_id"], 16)))


def any_open(session: Session, run_id: str) -> bool:
    return bool(session.scalar(sa.select(sa.exists().where(Report.run_id == run_id))))


def close(session: Session, run_id: str, decision_id: str) -> None:
    rows = sa.select(*(getattr(Report, name) for name in _FIELDS), sa.literal(decision_id))
    rows = rows.where(Report.run_id == run_id)
    session.execute(sa.insert(ClosedReport).from_select([*_FIELDS, "decision_id"], rows))
    session.execute(sa.delete(Report).filter_by(run_id=run_id))


def reopen(session: Session, decision_id: str) -> None:
    """Whoever has reported the run again since then keeps their newer report."""
    for closed in session.scalars(sa.select(ClosedReport).filter_by(decision_id=decision_id)).all():
        if session.get(Report, (closed.run_id, closed.reporter_id)) is None:
            session.add(Report(**{name: getattr(closed, name) for name in _FIELDS}))
            session.delete(closed)
