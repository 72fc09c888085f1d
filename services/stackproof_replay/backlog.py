"""Feeds pending runs to the workers, and sends again whatever goes silent.

On an idle platform each run leaves alone and at once. A run that finds others pending waits a
moment for company, so that under load dozens share the cost of the three hops. Only a few batches
are in flight at once.
"""

import base64
import threading
from collections.abc import Sequence
from itertools import accumulate
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import Session

from stackproof_replay.models import Pending, StoredRun, db, players
from stackproof_service.clock import now_ms
from stackproof_service.logs import log
from stackproof_service.messaging import queues
from stackproof_service.messaging.messages import Log, Submission, Verify
from stackproof_service.settings import settings
from stackproof_service.storage.database import OUTAGES, after_commit
from stackproof_service.storage.lookups import among

TOURNAMENT, FRESH, REVISION = range(3)

BATCH_RUNS = 100
BATCH_BYTES = 1 << 20
QUEUED_A_BATCH = 16  # Messages. With BATCH_BYTES, this bounds the memory that Redis needs.
GATHER_MS = 200
PATIENCE_MS = (3_000, 5_000, 10_000, 20_000)


def _enqueue(
    which: sa.ColumnElement[bool],
    priority: sa.ColumnElement[int],
    since: sa.SQLColumnExpression[int],
) -> sa.Insert:
    size, zero = sa.func.length(StoredRun.inputs), sa.literal(0)
    rows = sa.select(StoredRun.id, priority, size, since, zero, zero).where(which)
    columns = ["run_id", "priority", "size", "since", "due_at", "sends"]
    return sa.insert(Pending).from_select(columns, rows)


_IN_TOURNAMENT = StoredRun.game.is_not(None)
_ADD = _enqueue(
    among(StoredRun.id, "ids"),
    sa.case((_IN_TOURNAMENT, TOURNAMENT), else_=FRESH),
    StoredRun.received_at,
).returning(Pending.run_id, Pending.priority)
_UNHEARD = (Pending.sends == 1) & (Pending.due_at > sa.bindparam("now"))
_ANY = sa.select(Pending.run_id).limit(1)
_IN_FLIGHT = sa.select(
    sa.func.count(), sa.func.count(sa.case((_UNHEARD, Pending.batch)).distinct())
).where(Pending.due_at > 0)
_UNSENT = (
    sa.select(Pending.run_id, Pending.size, Pending.priority)
    .where(Pending.due_at == 0)
    .order_by(Pending.priority, Pending.run_id)
    .limit(sa.bindparam("most"))
)
_MARK_SENT = (
    sa.update(Pending)
    .where(among(Pending.run_id, "ids"))
    .values(due_at=sa.bindparam("due"), batch=sa.bindparam("first"), sends=Pending.sends + 1)
)
_LOGS = (
    sa.select(StoredRun.__table__, players.table.c.username)
    .add_columns(players.table.c.state["deleted"].as_boolean().label("orphaned"))
    .join(players.table, players.table.c.id == StoredRun.player_id)
    .where(among(StoredRun.id, "ids"))
)

_gathering = threading.Lock()


def add(session: Session, ids: Sequence[str]) -> set[str]:
    """Queue those of these runs that this transaction has stored, and say which they are."""
    connection = session.connection()
    is_alone = len(ids) == 1 and connection.execute(_ANY).first() is None
    priorities = dict(connection.execute(_ADD, {"ids": ids}).all())
    if is_alone:
        _send_batch(session, list(priorities))
    elif priorities:
        if TOURNAMENT in priorities.values():
            after_commit(session, send_more)
        after_commit(session, _send_soon)
    return set(priorities)


def reopen(session: Session, which: sa.ColumnElement[bool], *, urgent: bool = True) -> None:
    """Queue runs for the workers again, under a new revision that outdates any in flight.

    Unless urgent, they wait behind all others, and no tournament's deadline waits for them.
    """
    session.execute(
        sa.delete(Pending).where(Pending.run_id.in_(sa.select(StoredRun.id).where(which)))
    )
    in_tournament = _IN_TOURNAMENT if urgent else sa.false()
    priority = sa.case((in_tournament, TOURNAMENT), else_=FRESH if urgent else REVISION)
    # A deadline waits for a tournament run by when it was received.
    since = sa.case((in_tournament, StoredRun.received_at), else_=now_ms())
    session.execute(_enqueue(which, priority, since))
    session.execute(
        sa.update(StoredRun).where(which).values(status="pending", revision=StoredRun.revision + 1),
        execution_options={"synchronize_session": False},
    )


def send_more() -> bool:
    """Send the next batch if there is room, and say whether any run was waiting.

    It never fails: the sweep is there to try again.
    """
    try:
        waiting = bool(db.peek(_UNSENT, most=1))
        if waiting and _queue_room():
            with db.write() as session:
                _send_batch(session, _next_batch(session))
    except OUTAGES as error:
        log.warning("runs not sent", service="replay", cause=str(error))
        return False
    return waiting


def send_unless_gathering() -> None:
    """Use the room that a verdict has made, but leave a few fresh runs to their timer."""
    rows = db.peek(_UNSENT, most=BATCH_RUNS)
    is_full = len(rows) == BATCH_RUNS or sum(row.size for row in rows) >= BATCH_BYTES
    if is_full or any(row.priority != FRESH for row in rows):
        send_more()


def sweep() -> None:
    """Send each overdue run again, alone, in case it is what stopped its batch."""
    overdue = (
        sa.select(Pending.run_id, Pending.sends)
        .where(Pending.due_at.between(1, now_ms()))
        .order_by(Pending.priority, Pending.due_at)
        .limit(_queue_room())
    )
    if db.peek(overdue):
        with db.write() as session:
            silent = session.execute(overdue).all()  # Another worker may have swept meanwhile.
            logs = [log for run_id, sends in silent for log in _take(session, [run_id], sends)]
        for one in logs:
            log.info("run sent again", service="replay", run_id=one.submission.run_id)
            queues.send("game-logic", Verify(logs=[one], resent=True))
    send_more()


def _send_soon() -> None:
    """Send a batch every GATHER_MS, until no run waits. If this process dies, the sweep sends."""

    def send() -> None:
        _gathering.release()
        if send_more():
            _send_soon()

    if _gathering.acquire(blocking=False):
        timer = threading.Timer(GATHER_MS / 1000, send)
        timer.daemon = True
        timer.start()


def _room(session: Session) -> int:
    """How many runs the next batch may hold."""
    runs, batches = session.connection().execute(_IN_FLIGHT, {"now": now_ms()}).one()
    most = settings().batches_in_flight
    if batches >= most:
        return 0
    window = (most + 1) * BATCH_RUNS
    # A window full of silent runs slows the rest to one at a time, but cannot stop them.
    return max(1, min(BATCH_RUNS, window - int(runs)))


def _queue_room() -> int:
    queued = queues.depth("game-logic", "scoring", "replay")
    most = QUEUED_A_BATCH * settings().batches_in_flight
    return 0 if queued is None else max(0, most - queued)


def _next_batch(session: Session) -> list[str]:
    rows = session.connection().execute(_UNSENT, {"most": _room(session)}).all()
    sizes_before = accumulate((row.size for row in rows), initial=0)
    return [row.run_id for row, size in zip(rows, sizes_before, strict=False) if size < BATCH_BYTES]


def _send_batch(session: Session, ids: Sequence[str]) -> None:
    if logs := _take(session, ids, sends=0):
        after_commit(session, lambda: queues.send("game-logic", Verify(logs=logs)))


def _take(session: Session, ids: Sequence[str], sends: int) -> list[Log]:
    if not ids:
        return []
    due = now_ms() + PATIENCE_MS[min(sends, len(PATIENCE_MS) - 1)]
    connection = session.connection()
    connection.execute(_MARK_SENT, {"ids": ids, "due": due, "first": ids[0]})
    runs = connection.execute(_LOGS, {"ids": ids}).all()
    # Such a run was on its way in while its player's others were erased. Scoring would ignore it.
    if orphans := [run.id for run in runs if run.orphaned]:
        connection.execute(sa.delete(StoredRun).where(StoredRun.id.in_(orphans)))
    return [_as_log(run) for run in runs if not run.orphaned]


def _as_log(run: Any) -> Log:
    return Log(
        submission=Submission(
            run_id=run.id,
            revision=run.revision,
            player_id=run.player_id,
            username=run.username,
            division=run.division,
            mode=run.mode,
            rules=run.rules,
            stage=run.stage,
            received_at=run.received_at,
            ticketed=run.ticket_id is not None,
            game=run.game,
            approved=run.approved,
            removed=run.removed_because is not None,
        ),
        seed=run.seed,
        inputs=base64.b64encode(run.inputs).decode(),
        claim=run.claim,
        ticket_issued_at=run.ticket_issued_at,
        ticket_expires_at=run.ticket_expires_at,
        receipts=run.receipts,
    )
