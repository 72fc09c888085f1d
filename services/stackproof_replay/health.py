"""Whether runs are being verified, and how quickly."""

from typing import Any

import sqlalchemy as sa

from stackproof_replay import metrics
from stackproof_replay.models import TOURNAMENT, Pending, StoredRun, db
from stackproof_replay.moderation import queue
from stackproof_service.clock import now_ms
from stackproof_service.messaging import broker
from stackproof_service.messaging.worker import workers_alive

HOUR_MS = 3_600_000
SAMPLED_RUNS = 1_000


def summary() -> dict[str, Any]:
    workers = workers_alive()
    backlog, oldest_seconds = metrics.backlog_now()
    return {
        "status": "ok" if all(workers.values()) else "degraded",
        "redis": broker.is_reachable(),
        "workers": workers,
        "backlog": backlog,
        "oldest_seconds": oldest_seconds,
    }


def details() -> dict[str, Any]:
    latest = sa.select(StoredRun.received_at, StoredRun.settled_at, StoredRun.revision)
    since = now_ms() - HOUR_MS
    with db.read() as session:
        delays = sorted(
            max(0, run.settled_at - run.received_at)
            for run in session.execute(latest.order_by(StoredRun.id.desc()).limit(SAMPLED_RUNS))
            if run.revision == 1 and run.settled_at and run.settled_at >= since
        )
        counts = {
            "tournament_backlog": session.scalar(
                sa.select(sa.func.count()).where(Pending.priority == TOURNAMENT)
            ),
            "awaiting_moderator": queue.size(session),
        }
    return summary() | counts | {"verdict_delay_ms": _spread(delays) if delays else None}


def _spread(ordered: list[int]) -> dict[str, int]:
    count = len(ordered)
    return {
        "runs": count,
        "median": ordered[count // 2],
        "p95": ordered[count * 95 // 100],
        "worst": ordered[-1],
    }
