"""Starts a re-verification, and compares each new verdict with the old one."""

from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import Session

from stackproof_replay import archive
from stackproof_replay.backlog import queueing, sending
from stackproof_replay.models import StoredRun, db, players
from stackproof_replay.moderation import log
from stackproof_replay.reverification.models import Comparison, Reverification
from stackproof_service.clock import new_id, now_ms
from stackproof_service.http import long_poll
from stackproof_service.http.paging import Page, id_in, page
from stackproof_service.messaging.messages import PlayerState
from stackproof_service.problems import INVALID, quoted
from stackproof_service.storage.database import after_commit
from stackproof_service.storage.lookups import existing


def start(admin: PlayerState, choice: dict[str, Any]) -> str:
    """Pending runs are left out: they have no verdict to compare with."""
    with db.write() as session:
        which = sa.and_(StoredRun.status != "pending", *_conditions(session, choice))
        total = session.execute(sa.select(sa.func.count()).where(which)).scalar_one()
        job = Reverification(id=new_id(), started_at=now_ms(), total=total)
        session.add(job)
        session.flush()
        before = sa.select(sa.literal(job.id), StoredRun.id, StoredRun.status, StoredRun.outcome)
        columns = ["reverification_id", "run_id", "status_before", "outcome_before"]
        session.execute(sa.insert(Comparison).from_select(columns, before.where(which)))
        queueing.reopen(session, which, urgent=False)
        log.note(session, admin, "reverify", job.id, choice.get("reason"))
    sending.send_more()
    return job.id


def record(session: Session, settled: Sequence[dict[str, Any]]) -> None:
    """Take in newly stored verdicts, some of which a re-verification may be waiting for."""
    if not settled:
        return
    rows = {row["run_id"]: row for row in settled}
    awaited = Comparison.run_id.in_(rows) & Comparison.status_after.is_(None)
    jobs = set()
    for comparison in session.scalars(sa.select(Comparison).where(awaited)):
        jobs.add(comparison.reverification_id)
        row = rows[comparison.run_id]
        before = comparison.status_before, archive.NO_OUTCOME | comparison.outcome_before
        if before == (row["status"], row["outcome"]):
            session.delete(comparison)
        else:
            comparison.status_after, comparison.outcome_after = row["status"], row["outcome"]
    if jobs:
        after_commit(session, lambda: long_poll.notify(*jobs))


def await_end(job_id: str, seconds: float) -> dict[str, Any]:
    return long_poll.wait_for(
        job_id, lambda: _progress(job_id), lambda job: not job["pending"], seconds
    )


def differences(job_id: str, limit: int, cursor: str | None) -> Page[dict[str, Any]]:
    query = (
        sa.select(Comparison)
        .where(Comparison.reverification_id == job_id, Comparison.status_after.is_not(None))
        .where(Comparison.run_id > (id_in(cursor) if cursor else ""))
        .order_by(Comparison.run_id)
    )
    with db.read() as session:
        _find(session, job_id)
        entries = [
            {
                "run_id": row.run_id,
                "before": {"status": row.status_before, **row.outcome_before},
                "after": {"status": row.status_after, **(row.outcome_after or {})},
            }
            for row in session.scalars(query.limit(limit + 1))
        ]
    return page(entries, limit, lambda entry: entry["run_id"])


def _progress(job_id: str) -> dict[str, Any]:
    counts = sa.select(sa.func.count(), sa.func.count(Comparison.status_after))
    with db.read() as session:
        job = _find(session, job_id)
        kept, different = session.execute(counts.filter_by(reverification_id=job_id)).one()
    return {
        "id": job.id,
        "status": "running" if kept > different else "finished",
        "started_at": job.started_at,
        "total": job.total,
        "pending": kept - different,
        "different": different,
    }


def _find(session: Session, job_id: str) -> Reverification:
    return existing(session, Reverification, job_id, "re-verification")


def _conditions(session: Session, choice: dict[str, Any]) -> list[sa.ColumnElement[bool]]:
    conditions = [
        getattr(StoredRun, name) == choice[name] for name in ("mode", "status") if name in choice
    ]
    if "since" in choice:
        conditions.append(StoredRun.received_at >= choice["since"])
    if "until" in choice:
        conditions.append(StoredRun.received_at < choice["until"])
    if "player" in choice:
        player = players.find_named(session, choice["player"])
        if player is None:
            raise INVALID(f"player: there is no player {quoted(choice['player'])}")
        conditions.append(StoredRun.player_id == player.id)
    if "run_ids" in choice:
        listed = StoredRun.id.in_(choice["run_ids"])
        known = set(session.scalars(sa.select(StoredRun.id).where(listed)))
        for index, run_id in enumerate(choice["run_ids"]):
            if run_id not in known:
                raise INVALID(f"run_ids[{index}]: there is no run {quoted(run_id)}")
        conditions.append(listed)
    return conditions
