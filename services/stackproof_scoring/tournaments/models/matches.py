"""Matches, their games, and the attempts that players make."""

import zlib
from typing import Any, Final

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column, relationship

from stackproof_scoring.models import Base
from stackproof_scoring.tournaments.models.tournaments import Entrant, Tournament
from stackproof_service.clock import new_id
from stackproof_service.storage.database import Serial

UNFINISHED: Final = ("waiting", "open")
# A bye that scores and a needless reset are kept as `skipped`. The API does not list them.
MATCH_STATUSES: Final = (*UNFINISHED, "finished", "cancelled")
# These come from the players or the organiser; a forfeit or a walkover follows by itself.
PLAYED_OUT: Final = ("games", "deadline", "no_show", "abandoned", "organiser")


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
