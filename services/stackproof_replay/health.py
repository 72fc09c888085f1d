"""Whether runs are being verified, and how quickly."""

import shutil
from typing import Any

import sqlalchemy as sa

from stackproof_replay import metrics
from stackproof_replay.models import TOURNAMENT, Pending, StoredRun, Tally, db
from stackproof_replay.moderation import queue
from stackproof_service.clock import now_ms
from stackproof_service.messaging import broker
from stackproof_service.messaging.worker import workers_alive
from stackproof_service.storage.outages import working_databases

LAST_BACKUP = "last_backup"
LEAST_FREE_BYTES = 1 << 20
HOUR_MS = 3_600_000
SAMPLED_RUNS = 1_000


def summary() -> dict[str, Any]:
    workers = workers_alive()
    databases = working_databases() | ({"replay": False} if _is_disk_full() else {})
    backlog, oldest_seconds = metrics.backlog_now()
    return {
        "status": "ok" if all(workers.values()) and all(databases.values()) else "degraded",
        "redis": broker.is_reachable(),
        "workers": workers,
        "databases": databases,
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
            "last_backup": session.scalar(sa.select(Tally.value).filter_by(name=LAST_BACKUP)),
        }
    return summary() | counts | {"verdict_delay_ms": _spread(delays) if delays else None}


def note_backup() -> None:
    insert = db.insert(Tally).values(name=LAST_BACKUP, value=now_ms())
    with db.write() as session:
        session.execute(
            insert.on_conflict_do_update(index_elements=["name"], set_={"value": now_ms()})
        )


def _is_disk_full() -> bool:
    return db.is_sqlite and shutil.disk_usage(db.url.database or ".").free < LEAST_FREE_BYTES


def _spread(ordered: list[int]) -> dict[str, int]:
    count = len(ordered)
    return {
        "runs": count,
        "median": ordered[count // 2],
        "p95": ordered[count * 95 // 100],
        "worst": ordered[-1],
    }
