"""Runs, the backlog, moderation and re-verification."""

import sqlalchemy as sa
from alembic import op

from stackproof_service.migrations import player_copies
from stackproof_service.storage.database import Json, Key, partial

revision = "0001"
down_revision = None


def upgrade() -> None:
    player_copies.create_tables()
    op.create_table(
        "moderation_log",
        sa.Column("id", Key, nullable=False),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.Column("by_id", Key, nullable=False),
        sa.Column("action", Key, nullable=False),
        sa.Column("subject", Key, nullable=False),
        sa.Column("reason", Key),
        sa.PrimaryKeyConstraint("id", name="pk_moderation_log"),
    )
    op.create_table(
        "reverifications",
        sa.Column("id", Key, nullable=False),
        sa.Column("started_at", sa.BigInteger, nullable=False),
        sa.Column("total", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_reverifications"),
    )
    op.create_table(
        "runs",
        sa.Column("id", Key, nullable=False),
        sa.Column("player_id", Key, nullable=False),
        sa.Column("division", Key, nullable=False),
        sa.Column("digest", sa.LargeBinary, nullable=False),
        sa.Column("mode", Key, nullable=False),
        sa.Column("rules", sa.BigInteger, nullable=False),
        sa.Column("stage", Key),
        sa.Column("received_at", sa.BigInteger, nullable=False),
        sa.Column("ticket_id", Key),
        sa.Column("ticket_issued_at", sa.BigInteger),
        sa.Column("ticket_expires_at", sa.BigInteger),
        sa.Column("game", Key),
        sa.Column("revision", sa.BigInteger, nullable=False),
        sa.Column("approved", sa.Boolean, nullable=False),
        sa.Column("removed_because", Key),
        sa.Column("status", Key, nullable=False),
        sa.Column("settled_at", sa.BigInteger),
        sa.Column("outcome", Json),
        sa.Column("rank", sa.BigInteger),
        sa.Column("personal_best", sa.Boolean, nullable=False),
        sa.Column("client", Json),
        sa.Column("seed", Key),
        sa.Column("claim", Json),
        sa.Column("meta", Json),
        sa.Column("receipts", Json, nullable=False),
        sa.Column("inputs", sa.LargeBinary, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_runs"),
        sa.UniqueConstraint("player_id", "digest", name="uq_runs_player_id_digest"),
        sa.UniqueConstraint("ticket_id", name="uq_runs_ticket_id"),
    )
    op.create_index("ix_runs_held", "runs", ["id"], **partial("status = 'held'"))
    op.create_index("ix_runs_player_id_id", "runs", ["player_id", "id"])
    op.create_table(
        "tallies",
        sa.Column("name", Key, nullable=False),
        sa.Column("value", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("name", name="pk_tallies"),
    )
    op.create_table(
        "backlog",
        sa.Column("run_id", Key, nullable=False),
        sa.Column("priority", sa.BigInteger, nullable=False),
        sa.Column("size", sa.BigInteger, nullable=False),
        sa.Column("since", sa.BigInteger, nullable=False),
        sa.Column("due_at", sa.BigInteger, nullable=False),
        sa.Column("sends", sa.BigInteger, nullable=False),
        sa.Column("batch", Key),
        sa.ForeignKeyConstraint(
            ["run_id"], ["runs.id"], name="fk_backlog_run_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("run_id", name="pk_backlog"),
    )
    op.create_index(
        "ix_backlog_due_at_priority_run_id", "backlog", ["due_at", "priority", "run_id"]
    )
    op.create_index("ix_backlog_priority_since", "backlog", ["priority", "since"])
    op.create_table(
        "comparisons",
        sa.Column("reverification_id", Key, nullable=False),
        sa.Column("run_id", Key, nullable=False),
        sa.Column("status_before", Key, nullable=False),
        sa.Column("outcome_before", Json, nullable=False),
        sa.Column("status_after", Key),
        sa.Column("outcome_after", Json),
        sa.ForeignKeyConstraint(
            ["reverification_id"], ["reverifications.id"], name="fk_comparisons_reverification_id"
        ),
        sa.ForeignKeyConstraint(
            ["run_id"], ["runs.id"], name="fk_comparisons_run_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("reverification_id", "run_id", name="pk_comparisons"),
    )
    op.create_index("ix_comparisons_run_id", "comparisons", ["run_id"])
    op.create_table(
        "reports",
        sa.Column("run_id", Key, nullable=False),
        sa.Column("reporter_id", Key, nullable=False),
        sa.Column("reason", Key, nullable=False),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.ForeignKeyConstraint(
            ["run_id"], ["runs.id"], name="fk_reports_run_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("run_id", "reporter_id", name="pk_reports"),
    )
