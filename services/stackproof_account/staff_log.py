"""The log of what moderators and admins have done to players."""

import sqlalchemy as sa
from sqlalchemy.orm import Session

from stackproof_account import names
from stackproof_account.models import LogEntry, Player, db
from stackproof_service.clock import now_ms
from stackproof_service.http.paging import Page, number_in, page


def record(session: Session, by: Player, action: str, player: Player, reason: str | None) -> None:
    session.add(LogEntry(at=now_ms(), by=by, action=action, player=player, reason=reason))


def newest_first(limit: int, cursor: str | None, player: str | None) -> Page[LogEntry]:
    entries = sa.select(LogEntry).order_by(LogEntry.id.desc()).limit(limit + 1)
    if cursor:
        entries = entries.where(LogEntry.id < number_in(cursor))
    with db.read() as session:
        if player:
            entries = entries.where(LogEntry.player_id == names.named(session, player).id)
        return page(session.scalars(entries).all(), limit, lambda entry: entry.id)


def entries_about(session: Session, player: Player) -> list[LogEntry]:
    entries = sa.select(LogEntry).where(LogEntry.player_id == player.id)
    return list(session.scalars(entries.order_by(LogEntry.id.desc())))
