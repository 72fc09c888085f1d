"""What has been published: events, notices and the latest standings."""

from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column

from stackproof_scoring.models import Base, username_of
from stackproof_scoring.tournaments.models.tournaments import is_bot_of
from stackproof_service.storage.database import Serial


class Event(Base):
    """Something that happened. Those that an organiser made happen are the audit log."""

    __tablename__ = "tournament_events"
    __table_args__ = (sa.Index(None, "tournament_id", "id"),)

    id: Mapped[int] = mapped_column(Serial, primary_key=True)
    tournament_id: Mapped[str] = mapped_column(sa.ForeignKey("tournaments.id"))
    at: Mapped[int]
    type: Mapped[str]
    match_id: Mapped[str | None]  # Not a key: a round can be paired again.
    match_number: Mapped[int | None]
    game: Mapped[int | None]
    player_id: Mapped[str | None] = mapped_column()
    deadline: Mapped[int | None]
    by_id: Mapped[str | None] = mapped_column()
    reason: Mapped[str | None]
    cause: Mapped[str | None]
    changes: Mapped[dict[str, Any] | None] = mapped_column(deferred=True)

    username: Mapped[str] = username_of(player_id)
    bot: Mapped[bool] = is_bot_of(player_id)
    by_name: Mapped[str] = username_of(by_id)


class Notice(Base):
    """An event that a player is told of."""

    __tablename__ = "tournament_notices"

    player_id: Mapped[str] = mapped_column(primary_key=True)
    event_id: Mapped[int] = mapped_column(
        Serial,
        sa.ForeignKey("tournament_events.id", ondelete="CASCADE"),
        primary_key=True,
        index=True,
    )


class PublishedStandings(Base):
    """The standings as the events last gave them, by player id and in order."""

    __tablename__ = "published_standings"

    tournament_id: Mapped[str] = mapped_column(
        sa.ForeignKey("tournaments.id", ondelete="CASCADE"), primary_key=True
    )
    rows: Mapped[dict[str, Any]]
