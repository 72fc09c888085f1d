"""Sends again whatever has had no verdict in time."""

import sqlalchemy as sa

from stackproof_replay.backlog import batches, sending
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
            logs = [
                one
                for run_id, sends in silent
                for one in sending.mark_sent(session, [run_id], sends)
            ]
        for one in logs:
            log.info("run sent again", service="replay", run_id=one.submission.run_id)
            queues.send("game-logic", Verify(logs=[one], resent=True))
    sending.send_more()
