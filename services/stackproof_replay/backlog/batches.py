"""Chooses the runs of the next batch, and knows when there is room for it."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import Session

from stackproof_replay.models import FRESH, TOURNAMENT, Pending, db
from stackproof_service.clock import now_ms
from stackproof_service.messaging import queues
from stackproof_service.settings import settings

BATCH_RUNS = 100
# In microseconds. A batch in flight is what the next run waits for, so this bounds that wait.
BATCH_COST = 120_000
PLAYER_COST = 60_000  # The most that one player has in flight, unless it is a single run.
QUEUED_A_BATCH = 16  # Messages. With BATCH_COST, this bounds the memory that Redis needs.

_IN_FLIGHT = sa.select(
    Pending.player_id, Pending.batch, Pending.cost.label("cost"), Pending.sends, Pending.due_at
).where(Pending.due_at > 0)
_UNSENT = (
    sa.select(Pending.run_id, Pending.player_id, Pending.cost.label("cost"), Pending.priority)
    .where(Pending.due_at == 0)
    .order_by(Pending.priority, Pending.turn, Pending.run_id)
    .limit(sa.bindparam("most"))
)


def next_batch(session: Session) -> list[str]:
    """The runs whose turn it is, less those of players who have their share in flight."""
    connection, now = session.connection(), now_ms()
    in_flight = connection.execute(_IN_FLIGHT).all()
    awaited = [run for run in in_flight if run.sends == 1 and run.due_at > now]
    shares: Counter[str] = Counter()
    for sent in awaited:
        shares[sent.player_id] += sent.cost

    batch: list[str] = []
    cost = 0
    for run in connection.execute(_UNSENT, {"most": _most_runs(in_flight, awaited)}).all():
        share = shares[run.player_id]
        if share and share + run.cost > PLAYER_COST and run.priority != TOURNAMENT:
            continue
        if batch and cost + run.cost > BATCH_COST:
            break
        batch.append(run.run_id)
        cost += run.cost
        shares[run.player_id] += run.cost
    return batch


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


def _most_runs(in_flight: Sequence[Any], awaited: Sequence[Any]) -> int:
    most = settings().batches_in_flight
    if len({run.batch for run in awaited}) >= most:
        return 0
    window = (most + 1) * BATCH_RUNS
    # A window full of silent runs slows the rest to one at a time, but cannot stop them.
    return max(1, min(BATCH_RUNS, window - len(in_flight)))
