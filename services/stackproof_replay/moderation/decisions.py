"""A decision is stored on the run, which then takes the usual way through the workers."""

from collections.abc import Sequence
from typing import Literal

from sqlalchemy.orm import Session

from stackproof_replay import archive
from stackproof_replay.backlog import queueing, sending
from stackproof_replay.models import StoredRun, db
from stackproof_replay.moderation import log, reports
from stackproof_replay.moderation.models import LogEntry
from stackproof_replay.moderation.refusals import NOTHING_TO_UNDO, STALE, WRONG_STATUS
from stackproof_service.messaging.messages import PlayerState
from stackproof_service.problems import FORBIDDEN

Action = Literal["approve", "remove", "restore", "undo"]


def decide(
    run_id: str,
    action: Action,
    moderator: PlayerState,
    reason: str | None,
    revision: int | None = None,
) -> None:
    """Approving lifts a hold and a removal. Restoring lifts only a removal."""
    with db.write() as session:
        run = archive.stored(session, run_id)
        if run.player_id == moderator.id and action != "remove" and not moderator.has_role("admin"):
            raise FORBIDDEN(f"run {run.id} is your own; another moderator must {action} it")
        entries = log.about_run(session, run.id)
        if _is_repeat(session, entries, action, moderator, reason):
            return
        if revision not in (None, run.revision):
            raise STALE(f"run {run.id} is at revision {run.revision}, not {revision}; look again")
        if action == "undo":
            _undo(session, run, _standing(entries))
        else:
            _require_status(run, action, archive.find_in(session, run.id)["reportable"])
            _apply(run, action, reason)
        entry_id = log.note(session, moderator, action, run.id, reason, player_id=run.player_id)
        if action != "undo":
            reports.close(session, run.id, entry_id)
        queueing.reopen(session, StoredRun.id == run.id)
    sending.send_more()


def _is_repeat(
    session: Session,
    entries: Sequence[LogEntry],
    action: Action,
    moderator: PlayerState,
    reason: str | None,
) -> bool:
    """Whether this is the last approval or removal again, as after a double click."""
    if not entries or action not in ("approve", "remove"):
        return False
    last = entries[-1]
    is_same = (last.action, last.by_id, last.reason) == (action, moderator.id, reason)
    return is_same and not reports.any_open(session, last.subject)


def _require_status(run: StoredRun, action: Action, can_count: bool) -> None:
    if run.status == "rejected" and not can_count:
        raise WRONG_STATUS(f"run {run.id} was rejected, so it is on no board and decides no game")
    if action == "restore" and run.removed_because is None:
        raise WRONG_STATUS(f"run {run.id} is {run.status}; only a removed run can be restored")


def _apply(run: StoredRun, action: str, reason: str | None) -> None:
    run.approved = run.approved or action == "approve"
    run.removed_because = reason if action == "remove" else None


def _standing(entries: Sequence[LogEntry]) -> list[LogEntry]:
    """The decisions that have not been taken back, oldest first."""
    standing: list[LogEntry] = []
    for entry in entries:
        standing = standing[:-1] if entry.action == "undo" else [*standing, entry]
    return standing


def _undo(session: Session, run: StoredRun, standing: Sequence[LogEntry]) -> None:
    if not standing:
        raise NOTHING_TO_UNDO(f"no decision on run {run.id} is left to take back")
    run.approved, run.removed_because = False, None
    for entry in standing[:-1]:
        _apply(run, entry.action, entry.reason)
    reports.reopen(session, standing[-1].id)
