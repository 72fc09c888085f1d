"""One-time codes, a player's settings, whom they follow, and the reason for a ban."""

import sqlalchemy as sa
from alembic import op

from stackproof_service.storage.database import Json, Key

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("players", sa.Column("following", Json, nullable=False, server_default="[]"))
    op.add_column("players", sa.Column("ban_reason", sa.String))
    op.create_table(
        "one_time_codes",
        sa.Column("digest", Key, primary_key=True),
        sa.Column("purpose", sa.String, nullable=False),
        sa.Column("player_id", Key, sa.ForeignKey("players.id"), index=True),
        sa.Column("expires_at", sa.BigInteger),
    )
    op.create_table(
        "settings",
        sa.Column("player_id", Key, sa.ForeignKey("players.id"), primary_key=True),
        sa.Column("document", Json, nullable=False),
    )
    _announce_reasons_of_standing_bans()


def _announce_reasons_of_standing_bans() -> None:
    op.execute(
        """
        UPDATE players SET version = version + 1, ban_reason = (
            SELECT reason FROM log WHERE log.player_id = players.id AND action = 'ban'
            ORDER BY log.id DESC LIMIT 1
        ) WHERE banned
        """
    )
    op.execute("DELETE FROM outbox WHERE player_id IN (SELECT id FROM players WHERE banned)")
    for service in ("replay", "scoring"):
        op.execute(
            "INSERT INTO outbox (player_id, service, version, due_at) "
            f"SELECT id, '{service}', version, 0 FROM players WHERE banned"
        )
