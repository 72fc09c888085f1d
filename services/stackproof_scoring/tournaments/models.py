"""A tournament's tables. Standings are not among them: they are worked out from the results."""

import zlib
from typing import Any, Final

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, column_property, mapped_column, relationship

from stackproof_scoring.models import Base, players, username_of
from stackproof_scoring.seasons.models import Season
from stackproof_service.clock import new_id
from stackproof_service.messaging.messages import PlayerState
from stackproof_service.storage.database import Json, Serial

STATUSES: Final = ("registration", "running", "finished", "cancelled")
UNFINISHED: Final = ("waiting", "open")
# A bye that scores and a needless reset are kept as `skipped`. The API does not list them.
MATCH_STATUSES: Final = (*UNFINISHED, "finished", "cancelled")
# These come from the players or the organiser; a forfeit or a walkover follows by itself.
PLAYED_OUT: Final = ("games", "deadline", "no_show", "abandoned", "organiser")


def _is_bot(player_id: Any) -> Mapped[bool]:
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
    bot: Mapped[bool] = _is_bot(player_id)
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


class Match(Base):
    __tablename__ = "matches"
    __table_args__ = (
        sa.Index(None, "tournament_id", "number"),
        sa.Index(None, "status", "tournament_id"),
    )

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    tournament_id: Mapped[str] = mapped_column(sa.ForeignKey("tournaments.id"))
    number: Mapped[int]
    bracket: Mapped[str]
    round: Mapped[int]
    position: Mapped[int]
    group: Mapped[int | None]
    best_of: Mapped[int]
    exit_place: Mapped[int | None]
    winner_place: Mapped[int | None]
    status: Mapped[str] = mapped_column(default="waiting")
    winning_side: Mapped[int | None]
    decided_by: Mapped[str | None]
    flag: Mapped[str | None]
    deadline: Mapped[int | None]
    opened_at: Mapped[int | None]
    finished_at: Mapped[int | None]

    tournament: Mapped[Tournament] = relationship()
    sides: Mapped[list["Side"]] = relationship(
        back_populates="match", order_by="Side.side", lazy="selectin", cascade="all, delete-orphan"
    )
    games: Mapped[list["Game"]] = relationship(
        back_populates="match", order_by="Game.number", cascade="all, delete-orphan"
    )

    @property
    def players(self) -> list[Entrant]:
        return [side.entrant for side in self.sides if side.entrant]

    @property
    def winner(self) -> Entrant | None:
        return None if self.winning_side is None else self.sides[self.winning_side].entrant

    @property
    def loser(self) -> Entrant | None:
        """After a double forfeit there is none, so nobody drops to the losers' bracket."""
        return None if self.winning_side is None else self.sides[1 - self.winning_side].entrant

    @property
    def standing_games(self) -> list["Game"]:
        return [game for game in self.games if game.status != "void"]

    @property
    def has_play(self) -> bool:
        """Whether it holds a game or a result that would not come back by itself."""
        by_ruling = self.decided_by == "forfeit" and not any(one.out for one in self.players)
        return self.decided_by in PLAYED_OUT or by_ruling or bool(self.standing_games)

    @property
    def version(self) -> str:
        """Changes with everything that a ruling acts on, and not with the players' readiness."""
        state = (
            (self.status, self.winning_side, self.decided_by, self.flag, self.deadline),
            [side.entrant and side.entrant.player_id for side in self.sides],
            [(game.status, game.winning_side) for game in self.games],
        )
        return f"{zlib.crc32(repr(state).encode()):08x}"

    @property
    def current_game(self) -> "Game | None":
        """The game that has begun and is not decided."""
        return next((game for game in self.games if game.status in ("playing", "held")), None)

    @property
    def is_held(self) -> bool:
        return any(game.status == "held" for game in self.games)

    @property
    def attention(self) -> str | None:
        """Why the organiser should look at this match."""
        return self.flag or ("held" if self.is_held else None)

    @classmethod
    def needs_attention(cls) -> sa.ColumnElement[bool]:
        return cls.flag.is_not(None) | cls.games.any(Game.status == "held")

    def clear_result(self) -> None:
        self.status = "waiting"
        self.winning_side = self.decided_by = self.flag = None
        self.deadline = self.opened_at = self.finished_at = None
        for side in self.sides:
            side.was_ready = False
            side.reset_readiness()

    def side_of(self, entrant: Entrant) -> "Side":
        return next(side for side in self.sides if side.entrant is entrant)


class Side(Base):
    """One of a match's two places. Settled with no entrant, it will stay empty."""

    __tablename__ = "sides"
    __table_args__ = (sa.Index(None, "tournament_id", "source_number"),)

    match_id: Mapped[str] = mapped_column(sa.ForeignKey("matches.id"), primary_key=True)
    side: Mapped[int] = mapped_column(primary_key=True)
    tournament_id: Mapped[str]
    source_number: Mapped[int | None]
    source_takes: Mapped[str | None]
    settled: Mapped[bool]
    entrant_id: Mapped[int | None] = mapped_column(Serial, sa.ForeignKey("entrants.id"), index=True)
    wins: Mapped[int] = mapped_column(default=0)
    ready_until: Mapped[int | None] = mapped_column(index=True)
    was_ready: Mapped[bool] = mapped_column(default=False)
    # Since when the opponent has been waiting for this player, and when this player forfeits.
    awaited_since: Mapped[int | None]
    show_up_by: Mapped[int | None] = mapped_column(index=True)

    match: Mapped[Match] = relationship(back_populates="sides")
    entrant: Mapped[Entrant | None] = relationship(lazy="joined")

    @property
    def other(self) -> "Side":
        return self.match.sides[1 - self.side]

    def reset_readiness(self) -> None:
        self.ready_until = self.awaited_since = self.show_up_by = None


class Game(Base):
    __tablename__ = "games"

    id: Mapped[int] = mapped_column(Serial, primary_key=True)
    match_id: Mapped[str] = mapped_column(sa.ForeignKey("matches.id"), index=True)
    number: Mapped[int]
    began_at: Mapped[int]
    status: Mapped[str] = mapped_column(default="playing")
    winning_side: Mapped[int | None]
    void_cause: Mapped[str | None]

    match: Mapped[Match] = relationship(back_populates="games")
    attempts: Mapped[list["Attempt"]] = relationship(
        back_populates="game", order_by="Attempt.id", lazy="selectin", cascade="all, delete"
    )

    @property
    def winner(self) -> Entrant | None:
        side = self.winning_side
        return None if side is None else self.match.sides[side].entrant

    def attempt_of(self, entrant: Entrant | None) -> "Attempt":
        return next(attempt for attempt in self.attempts if attempt.entrant is entrant)


class Attempt(Base):
    """One player's ticket, for a game or for play alone, and the run that came back on it."""

    __tablename__ = "attempts"
    __table_args__ = (sa.Index(None, "status", "issued_at"),)

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    entrant_id: Mapped[int] = mapped_column(Serial, sa.ForeignKey("entrants.id"), index=True)
    game_id: Mapped[int | None] = mapped_column(Serial, sa.ForeignKey("games.id"), index=True)
    number: Mapped[int]
    rules: Mapped[int]
    seed: Mapped[str]
    collected_at: Mapped[int | None]
    issued_at: Mapped[int | None]  # When the stopwatch starts.
    status: Mapped[str] = mapped_column(default="open")  # Then `missing`, or the run's status.
    run_id: Mapped[str | None]
    revision: Mapped[int | None]
    received_at: Mapped[int | None]
    late: Mapped[bool] = mapped_column(default=False)
    counts: Mapped[bool] = mapped_column(default=False)
    outcome: Mapped[dict[str, Any] | None]
    # Set while the run waits for the outages up to this time to be known.
    review_at: Mapped[int | None] = mapped_column(index=True)
    returned: Mapped[bool] = mapped_column(default=False)  # After an outage, it is not spent.

    entrant: Mapped[Entrant] = relationship()
    game: Mapped[Game | None] = relationship(back_populates="attempts")

    @property
    def deadline(self) -> int | None:
        return self.game.match.deadline if self.game else self.entrant.tournament.closes_at

    @property
    def awaits_moderator(self) -> bool:
        return self.status == "held" and not self.late


class Event(Base):
    """Something that happened. Those that an organiser made happen are the audit log."""

    __tablename__ = "tournament_events"
    __table_args__ = (sa.Index(None, "tournament_id", "id"),)

    id: Mapped[int] = mapped_column(Serial, primary_key=True)
    tournament_id: Mapped[str] = mapped_column(sa.ForeignKey("tournaments.id"))
    at: Mapped[int]
    type: Mapped[str]
    match_id: Mapped[str | None]  # Not a key: a round can be paired again.
    match_number: Mapped[int | None]
    game: Mapped[int | None]
    player_id: Mapped[str | None] = mapped_column()
    deadline: Mapped[int | None]
    by_id: Mapped[str | None] = mapped_column()
    reason: Mapped[str | None]
    cause: Mapped[str | None]
    changes: Mapped[dict[str, Any] | None] = mapped_column(deferred=True)

    username: Mapped[str] = username_of(player_id)
    bot: Mapped[bool] = _is_bot(player_id)
    by_name: Mapped[str] = username_of(by_id)


class Notice(Base):
    """An event that a player is told of."""

    __tablename__ = "tournament_notices"

    player_id: Mapped[str] = mapped_column(primary_key=True)
    event_id: Mapped[int] = mapped_column(
        Serial,
        sa.ForeignKey("tournament_events.id", ondelete="CASCADE"),
        primary_key=True,
        index=True,
    )


class PublishedStandings(Base):
    """The standings as the events last gave them, by player id and in order."""

    __tablename__ = "published_standings"

    tournament_id: Mapped[str] = mapped_column(
        sa.ForeignKey("tournaments.id", ondelete="CASCADE"), primary_key=True
    )
    rows: Mapped[dict[str, Any]]
