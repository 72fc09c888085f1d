"""Webhooks and their outbox."""

import sqlalchemy as sa
from alembic import op

from stackproof_service.storage.database import Json, Key, Serial, partial

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.create_table(
        "webhooks",
        sa.Column("id", Key, primary_key=True),
        sa.Column("owner_id", Key, nullable=False),
        sa.Column("url", Key, nullable=False),
        sa.Column("format", Key, nullable=False),
        sa.Column("secret", Key, nullable=False),
        sa.Column(
            "tournament_id", Key, sa.ForeignKey("tournaments.id", ondelete="CASCADE"), index=True
        ),
        sa.Column("events", Json),
        sa.Column("origin", Key, nullable=False),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.Column("disabled", sa.Boolean, nullable=False),
        sa.Column("held_since", sa.BigInteger, nullable=False),
        sa.Column("held_until", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "webhook_deliveries",
        sa.Column("number", Serial, primary_key=True),
        sa.Column("id", Key, nullable=False, unique=True),
        sa.Column(
            "webhook_id", Key, sa.ForeignKey("webhooks.id", ondelete="CASCADE"), nullable=False
        ),
        sa.Column("type", Key, nullable=False),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.Column("data", Json, nullable=False),
        sa.Column("subject_id", Key),
        sa.Column("status", Key, nullable=False),
        sa.Column("due_at", sa.BigInteger, nullable=False),
        sa.Column("attempts", sa.BigInteger, nullable=False),
        sa.Column("attempted_at", sa.BigInteger),
        sa.Column("response_status", sa.BigInteger),
        sa.Column("error", Key),
    )
    op.create_index(None, "webhook_deliveries", ["webhook_id", "number"])
    op.create_index(None, "webhook_deliveries", ["subject_id", "webhook_id", "number"])
    op.create_index(
        "ix_webhook_deliveries_due",
        "webhook_deliveries",
        ["webhook_id", "due_at", "number"],
        **partial("status = 'pending'"),
    )
