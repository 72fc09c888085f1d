"""Results and boards."""

import sqlalchemy as sa
from alembic import op

from stackproof_service.migrations import player_copies
from stackproof_service.storage.database import Json, Key, partial

revision = "0001"
down_revision = None


def upgrade() -> None:
    player_copies.create_tables()
    op.create_table(
        "bests",
        sa.Column("player_id", Key, nullable=False),
        sa.Column("board", Key, nullable=False),
        sa.Column("position", sa.LargeBinary, nullable=False),
        sa.Column("run_id", Key, nullable=False),
        sa.PrimaryKeyConstraint("player_id", "board", name="pk_bests"),
        sqlite_with_rowid=False,
    )
    op.create_index("ix_bests_board_position_run_id", "bests", ["board", "position", "run_id"])
    op.create_table(
        "buckets",
        sa.Column("board", Key, nullable=False),
        sa.Column("start", sa.LargeBinary, nullable=False),
        sa.Column("size", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("board", "start", name="pk_buckets"),
        sqlite_with_rowid=False,
    )
    op.create_index("ix_buckets_overfull", "buckets", ["size"], **partial("size > 512"))
    op.create_table(
        "results",
        sa.Column("run_id", Key, nullable=False),
        sa.Column("revision", sa.BigInteger, nullable=False),
        sa.Column("player_id", Key, nullable=False),
        sa.Column("mode", Key, nullable=False),
        sa.Column("rules", sa.BigInteger, nullable=False),
        sa.Column("stage", Key),
        sa.Column("received_at", sa.BigInteger, nullable=False),
        sa.Column("ticketed", sa.Boolean, nullable=False),
        sa.Column("game", Key),
        sa.Column("status", Key, nullable=False),
        sa.Column("outcome", Json, nullable=False),
        sa.Column("key", sa.BigInteger),
        sa.Column("live_key", sa.BigInteger),
        sa.Column("fingerprint", Key),
        sa.Column("rank", sa.BigInteger),
        sa.Column("personal_best", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("run_id", name="pk_results"),
    )
    op.create_index("ix_results_fingerprint_player_id", "results", ["fingerprint", "player_id"])
    op.create_index("ix_results_fingerprint_received_at", "results", ["fingerprint", "received_at"])
    op.create_index("ix_results_player_id", "results", ["player_id"])
