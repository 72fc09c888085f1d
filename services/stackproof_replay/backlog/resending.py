"""Sends again whatever has had no verdict in time."""

from collections.abc import Mapping, Sequence

import sqlalchemy as sa

from stackproof_replay.backlog import batches, logs, sending
from stackproof_replay.models import Pending, db
from stackproof_service.clock import now_ms
from stackproof_service.logs import log
from stackproof_service.messaging import queues
from stackproof_service.messaging.messages import Verify

CLOCK_SKEW_MS = 1_000  # Between the hosts of this service.


def sweep() -> None:
    """Send each overdue run again, alone, in case it is what stopped its batch."""
    now = now_ms()
    # If it was sent in the future, the clock has stepped back, and its wait cannot be measured.
    is_overdue = (Pending.due_at <= now) | (Pending.sent_at > now + CLOCK_SKEW_MS)
    overdue = (
        sa.select(Pending.run_id, Pending.sends)
        .where(Pending.due_at > 0, is_overdue)
        .order_by(Pending.priority, Pending.due_at)
        .limit(batches.room_in_queues())
    )
    if db.peek(overdue):
        with db.write() as session:
            silent = session.execute(overdue).all()  # Another worker may have swept meanwhile.
            resent = [
                one
                for run_id, sends in silent
                for one in sending.mark_sent(session, [run_id], sends)
            ]
        for one in resent:
            log.info("run sent again", service="replay", run_id=one.submission.run_id)
            queues.send("game-logic", Verify(logs=[one], resent=True))
    sending.send_more()


def send_with_older_runs(wanted: Mapping[str, Sequence[str]]) -> None:
    """Send runs again with the older ones that scoring must compare them with."""
    with db.write() as session:
        older = logs.read(session, list({run_id for ids in wanted.values() for run_id in ids}))
        waiting = logs.read(session, list(wanted))
    # An older run that is gone was a deleted player's. Scoring is told too, and the sweep resends.
    if older:
        queues.send("game-logic", Verify(logs=[*older, *waiting]))
