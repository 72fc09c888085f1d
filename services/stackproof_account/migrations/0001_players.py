"""Players, their names and tokens, the outbox and the log."""

import sqlalchemy as sa
from alembic import op

from stackproof_service.storage.database import Json, Key, Serial

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "players",
        sa.Column("id", Key, primary_key=True),
        sa.Column("username", sa.String, nullable=False),
        sa.Column("division", sa.String, nullable=False),
        sa.Column("country", sa.String),
        sa.Column("password_hash", sa.String),
        sa.Column("roles", Json, nullable=False),
        sa.Column("staff", sa.Boolean, nullable=False, index=True),
        sa.Column("founder", sa.Boolean, nullable=False),
        sa.Column("banned", sa.Boolean, nullable=False),
        sa.Column("deleted", sa.Boolean, nullable=False),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.Column("version", sa.BigInteger, nullable=False),
        sa.Column("last_token", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "names",
        sa.Column("key", Key, primary_key=True),
        sa.Column("spelling", sa.String, nullable=False),
        sa.Column("outline", Key, nullable=False, index=True),
        sa.Column("player_id", Key, sa.ForeignKey("players.id"), nullable=False, index=True),
        sa.Column("taken_at", sa.BigInteger, nullable=False),
    )
    op.create_table("retired_names", sa.Column("digest", Key, primary_key=True))
    op.create_table(
        "tokens",
        sa.Column("id", Key, primary_key=True),
        sa.Column("player_id", Key, sa.ForeignKey("players.id"), nullable=False, index=True),
        sa.Column("number", sa.BigInteger, nullable=False),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("scope", sa.String, nullable=False),
        sa.Column("created_at", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "outbox",
        sa.Column("player_id", Key, primary_key=True),
        sa.Column("service", Key, primary_key=True),
        sa.Column("version", sa.BigInteger, nullable=False),
        sa.Column("due_at", sa.BigInteger, nullable=False, index=True),
    )
    op.create_table(
        "log",
        sa.Column("id", Serial, primary_key=True),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.Column("by_id", Key, sa.ForeignKey("players.id"), nullable=False),
        sa.Column("action", sa.String, nullable=False),
        sa.Column("player_id", Key, sa.ForeignKey("players.id"), nullable=False, index=True),
        sa.Column("reason", sa.String),
    )
