"""A tournament, with those who run it and those who enter it."""

from typing import Any, Final

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, column_property, mapped_column, relationship

from stackproof_scoring.models import Base, players, username_of
from stackproof_scoring.seasons.models import Season
from stackproof_service.clock import new_id
from stackproof_service.messaging.messages import PlayerState
from stackproof_service.storage.database import Json, Serial

STATUSES: Final = ("registration", "running", "finished", "cancelled")


def is_bot_of(player_id: Any) -> Mapped[bool]:
    is_bot = players.table.c.state["division"].as_string() == "bot"
    found = sa.select(is_bot).where(players.table.c.id == player_id)
    return column_property(found.correlate_except(players.table).scalar_subquery())


class Tournament(Base):
    __tablename__ = "tournaments"

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    name: Mapped[str]
    description: Mapped[str | None]
    mode: Mapped[str]
    format: Mapped[str]
    status: Mapped[str] = mapped_column(default="registration", index=True)
    organiser_id: Mapped[str] = mapped_column()
    division: Mapped[str]
    seeds: Mapped[str]
    best_of: Mapped[int | None]
    best_of_by_round: Mapped[dict[str, Any] | None]
    groups: Mapped[int | None]
    attempts: Mapped[int | None]
    rounds: Mapped[int | None]
    match_minutes: Mapped[float | None] = mapped_column(sa.Double)
    show_up_minutes: Mapped[float | None] = mapped_column(sa.Double)
    starts_at: Mapped[int | None]
    start_problem: Mapped[str | None]  # Why it did not start at that time.
    closes_at: Mapped[int | None]
    repeat: Mapped[str | None] = mapped_column(index=True)
    time_zone: Mapped[str | None]
    next_id: Mapped[str | None]  # Its repeat.
    third_place: Mapped[bool] = mapped_column(default=False)
    grand_final_reset: Mapped[bool] = mapped_column(default=False)
    require_paced: Mapped[bool]
    open_registration: Mapped[bool]
    allow_bots: Mapped[bool] = mapped_column(default=False)
    late_entry: Mapped[bool] = mapped_column(default=False)
    check_in: Mapped[bool]
    check_in_minutes: Mapped[int | None]
    rated: Mapped[bool] = mapped_column(default=True)
    season_id: Mapped[str | None] = mapped_column(index=True)
    max_entrants: Mapped[int]
    source: Mapped[dict[str, Any] | None]  # The API's `from`.
    declined: Mapped[list[str] | None] = mapped_column(Json)  # Players who came through and left.
    reseeded: Mapped[bool] = mapped_column(default=False)  # The source no longer sets the seeds.
    request_key: Mapped[str | None]
    created_at: Mapped[int]
    started_at: Mapped[int | None]
    finished_at: Mapped[int | None]
    gaps_through: Mapped[int | None]  # Deadlines have moved for every outage before this time.
    standings_stale: Mapped[bool] = mapped_column(default=False)  # No event has the latest yet.

    organiser_name: Mapped[str] = username_of(organiser_id)
    entrants: Mapped[list["Entrant"]] = relationship(
        back_populates="tournament", order_by="Entrant.seed", cascade="all, delete-orphan"
    )
    co_organisers: Mapped[list["CoOrganiser"]] = relationship(
        order_by="CoOrganiser.player_id", cascade="all, delete-orphan"
    )
    season: Mapped[Season | None] = relationship(
        primaryjoin="foreign(Tournament.season_id) == Season.id", viewonly=True
    )

    @property
    def check_in_opens_at(self) -> int | None:
        if self.starts_at is None or not self.check_in_minutes:
            return None
        return self.starts_at - self.check_in_minutes * 60_000

    def admits(self, player: PlayerState) -> bool:
        return not (player.banned or player.deleted) and self.division in ("open", player.division)

    def is_owned_by(self, player: PlayerState) -> bool:
        is_own = player.id == self.organiser_id and player.has_role("organiser")
        return is_own or player.has_role("admin")

    def is_run_by(self, player: PlayerState) -> bool:
        return self.is_owned_by(player) or any(
            one.player_id == player.id for one in self.co_organisers
        )


class CoOrganiser(Base):
    __tablename__ = "co_organisers"

    tournament_id: Mapped[str] = mapped_column(sa.ForeignKey("tournaments.id"), primary_key=True)
    player_id: Mapped[str] = mapped_column(primary_key=True, index=True)

    username: Mapped[str] = username_of(player_id)


class Entrant(Base):
    __tablename__ = "entrants"
    __table_args__ = (sa.UniqueConstraint("tournament_id", "player_id"),)

    id: Mapped[int] = mapped_column(Serial, primary_key=True)
    tournament_id: Mapped[str] = mapped_column(sa.ForeignKey("tournaments.id"))
    player_id: Mapped[str] = mapped_column(index=True)
    seed: Mapped[int]
    checked_in: Mapped[bool] = mapped_column(default=False)
    signed_up: Mapped[bool] = mapped_column(default=True)  # Not listed only by way of `from`.
    qualified: Mapped[bool] = mapped_column(default=False)
    final_place: Mapped[int | None]  # Kept only for a season.
    withdrawn: Mapped[bool] = mapped_column(default=False)
    disqualified: Mapped[bool] = mapped_column(default=False)
    barred: Mapped[str | None]  # "banned" or "deleted"
    flag: Mapped[str | None]
    left_lobby_at: Mapped[int | None]  # Ticket requests made before this time are withdrawn.

    username: Mapped[str] = username_of(player_id)
    bot: Mapped[bool] = is_bot_of(player_id)
    tournament: Mapped[Tournament] = relationship(back_populates="entrants")

    @property
    def expelled(self) -> str | None:
        """Why this player was put out, if they were. One who withdraws keeps what they had won."""
        return "disqualified" if self.disqualified else self.barred

    @property
    def out(self) -> str | None:
        """Why this player may not play, if they may not."""
        return self.expelled or ("withdrawn" if self.withdrawn else None)

    @classmethod
    def may_play(cls) -> sa.ColumnElement[bool]:
        return ~cls.disqualified & ~cls.withdrawn & cls.barred.is_(None)
