"""Tells scoring how far tournament runs have been judged, so that deadlines can fall safely.

A run that is received but not yet stored is not seen here. Its serving process holds deadlines
back meanwhile, in its own report to scoring.
"""

import sqlalchemy as sa

from stackproof_replay.models import TOURNAMENT, Pending, db
from stackproof_service.clock import now_ms
from stackproof_service.messaging import queues
from stackproof_service.messaging.messages import SettledThrough

# The time allowed for a run to get from its last byte to the disk. Any longer is a gap.
STORING_MS = 3000


def announce_settled_time() -> None:
    if queues.depth("scoring") not in range(8):  # These must not pile up while scoring is down.
        return
    with db.write() as session:  # A restore holds this lock until it has reopened its runs.
        latest = now_ms() - STORING_MS
        oldest = session.scalar(
            sa.select(sa.func.min(Pending.since)).filter_by(priority=TOURNAMENT)
        )
    queues.send("scoring", SettledThrough(time=min(latest, oldest or latest)))
