"""The tables of re-verification."""

from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column

from stackproof_replay.models import Base, run_key


class Reverification(Base):
    __tablename__ = "reverifications"

    id: Mapped[str] = mapped_column(primary_key=True)
    started_at: Mapped[int]
    total: Mapped[int]


class Comparison(Base):
    """A run's verdict before and after. It is dropped as soon as the two prove equal."""

    __tablename__ = "comparisons"

    reverification_id: Mapped[str] = mapped_column(
        sa.ForeignKey("reverifications.id"), primary_key=True
    )
    run_id: Mapped[str] = run_key(primary_key=True, index=True)
    status_before: Mapped[str]
    outcome_before: Mapped[dict[str, Any]]
    status_after: Mapped[str | None]
    outcome_after: Mapped[dict[str, Any] | None]
