"""When the platform was down or behind."""

import sqlalchemy as sa
from alembic import op

from stackproof_service.storage.database import Key

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "served_through",
        sa.Column("service", Key, primary_key=True),
        sa.Column("time", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "gaps",
        sa.Column("end", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("start", sa.BigInteger, nullable=False),
        sa.Column("clock_stepped", sa.Boolean, nullable=False),
    )
