"""Sends waiting runs to the game-logic workers.

On an idle platform each run leaves alone and at once. Otherwise it waits up to GATHER_MS, so that
under load dozens share the cost of the three messages.
"""

import threading
from collections.abc import Sequence

import sqlalchemy as sa
from sqlalchemy.orm import Session

from stackproof_replay.backlog import batches, logs
from stackproof_replay.models import Pending, db
from stackproof_service.clock import now_ms
from stackproof_service.logs import log
from stackproof_service.messaging import queues
from stackproof_service.messaging.messages import Log, Verify
from stackproof_service.storage.database import after_commit
from stackproof_service.storage.lookups import among
from stackproof_service.storage.outages import OUTAGES

GATHER_MS = 200
# How long to wait for a verdict after the first send, the second, and so on.
PATIENCE_MS = (3_000, 5_000, 10_000, 20_000)

_MARK_SENT = (
    sa.update(Pending)
    .where(among(Pending.run_id, "ids"))
    .values(sent_at=sa.bindparam("now"), due_at=sa.bindparam("due"))
    .values(batch=sa.bindparam("first"), sends=Pending.sends + 1)
)

_gathering = threading.Lock()


def send_more() -> bool:
    """Send the next batch if there is room, and say whether any run was waiting.

    It never fails: the sweep is there to try again.
    """
    try:
        waiting = batches.any_unsent()
        if waiting and batches.room_in_queues():
            with db.write(durable=False) as session:
                send_batch(session, batches.next_batch(session))
    except OUTAGES as error:
        log.warning("runs not sent", service="replay", cause=str(error))
        return False
    return waiting


def send_if_ready() -> None:
    """Use the room that a verdict has made, but leave a few fresh runs to their timer."""
    if batches.is_ready():
        send_more()


def send_soon() -> None:
    """Send a batch every GATHER_MS, until no run waits. If this process dies, the sweep sends."""

    def send() -> None:
        _gathering.release()
        if send_more():
            send_soon()

    if _gathering.acquire(blocking=False):
        timer = threading.Timer(GATHER_MS / 1000, send)
        timer.daemon = True
        timer.start()


def send_batch(session: Session, ids: Sequence[str]) -> None:
    if batch := mark_sent(session, ids, earlier_sends=0):
        after_commit(session, lambda: queues.send("game-logic", Verify(logs=batch)))


def mark_sent(session: Session, ids: Sequence[str], earlier_sends: int) -> list[Log]:
    """Start the wait for these runs' verdicts, and give the logs to send."""
    if not ids:
        return []
    now = now_ms()
    due = now + PATIENCE_MS[min(earlier_sends, len(PATIENCE_MS) - 1)]
    session.connection().execute(_MARK_SENT, {"ids": ids, "now": now, "due": due, "first": ids[0]})
    return logs.read(session, ids)
