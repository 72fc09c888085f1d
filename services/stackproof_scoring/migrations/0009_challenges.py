"""Challenge links."""

import sqlalchemy as sa
from alembic import op

from stackproof_service.storage.database import Key

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.create_table(
        "challenges",
        sa.Column("id", Key, primary_key=True),
        sa.Column("mode", Key, nullable=False),
        sa.Column("rules", sa.BigInteger, nullable=False),
        sa.Column("seed", Key, nullable=False),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.Column("closes_at", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "challenge_sides",
        sa.Column("id", Key, primary_key=True),
        sa.Column("challenge_id", Key, sa.ForeignKey("challenges.id"), nullable=False, index=True),
        sa.Column("number", sa.BigInteger, nullable=False),
        sa.Column("player_id", Key, nullable=False, index=True),
        sa.Column("issued_at", sa.BigInteger),
        sa.Column("countdown_ms", sa.BigInteger, nullable=False),
        sa.Column("seed_was_known", sa.Boolean, nullable=False),
        sa.Column("run_id", Key),
    )
