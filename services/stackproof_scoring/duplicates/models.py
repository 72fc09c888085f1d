"""The index of stretches."""

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column

from stackproof_scoring.models import Base


class Stretch(Base):
    """The first run on a seed to place a stretch of pieces in a certain way."""

    __tablename__ = "stretches"
    __table_args__ = ({"sqlite_with_rowid": False},)

    seed: Mapped[str] = mapped_column(primary_key=True)
    digest: Mapped[str] = mapped_column(primary_key=True)
    run_id: Mapped[str] = mapped_column(
        sa.ForeignKey("results.run_id", ondelete="CASCADE"), index=True
    )
