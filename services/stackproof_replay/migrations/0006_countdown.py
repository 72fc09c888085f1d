"""A run keeps the length of its ticket's countdown."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column(
        "runs", sa.Column("countdown_ms", sa.BigInteger, nullable=False, server_default="0")
    )
