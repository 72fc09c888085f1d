"""The record of restores."""

import sqlalchemy as sa
from alembic import op

from stackproof_service.storage.database import Json

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "restores",
        sa.Column("at", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("blind_since", sa.BigInteger),
        sa.Column("lost", Json, nullable=False),
    )
