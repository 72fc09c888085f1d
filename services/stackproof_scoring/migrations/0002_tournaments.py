"""Tournaments and ratings."""

import sqlalchemy as sa
from alembic import op

from stackproof_service.storage.database import Json, Key, Serial

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "tournaments",
        sa.Column("id", Key, primary_key=True),
        sa.Column("name", Key, nullable=False),
        sa.Column("mode", Key, nullable=False),
        sa.Column("format", Key, nullable=False),
        sa.Column("status", Key, nullable=False),
        sa.Column("organiser_id", Key, nullable=False),
        sa.Column("division", Key, nullable=False),
        sa.Column("seeds", Key, nullable=False),
        sa.Column("best_of", sa.BigInteger),
        sa.Column("attempts", sa.BigInteger),
        sa.Column("rounds", sa.BigInteger),
        sa.Column("match_minutes", sa.Double),
        sa.Column("closes_at", sa.BigInteger),
        sa.Column("third_place", sa.Boolean, nullable=False),
        sa.Column("grand_final_reset", sa.Boolean, nullable=False),
        sa.Column("require_paced", sa.Boolean, nullable=False),
        sa.Column("open_registration", sa.Boolean, nullable=False),
        sa.Column("check_in", sa.Boolean, nullable=False),
        sa.Column("max_entrants", sa.BigInteger, nullable=False),
        sa.Column("source", Json),
        sa.Column("source_drawn", sa.Boolean, nullable=False),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.Column("started_at", sa.BigInteger),
        sa.Column("finished_at", sa.BigInteger),
    )
    op.create_index("ix_tournaments_status", "tournaments", ["status"])
    op.create_table(
        "entrants",
        sa.Column("id", Serial, primary_key=True),
        sa.Column("tournament_id", Key, sa.ForeignKey("tournaments.id"), nullable=False),
        sa.Column("player_id", Key, nullable=False),
        sa.Column("seed", sa.BigInteger, nullable=False),
        sa.Column("checked_in", sa.Boolean, nullable=False),
        sa.Column("disqualified", sa.Boolean, nullable=False),
        sa.Column("barred", Key),
        sa.Column("flag", Key),
        sa.UniqueConstraint("tournament_id", "player_id"),
    )
    op.create_index("ix_entrants_player_id", "entrants", ["player_id"])
    op.create_table(
        "matches",
        sa.Column("id", Key, primary_key=True),
        sa.Column("tournament_id", Key, sa.ForeignKey("tournaments.id"), nullable=False),
        sa.Column("number", sa.BigInteger, nullable=False),
        sa.Column("bracket", Key, nullable=False),
        sa.Column("round", sa.BigInteger, nullable=False),
        sa.Column("position", sa.BigInteger, nullable=False),
        sa.Column("exit_place", sa.BigInteger),
        sa.Column("winner_place", sa.BigInteger),
        sa.Column("status", Key, nullable=False),
        sa.Column("winning_side", sa.BigInteger),
        sa.Column("decided_by", Key),
        sa.Column("flag", Key),
        sa.Column("deadline", sa.BigInteger),
        sa.Column("opened_at", sa.BigInteger),
        sa.Column("finished_at", sa.BigInteger),
    )
    op.create_index("ix_matches_status_tournament_id", "matches", ["status", "tournament_id"])
    op.create_index("ix_matches_tournament_id_number", "matches", ["tournament_id", "number"])
    op.create_table(
        "sides",
        sa.Column("match_id", Key, sa.ForeignKey("matches.id"), primary_key=True),
        sa.Column("side", sa.BigInteger, primary_key=True),
        sa.Column("tournament_id", Key, nullable=False),
        sa.Column("source_number", sa.BigInteger),
        sa.Column("source_takes", Key),
        sa.Column("settled", sa.Boolean, nullable=False),
        sa.Column("entrant_id", Serial, sa.ForeignKey("entrants.id")),
        sa.Column("wins", sa.BigInteger, nullable=False),
        sa.Column("ready_until", sa.BigInteger),
        sa.Column("was_ready", sa.Boolean, nullable=False),
    )
    op.create_index("ix_sides_entrant_id", "sides", ["entrant_id"])
    op.create_index(
        "ix_sides_tournament_id_source_number", "sides", ["tournament_id", "source_number"]
    )
    op.create_table(
        "games",
        sa.Column("id", Serial, primary_key=True),
        sa.Column("match_id", Key, sa.ForeignKey("matches.id"), nullable=False),
        sa.Column("number", sa.BigInteger, nullable=False),
        sa.Column("began_at", sa.BigInteger, nullable=False),
        sa.Column("status", Key, nullable=False),
        sa.Column("winning_side", sa.BigInteger),
    )
    op.create_index("ix_games_match_id", "games", ["match_id"])
    op.create_table(
        "attempts",
        sa.Column("id", Key, primary_key=True),
        sa.Column("entrant_id", Serial, sa.ForeignKey("entrants.id"), nullable=False),
        sa.Column("game_id", Serial, sa.ForeignKey("games.id")),
        sa.Column("number", sa.BigInteger, nullable=False),
        sa.Column("rules", sa.BigInteger, nullable=False),
        sa.Column("seed", Key, nullable=False),
        sa.Column("issued_at", sa.BigInteger),
        sa.Column("status", Key, nullable=False),
        sa.Column("run_id", Key),
        sa.Column("revision", sa.BigInteger),
        sa.Column("received_at", sa.BigInteger),
        sa.Column("late", sa.Boolean, nullable=False),
        sa.Column("counts", sa.Boolean, nullable=False),
        sa.Column("outcome", Json),
    )
    op.create_index("ix_attempts_entrant_id", "attempts", ["entrant_id"])
    op.create_index("ix_attempts_game_id", "attempts", ["game_id"])
    op.create_index("ix_attempts_status_issued_at", "attempts", ["status", "issued_at"])
    op.create_table(
        "tournament_events",
        sa.Column("id", Serial, primary_key=True),
        sa.Column("tournament_id", Key, sa.ForeignKey("tournaments.id"), nullable=False),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.Column("type", Key, nullable=False),
        sa.Column("match_id", Key),
        sa.Column("match_number", sa.BigInteger),
        sa.Column("game", sa.BigInteger),
        sa.Column("player_id", Key),
        sa.Column("deadline", sa.BigInteger),
        sa.Column("by_id", Key),
        sa.Column("reason", Key),
    )
    op.create_index(
        "ix_tournament_events_tournament_id_id", "tournament_events", ["tournament_id", "id"]
    )
    op.create_table(
        "ratings",
        sa.Column("mode", Key, primary_key=True),
        sa.Column("player_id", Key, primary_key=True),
        sa.Column("mu", sa.Double, nullable=False),
        sa.Column("sigma", sa.Double, nullable=False),
        sa.Column("rating", sa.Double, nullable=False),
        sa.Column("matches", sa.BigInteger, nullable=False),
        sa.Column("wins", sa.BigInteger, nullable=False),
    )
    op.create_index("ix_ratings_mode_rating", "ratings", ["mode", "rating"])
    op.create_table(
        "rated_matches",
        sa.Column("id", Serial, primary_key=True),
        sa.Column("mode", Key, nullable=False),
        sa.Column("match_id", Key, nullable=False),
        sa.Column("winner_id", Key, nullable=False),
        sa.Column("winner_mu", sa.Double, nullable=False),
        sa.Column("winner_sigma", sa.Double, nullable=False),
        sa.Column("loser_id", Key, nullable=False),
        sa.Column("loser_mu", sa.Double, nullable=False),
        sa.Column("loser_sigma", sa.Double, nullable=False),
        sa.UniqueConstraint("match_id"),
    )
    op.create_index("ix_rated_matches_mode_id", "rated_matches", ["mode", "id"])
