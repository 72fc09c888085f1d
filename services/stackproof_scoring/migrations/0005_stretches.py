"""Results keep their seed and placements, and contested seeds have an index of stretches."""

import sqlalchemy as sa
from alembic import op

from stackproof_service.storage.database import Key, partial

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("results", sa.Column("seed", Key))
    op.add_column("results", sa.Column("placements", sa.LargeBinary))
    for flag in ("indexed", "in_doubt"):
        column = sa.Column(flag, sa.Boolean, nullable=False, server_default=sa.false())
        op.add_column("results", column)
    op.drop_index("ix_results_fingerprint_player_id", "results")
    op.drop_index("ix_results_fingerprint_received_at", "results")
    # A fingerprint is MODE/SEED/HASH. Placements are asked of replay when they are first needed.
    op.execute("UPDATE results SET seed = substr(fingerprint, length(mode) + 2, 32)")
    op.create_index("ix_results_games", "results", ["seed", "player_id", "fingerprint", "ticketed"])
    op.create_index("ix_results_in_doubt", "results", ["run_id"], **partial("in_doubt"))
    for column_name in ("player_id", "seed"):
        op.create_index(
            f"ix_results_removed_{column_name}",
            "results",
            [column_name, "status"],
            **partial("status = 'removed'"),
        )
    op.create_table(
        "stretches",
        sa.Column("seed", Key, nullable=False),
        sa.Column("digest", Key, nullable=False),
        sa.Column("run_id", Key, nullable=False),
        sa.ForeignKeyConstraint(
            ["run_id"], ["results.run_id"], name="fk_stretches_run_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("seed", "digest", name="pk_stretches"),
        sqlite_with_rowid=False,
    )
    op.create_index("ix_stretches_run_id", "stretches", ["run_id"])
