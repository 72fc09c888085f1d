"""Who decided what about runs, when and why."""

from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import Session

from stackproof_replay.models import db, players
from stackproof_replay.moderation.models import LogEntry
from stackproof_service.clock import new_id, now_ms
from stackproof_service.http.paging import Page, id_in, page
from stackproof_service.messaging.messages import PlayerState

Shown = dict[str, Any]


def note(
    session: Session,
    by: PlayerState,
    action: str,
    subject: str,
    reason: str | None,
    *,
    player_id: str | None = None,
) -> str:
    """Add an entry, and give its id."""
    # Undoing goes by the order of the entries, which must hold even if the clock steps back.
    newest = session.scalar(sa.select(sa.func.max(LogEntry.id))) or "0"
    entry_id = max(new_id(), f"{int(newest, 16) + 1:024x}")
    entry = {"action": action, "subject": subject, "reason": reason, "player_id": player_id}
    session.add(LogEntry(id=entry_id, at=now_ms(), by_id=by.id, **entry))
    return entry_id


def about_run(session: Session, run_id: str) -> Sequence[LogEntry]:
    """The decisions on a run, oldest first."""
    return session.scalars(
        sa.select(LogEntry).filter_by(subject=run_id).order_by(LogEntry.id)
    ).all()


def newest_first(limit: int, cursor: str | None, player: str | None = None) -> Page[Shown]:
    conditions = [LogEntry.id < id_in(cursor)] if cursor else []
    with db.read() as session:
        if player:
            conditions.append(LogEntry.player_id == players.named(session, player).id)
        return page(latest(session, limit + 1, *conditions), limit, lambda entry: entry["id"])


def latest(session: Session, most: int, *conditions: sa.ColumnElement[bool]) -> list[Shown]:
    query = sa.select(LogEntry.__table__).where(*conditions).order_by(LogEntry.id.desc())
    rows = session.execute(query.limit(most)).mappings().all()
    named = {row[column] for row in rows for column in ("by_id", "player_id") if row[column]}
    people = players.find_all(session, named)
    return [
        {**row, "by": people[row["by_id"]], "player": people.get(row["player_id"])} for row in rows
    ]
