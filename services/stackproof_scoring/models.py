"""The scoring service's database, and its record of every judged run."""

from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import DeclarativeBase, Mapped, column_property, mapped_column

from stackproof_service.identity.auth import Gate
from stackproof_service.identity.players import PlayerCopies
from stackproof_service.messaging.messages import Status
from stackproof_service.storage.database import Database, Json, Key, partial

db = Database("scoring")
players = PlayerCopies(db)
signed_in = Gate(players.for_token)

# SQL text and not parameters, since only then does a query use the partial indexes.
REMOVED = "status = 'removed'"
IN_DOUBT = "in_doubt"


def username_of(player_id: Any) -> Mapped[str]:
    name = sa.select(players.table.c.username).where(players.table.c.id == player_id)
    return column_property(name.correlate_except(players.table).scalar_subquery())


class Base(DeclarativeBase):
    metadata = db.metadata
    type_annotation_map = {int: sa.BigInteger, str: Key, dict[str, Any]: Json}  # noqa: RUF012


class Result(Base):
    """The verdict on a run's latest revision, whatever it was."""

    __tablename__ = "results"
    __table_args__ = (
        sa.Index(None, "player_id"),
        sa.Index("ix_results_games", "seed", "player_id", "fingerprint", "ticketed"),
        sa.Index("ix_results_in_doubt", "run_id", **partial(IN_DOUBT)),
        sa.Index("ix_results_removed_player_id", "player_id", "status", **partial(REMOVED)),
        sa.Index("ix_results_removed_seed", "seed", "status", **partial(REMOVED)),
    )

    run_id: Mapped[str] = mapped_column(primary_key=True)
    revision: Mapped[int]
    player_id: Mapped[str]
    mode: Mapped[str]
    rules: Mapped[int]
    stage: Mapped[str | None]
    received_at: Mapped[int]
    ticketed: Mapped[bool]  # And no replay on its seed was public, so it can be no copy.
    game: Mapped[str | None]  # From a tournament's ticket.

    status: Mapped[Status] = mapped_column(Key)
    outcome: Mapped[dict[str, Any]]  # The fields of an `Outcome`.
    key: Mapped[int | None]
    live_key: Mapped[int | None]
    rank: Mapped[int | None]
    personal_best: Mapped[bool]

    seed: Mapped[str | None]
    fingerprint: Mapped[str | None]
    placements: Mapped[bytes | None]  # None if it was judged before these were kept.
    indexed: Mapped[bool]  # Its stretches are in the index.
    in_doubt: Mapped[bool]  # What was judged after it may make it a duplicate, or no longer one.
