"""A challenge and its sides. Who won is not stored: it follows from the runs' latest verdicts."""

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, column_property, mapped_column, relationship

from stackproof_scoring.models import Base, Result, players


class Challenge(Base):
    __tablename__ = "challenges"

    id: Mapped[str] = mapped_column(primary_key=True)  # Whoever knows it may take the open side.
    mode: Mapped[str]
    rules: Mapped[int]
    seed: Mapped[str]
    created_at: Mapped[int]
    closes_at: Mapped[int]  # No game begins after it.

    sides: Mapped[list["ChallengeSide"]] = relationship(
        order_by="ChallengeSide.number", cascade="all, delete-orphan", lazy="selectin"
    )

    @property
    def is_accepted(self) -> bool:
        return len(self.sides) == 2

    def side_of(self, player_id: str) -> "ChallengeSide | None":
        return next((side for side in self.sides if side.player_id == player_id), None)


class ChallengeSide(Base):
    """One player's ticket, and the run that came back on it."""

    __tablename__ = "challenge_sides"

    id: Mapped[str] = mapped_column(primary_key=True)  # The ticket's id and `game`.
    challenge_id: Mapped[str] = mapped_column(sa.ForeignKey("challenges.id"), index=True)
    number: Mapped[int]  # 0 for the challenger.
    player_id: Mapped[str] = mapped_column(index=True)
    issued_at: Mapped[int | None]  # When the stopwatch starts.
    countdown_ms: Mapped[int] = mapped_column(default=0)
    seed_was_known: Mapped[bool] = mapped_column(default=False)
    run_id: Mapped[str | None]

    is_banned: Mapped[bool] = column_property(
        sa.select(players.table.c.state["banned"].as_boolean())
        .where(players.table.c.id == player_id)
        .correlate_except(players.table)
        .scalar_subquery()
    )
    run: Mapped[Result | None] = relationship(
        primaryjoin="foreign(ChallengeSide.run_id) == Result.run_id", viewonly=True, lazy="joined"
    )
