"""Stores the verdicts that come back from scoring."""

from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import Session

from stackproof_replay import concealment, metrics
from stackproof_replay.backlog import queueing
from stackproof_replay.models import Pending, StoredRun, db
from stackproof_replay.reverification import comparing
from stackproof_service.clock import now_ms
from stackproof_service.http import long_poll
from stackproof_service.logs import log
from stackproof_service.messaging.messages import Settle, Verdict
from stackproof_service.storage.lookups import among

_AWAITED = (
    sa.select(StoredRun.id, StoredRun.revision, StoredRun.received_at, StoredRun.removed_because)
    .add_columns(StoredRun.rank, StoredRun.personal_best)
    .where(among(StoredRun.id, "ids"))
    .where(StoredRun.status == "pending")
)
_STORE = sa.update(StoredRun).where(StoredRun.id == sa.bindparam("run_id"))
_DONE = sa.delete(Pending).where(among(Pending.run_id, "ids"))


def settle(message: Settle) -> None:
    # If this commit is lost, the runs are still in the backlog and scoring repeats its verdicts.
    with db.write(durable=bool(message.reopen)) as session:
        rows = _store(session, message.verdicts)
        concealment.record(session, message.games)
        if message.reopen:
            # With the revision, so that a repeat of this message reopens nothing.
            key = sa.tuple_(StoredRun.id, StoredRun.revision)
            queueing.reopen(session, key.in_(list(message.reopen.items())))
    if rows:
        long_poll.notify(*(row["run_id"] for row in rows))
    for row in rows:
        log.info("run settled", service="replay", run_id=row["run_id"], status=row["status"])


def _store(session: Session, verdicts: Sequence[Verdict]) -> list[dict[str, Any]]:
    connection = session.connection()
    by_id = {verdict.run_id: verdict for verdict in verdicts}
    runs = [
        run
        for run in connection.execute(_AWAITED, {"ids": list(by_id)})
        if run.revision <= by_id[run.id].revision
    ]
    if not runs:
        return []
    now = now_ms()
    rows = [_row(by_id[run.id], run, now) for run in runs]
    connection.execute(_STORE, rows)
    connection.execute(_DONE, {"ids": [run.id for run in runs]})
    waits = [max(0, now - run.received_at) for run in runs if run.revision == 1]
    metrics.count_verdicts(session, [row["status"] for row in rows], waits)
    comparing.record(session, [row for row in rows if row["revision"] > 1])
    return rows


def _row(verdict: Verdict, run: Any, now: int) -> dict[str, Any]:
    outcome = dict(vars(verdict.outcome))
    if verdict.status == "removed" and run.removed_because:
        outcome["reason"] = {"code": "removed", "detail": run.removed_because}
    # A record says what was so when the run first reached the boards.
    first = verdict if run.rank is None else run
    return {
        "run_id": verdict.run_id,
        "revision": verdict.revision,
        "status": verdict.status,
        "outcome": outcome,
        "rank": first.rank,
        "personal_best": first.personal_best,
        "flags": [vars(flag) for flag in verdict.flags] or None,
        "settled_at": now,
    }
