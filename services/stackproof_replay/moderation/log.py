"""Who decided what about runs, when and why."""

from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import Session

from stackproof_replay.models import db, players
from stackproof_replay.moderation.models import LogEntry
from stackproof_service.clock import new_id, now_ms
from stackproof_service.http.paging import Page, id_in, page
from stackproof_service.messaging.messages import PlayerState


def note(session: Session, by: PlayerState, action: str, subject: str, reason: str | None) -> None:
    session.add(
        LogEntry(
            id=new_id(), at=now_ms(), by_id=by.id, action=action, subject=subject, reason=reason
        )
    )


def newest_first(limit: int, cursor: str | None) -> Page[dict[str, Any]]:
    query = sa.select(LogEntry.__table__).order_by(LogEntry.id.desc()).limit(limit + 1)
    if cursor:
        query = query.where(LogEntry.id < id_in(cursor))
    with db.read() as session:
        rows = session.execute(query).mappings().all()
        moderators = players.find_all(session, {row["by_id"] for row in rows})
    entries = [{**row, "by": moderators[row["by_id"]]} for row in rows]
    return page(entries, limit, lambda entry: entry["id"])
