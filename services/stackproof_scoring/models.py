"""The scoring service's database, and its record of every judged run."""

from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

from stackproof_service.identity.auth import Gate
from stackproof_service.identity.players import PlayerCopies
from stackproof_service.messaging.messages import Status
from stackproof_service.storage.database import Database, Json, Key

db = Database("scoring")
players = PlayerCopies(db)
signed_in = Gate(players.for_token)


class Base(DeclarativeBase):
    metadata = db.metadata
    type_annotation_map = {int: sa.BigInteger, str: Key, dict[str, Any]: Json}  # noqa: RUF012


class Result(Base):
    """The verdict on a run's latest revision, whatever it was."""

    __tablename__ = "results"
    __table_args__ = (
        sa.Index(None, "player_id"),
        sa.Index(None, "fingerprint", "player_id"),
        sa.Index(None, "fingerprint", "received_at"),
    )

    run_id: Mapped[str] = mapped_column(primary_key=True)
    revision: Mapped[int]
    player_id: Mapped[str]
    mode: Mapped[str]
    rules: Mapped[int]
    stage: Mapped[str | None]
    received_at: Mapped[int]
    ticketed: Mapped[bool]
    game: Mapped[str | None]  # From a tournament's ticket.

    status: Mapped[Status] = mapped_column(Key)
    outcome: Mapped[dict[str, Any]]  # The fields of an `Outcome`.
    key: Mapped[int | None]
    live_key: Mapped[int | None]
    fingerprint: Mapped[str | None]
    rank: Mapped[int | None]
    personal_best: Mapped[bool]
