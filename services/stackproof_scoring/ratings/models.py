"""Each player's rating, and the matches that made it."""

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column

from stackproof_scoring.models import Base
from stackproof_service.storage.database import Serial


class Rating(Base):
    __tablename__ = "ratings"
    __table_args__ = (sa.Index(None, "mode", "rating"),)

    mode: Mapped[str] = mapped_column(primary_key=True)
    player_id: Mapped[str] = mapped_column(primary_key=True)
    mu: Mapped[float] = mapped_column(sa.Double)
    sigma: Mapped[float] = mapped_column(sa.Double)
    rating: Mapped[float] = mapped_column(sa.Double)
    matches: Mapped[int]
    wins: Mapped[int]


class RatedMatch(Base):
    """A result, in the order of rating, with what its players were rated before it."""

    __tablename__ = "rated_matches"
    __table_args__ = (sa.Index(None, "mode", "id"),)

    id: Mapped[int] = mapped_column(Serial, primary_key=True)
    mode: Mapped[str]
    match_id: Mapped[str] = mapped_column(unique=True)
    winner_id: Mapped[str]
    winner_mu: Mapped[float] = mapped_column(sa.Double)
    winner_sigma: Mapped[float] = mapped_column(sa.Double)
    loser_id: Mapped[str]
    loser_mu: Mapped[float] = mapped_column(sa.Double)
    loser_sigma: Mapped[float] = mapped_column(sa.Double)
