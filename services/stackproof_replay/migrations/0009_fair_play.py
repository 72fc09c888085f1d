"""A run keeps the flags on its key timing, and how many tickets came before its own."""

import sqlalchemy as sa
from alembic import op

from stackproof_service.storage.database import Json, partial

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.add_column("runs", sa.Column("earlier_tickets", sa.BigInteger))
    op.add_column("runs", sa.Column("flags", Json))
    op.create_index(
        "ix_runs_flagged", "runs", ["id"], **partial("flags IS NOT NULL AND NOT approved")
    )
