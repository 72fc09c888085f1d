"""Show-up clocks, replays after an outage, and events that carry what changed."""

from typing import Any

import sqlalchemy as sa
from alembic import op

from stackproof_service.storage.database import Json, Key, Serial

revision = "0004"
down_revision = "0003"

OPTIONAL: dict[str, dict[str, Any]] = {
    "tournaments": {"show_up_minutes": sa.Double(), "gaps_through": sa.BigInteger()},
    "entrants": {"left_lobby_at": sa.BigInteger()},
    "sides": {"awaited_since": sa.BigInteger(), "show_up_by": sa.BigInteger()},
    "games": {"void_cause": Key},
    "attempts": {"collected_at": sa.BigInteger(), "review_at": sa.BigInteger()},
    "tournament_events": {"cause": Key, "changes": Json},
}
FLAGS = {"tournaments": ("allow_bots", "standings_stale"), "attempts": ("returned",)}
INDEXED = {"sides": ("ready_until", "show_up_by"), "attempts": ("review_at",)}


def upgrade() -> None:
    for table, columns in OPTIONAL.items():
        for name, type_ in columns.items():
            op.add_column(table, sa.Column(name, type_))
    for table, names in FLAGS.items():
        for name in names:
            flag = sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false())
            op.add_column(table, flag)
    for table, indexed in INDEXED.items():
        for name in indexed:
            op.create_index(f"ix_{table}_{name}", table, [name])
    op.create_table(
        "tournament_notices",
        sa.Column("player_id", Key, primary_key=True),
        sa.Column(
            "event_id",
            Serial,
            sa.ForeignKey("tournament_events.id", ondelete="CASCADE"),
            primary_key=True,
        ),
    )
    op.create_index("ix_tournament_notices_event_id", "tournament_notices", ["event_id"])
    op.create_table(
        "published_standings",
        sa.Column(
            "tournament_id",
            Key,
            sa.ForeignKey("tournaments.id", ondelete="CASCADE"),
            primary_key=True,
        ),
        sa.Column("rows", Json, nullable=False),
    )

    op.execute("UPDATE attempts SET collected_at = issued_at")
    op.execute("UPDATE sides SET ready_until = NULL")
    op.execute("UPDATE tournaments SET allow_bots = (division = 'bot')")
    # A tournament that has started keeps the rules that its players were given.
    op.execute(
        "UPDATE tournaments SET show_up_minutes = 10"
        " WHERE seeds = 'shared' AND status = 'registration'"
    )
