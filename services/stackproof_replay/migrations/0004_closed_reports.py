"""Closed reports are kept, and the log says whose run each decision was about."""

import sqlalchemy as sa
from alembic import op

from stackproof_service.storage.database import Key

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("moderation_log", sa.Column("player_id", Key))
    op.execute(
        "UPDATE moderation_log"
        " SET player_id = (SELECT player_id FROM runs WHERE runs.id = moderation_log.subject)"
    )
    op.create_table(
        "closed_reports",
        sa.Column("decision_id", Key, nullable=False),
        sa.Column("reporter_id", Key, nullable=False),
        sa.Column("run_id", Key, nullable=False),
        sa.Column("reason", Key, nullable=False),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.ForeignKeyConstraint(
            ["run_id"], ["runs.id"], name="fk_closed_reports_run_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("decision_id", "reporter_id", name="pk_closed_reports"),
    )
    for table, column in (
        ("moderation_log", "subject"),
        ("moderation_log", "player_id"),
        ("closed_reports", "run_id"),
        ("closed_reports", "reporter_id"),
    ):
        op.create_index(f"ix_{table}_{column}", table, [column])
    # A run is gone only if its player deleted their account.
    op.execute(
        "UPDATE moderation_log SET reason = NULL WHERE player_id IS NULL AND action != 'reverify'"
    )
