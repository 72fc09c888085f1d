"""The time of the last restore, before which a token of an unknown player is no good."""

from stackproof_service.migrations import player_copies

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    player_copies.create_restore_time()
