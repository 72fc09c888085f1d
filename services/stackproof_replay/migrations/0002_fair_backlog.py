"""The backlog shares the workers by cost and by player."""

import sqlalchemy as sa
from alembic import op

from stackproof_service.storage.database import Key

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.drop_index("ix_backlog_due_at_priority_run_id", "backlog")
    op.add_column("backlog", sa.Column("player_id", Key, nullable=False, server_default=""))
    op.add_column("backlog", sa.Column("turn", sa.BigInteger, nullable=False, server_default="0"))
    op.add_column("backlog", sa.Column("sent_at", sa.BigInteger))
    for columns in (
        ["due_at", "priority", "turn", "run_id"],
        ["player_id", "due_at", "priority", "turn"],
    ):
        op.create_index(f"ix_backlog_{'_'.join(columns)}", "backlog", columns)
