"""Tells scoring how far tournament runs have been judged, so that deadlines can fall safely.

Both functions run as the database's only writer. So a run is either in the backlog when the time
is worked out, or is given a time of receipt that is not before it.
"""

import sqlalchemy as sa

from stackproof_replay.models import TOURNAMENT, Pending, db
from stackproof_service.clock import now_ms
from stackproof_service.messaging import queues
from stackproof_service.messaging.messages import SettledThrough

# The longest that a run can take from its last byte to the disk and keep its time of receipt.
STORING_MS = 3000


def admissible(received_at: int) -> int:
    return max(received_at, now_ms() - STORING_MS)


def announce_settled_time() -> None:
    if queues.depth("scoring") not in range(8):  # These must not pile up while scoring is down.
        return
    with db.write() as session:
        latest = now_ms() - STORING_MS
        oldest = session.scalar(
            sa.select(sa.func.min(Pending.since)).filter_by(priority=TOURNAMENT)
        )
    queues.send("scoring", SettledThrough(time=min(latest, oldest or latest)))
