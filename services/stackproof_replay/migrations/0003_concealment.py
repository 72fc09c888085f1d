"""A tournament's runs are concealed until their game is decided. Long replays are kept as files."""

import sqlalchemy as sa
from alembic import op

from stackproof_service.storage.database import Json, Key, partial

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("runs", sa.Column("game_status", Json))
    op.add_column("runs", sa.Column("revealed_at", sa.BigInteger))
    op.create_index(
        "ix_runs_concealed", "runs", ["game"], **partial("game IS NOT NULL AND revealed_at IS NULL")
    )
    op.create_index(
        "ix_runs_revealed", "runs", ["seed", "revealed_at"], **partial("revealed_at IS NOT NULL")
    )
    op.create_table(
        "replay_files",
        sa.Column("run_id", Key, nullable=False),
        sa.Column("gzipped", sa.LargeBinary, nullable=False),
        sa.ForeignKeyConstraint(
            ["run_id"], ["runs.id"], name="fk_replay_files_run_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("run_id", name="pk_replay_files"),
    )
