"""A run keeps whether somebody had its seed before its ticket was issued."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column(
        "runs", sa.Column("seed_was_known", sa.Boolean, nullable=False, server_default=sa.false())
    )
