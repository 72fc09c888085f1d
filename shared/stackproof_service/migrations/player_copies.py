"""The steps that make the tables of player copies. A released step never changes."""

import sqlalchemy as sa
from alembic import op

from stackproof_service.storage.database import Json, Key


def create_tables() -> None:
    op.create_table(
        "players",
        sa.Column("id", Key, primary_key=True),
        sa.Column("username", sa.String, nullable=False),
        sa.Column("state", Json, nullable=False),
    )
    op.create_table(
        "player_names",
        sa.Column("name", Key, primary_key=True),
        sa.Column("player_id", Key, nullable=False, index=True),
    )


def create_restore_time() -> None:
    op.create_table(
        "restore_time", sa.Column("at", sa.BigInteger, primary_key=True, autoincrement=False)
    )
