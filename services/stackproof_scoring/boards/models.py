"""The tables of the boards."""

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column

from stackproof_scoring.models import Base
from stackproof_service.storage.database import partial

# SQL text and not a parameter, since only then does a query use the partial index.
OVERFULL = "size > 512"


class Best(Base):
    """A player's best run on one board."""

    __tablename__ = "bests"
    __table_args__ = (
        sa.Index(None, "board", "position", "run_id"),  # With the run, a page needs no other look.
        {"sqlite_with_rowid": False},
    )

    player_id: Mapped[str] = mapped_column(primary_key=True)
    board: Mapped[str] = mapped_column(primary_key=True)
    position: Mapped[bytes]
    run_id: Mapped[str]


class Bucket(Base):
    """How many of a board's entries lie from `start` up to the next bucket's start."""

    __tablename__ = "buckets"
    __table_args__ = (
        sa.Index("ix_buckets_overfull", "size", **partial(OVERFULL)),
        {"sqlite_with_rowid": False},
    )

    board: Mapped[str] = mapped_column(primary_key=True)
    start: Mapped[bytes] = mapped_column(primary_key=True)
    size: Mapped[int]
