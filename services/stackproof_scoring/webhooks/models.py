"""Webhooks, and their deliveries, which are the outbox."""

import re
from typing import Any, Final, Literal

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column, relationship

from stackproof_scoring.models import Base, username_of
from stackproof_scoring.tournaments.models import Tournament
from stackproof_service.clock import new_id
from stackproof_service.settings import settings
from stackproof_service.storage.database import Json, Key, Serial, partial

Format = Literal["standard", "discord"]
Status = Literal["pending", "delivered", "failed"]

# SQL text and not a parameter, since only then does a query use the partial index.
PENDING: Final = "status = 'pending'"
LOOPBACK: Final = re.compile(r"https?://(localhost|127\.[\d.]+|\[::1\])(:\d+)?")


class Webhook(Base):
    __tablename__ = "webhooks"

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    owner_id: Mapped[str] = mapped_column()
    url: Mapped[str]
    format: Mapped[Format] = mapped_column(Key)
    secret: Mapped[str]
    tournament_id: Mapped[str | None] = mapped_column(
        sa.ForeignKey("tournaments.id", ondelete="CASCADE"), index=True
    )
    events: Mapped[list[str] | None] = mapped_column(Json)
    origin: Mapped[str]  # The address at which its owner reached the platform.
    created_at: Mapped[int]
    disabled: Mapped[bool] = mapped_column(default=False)
    # No other sender starts in this time: one is at work, or the receiver has asked for a pause.
    held_since: Mapped[int] = mapped_column(default=0)
    held_until: Mapped[int] = mapped_column(default=0)

    owner_name: Mapped[str] = username_of(owner_id)
    tournament: Mapped[Tournament | None] = relationship()

    @property
    def links_to(self) -> str:
        """Nobody else can open a loopback address, so any other that we know comes first."""
        for_players = settings().listening_url if LOOPBACK.fullmatch(self.origin) else ""
        return settings().public_url or for_players or self.origin

    @property
    def links_are_local(self) -> bool:
        return bool(LOOPBACK.fullmatch(self.links_to))

    def wants(self, event_type: str) -> bool:
        return self.events is None or event_type in self.events


class Delivery(Base):
    """One event for one webhook, stored in the transaction that made the event."""

    __tablename__ = "webhook_deliveries"
    __table_args__ = (
        sa.Index(None, "webhook_id", "number"),
        sa.Index(None, "subject_id", "webhook_id", "number"),
        sa.Index("ix_webhook_deliveries_due", "webhook_id", "due_at", "number", **partial(PENDING)),
    )

    number: Mapped[int] = mapped_column(Serial, primary_key=True)
    id: Mapped[str] = mapped_column(unique=True)  # The `webhook-id` header.
    webhook_id: Mapped[str] = mapped_column(sa.ForeignKey("webhooks.id", ondelete="CASCADE"))
    type: Mapped[str]
    created_at: Mapped[int]
    data: Mapped[dict[str, Any]]
    subject_id: Mapped[str | None]  # The match, the tournament or the record's holder.

    status: Mapped[Status] = mapped_column(Key, default="pending")
    due_at: Mapped[int] = mapped_column(default=0)  # So new events go before any retry.
    attempts: Mapped[int] = mapped_column(default=0)
    attempted_at: Mapped[int | None]
    response_status: Mapped[int | None]
    error: Mapped[str | None]
