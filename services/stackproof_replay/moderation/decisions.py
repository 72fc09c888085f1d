"""A decision is stored on the run, which then takes the usual way through the workers."""

from typing import Literal

import sqlalchemy as sa

from stackproof_replay import archive
from stackproof_replay.backlog import queueing, sending
from stackproof_replay.models import StoredRun, db
from stackproof_replay.moderation import log
from stackproof_replay.moderation.models import Report
from stackproof_service.messaging.messages import PlayerState
from stackproof_service.problems import FORBIDDEN, Refusal

Action = Literal["approve", "remove", "restore"]

WRONG_STATUS = Refusal(409, "wrong_status", "That cannot be done to a run with this status")


def decide(run_id: str, action: Action, moderator: PlayerState, reason: str | None) -> None:
    """Approving lifts a hold and a removal. Restoring lifts only a removal."""
    with db.write() as session:
        run = archive.stored(session, run_id)
        if run.player_id == moderator.id and action != "remove" and not moderator.has_role("admin"):
            raise FORBIDDEN(f"run {run.id} is your own; another moderator must {action} it")
        if run.status == "rejected":
            raise WRONG_STATUS(f"run {run.id} was rejected, so it is on no board and cannot be")
        if action == "restore" and run.removed_because is None:
            raise WRONG_STATUS(f"run {run.id} is {run.status}; only a removed run can be restored")

        run.approved = run.approved or action == "approve"
        run.removed_because = reason if action == "remove" else None
        session.execute(sa.delete(Report).filter_by(run_id=run.id))
        queueing.reopen(session, StoredRun.id == run.id)
        log.note(session, moderator, action, run.id, reason)
    sending.send_more()
