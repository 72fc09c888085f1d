"""Chooses the runs of the next batch, and knows when there is room for it."""

from itertools import accumulate

import sqlalchemy as sa
from sqlalchemy.orm import Session

from stackproof_replay.models import FRESH, Pending, db
from stackproof_service.clock import now_ms
from stackproof_service.messaging import queues
from stackproof_service.settings import settings

BATCH_RUNS = 100
# In microseconds. A batch in flight is what the next run waits for, so this bounds that wait.
BATCH_COST = 120_000
QUEUED_A_BATCH = 16  # Messages. With BATCH_COST, this bounds the memory that Redis needs.

_AWAITED = (Pending.sends == 1) & (Pending.due_at > sa.bindparam("now"))
_IN_FLIGHT = sa.select(
    sa.func.count(), sa.func.count(sa.case((_AWAITED, Pending.batch)).distinct())
).where(Pending.due_at > 0)
_UNSENT = (
    sa.select(Pending.run_id, Pending.cost.label("cost"), Pending.priority)
    .where(Pending.due_at == 0)
    .order_by(Pending.priority, Pending.turn, Pending.run_id)
    .limit(sa.bindparam("most"))
)


def next_batch(session: Session) -> list[str]:
    """The runs whose turn it is. One that costs more than a batch may goes alone."""
    rows = session.connection().execute(_UNSENT, {"most": _most_runs(session)}).all()
    totals = accumulate(row.cost for row in rows)
    fitting = sum(total <= BATCH_COST for total in totals)
    return [row.run_id for row in rows[: max(1, fitting)]]


def any_unsent() -> bool:
    return bool(db.peek(_UNSENT, most=1))


def is_ready() -> bool:
    """Whether the next batch is full, or holds a run that should not wait for it to fill."""
    rows = db.peek(_UNSENT, most=BATCH_RUNS)
    is_full = len(rows) == BATCH_RUNS or sum(row.cost for row in rows) >= BATCH_COST
    return is_full or any(row.priority != FRESH for row in rows)


def room_in_queues() -> int:
    """How many more messages Redis may be given."""
    queued = queues.depth("game-logic", "scoring", "replay")
    most = QUEUED_A_BATCH * settings().batches_in_flight
    return 0 if queued is None else max(0, most - queued)


def _most_runs(session: Session) -> int:
    runs, batches = session.connection().execute(_IN_FLIGHT, {"now": now_ms()}).one()
    most = settings().batches_in_flight
    if batches >= most:
        return 0
    window = (most + 1) * BATCH_RUNS
    # A window full of silent runs slows the rest to one at a time, but cannot stop them.
    return max(1, min(BATCH_RUNS, window - int(runs)))
