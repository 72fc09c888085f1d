"""The replay service's database: runs, and the backlog of those that await a verdict."""

from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

from stackproof_service.identity.auth import Gate
from stackproof_service.identity.players import PlayerCopies
from stackproof_service.storage.database import Database, Json, Key, partial

db = Database("replay")
players = PlayerCopies(db)
signed_in = Gate(players.for_token)

TOURNAMENT, FRESH, REVISION = range(3)  # The backlog's priorities, the most urgent first.
# SQL text and not parameters, since only then does a query use the partial indexes.
HELD = "status = 'held'"
FLAGGED = "flags IS NOT NULL AND NOT approved"
CONCEALED = "game IS NOT NULL AND revealed_at IS NULL"


class Base(DeclarativeBase):
    metadata = db.metadata
    type_annotation_map = {int: sa.BigInteger, str: Key, dict[str, Any]: Json}  # noqa: RUF012


def run_key(**options: Any) -> Mapped[str]:
    """A column naming a run, whose row goes when the run does."""
    return mapped_column(sa.ForeignKey("runs.id", ondelete="CASCADE"), **options)


class StoredRun(Base):
    __tablename__ = "runs"
    __table_args__ = (
        sa.UniqueConstraint("player_id", "digest"),
        sa.Index(None, "player_id", "id"),
        sa.Index("ix_runs_held", "id", **partial(HELD)),
        sa.Index("ix_runs_flagged", "id", **partial(FLAGGED)),
        sa.Index("ix_runs_concealed", "game", **partial(CONCEALED)),
        sa.Index("ix_runs_revealed", "seed", "revealed_at", **partial("revealed_at IS NOT NULL")),
    )

    id: Mapped[str] = mapped_column(primary_key=True)
    player_id: Mapped[str]
    division: Mapped[str]
    digest: Mapped[bytes]  # Equal when a player sends the same run again.
    mode: Mapped[str]
    rules: Mapped[int]
    stage: Mapped[str | None]
    received_at: Mapped[int]

    ticket_id: Mapped[str | None] = mapped_column(unique=True)
    ticket_issued_at: Mapped[int | None]
    ticket_expires_at: Mapped[int | None]
    countdown_ms: Mapped[int] = mapped_column(server_default="0")
    seed_was_known: Mapped[bool] = mapped_column(server_default=sa.false())
    earlier_tickets: Mapped[int | None]
    game: Mapped[str | None]
    game_status: Mapped[dict[str, Any] | None]  # The fields of a `GameStatus`.
    revealed_at: Mapped[int | None]  # When we learned that the game was decided.

    # Each pass through the workers has a revision, and carries the moderators' standing decisions.
    revision: Mapped[int]
    approved: Mapped[bool]
    removed_because: Mapped[str | None]

    status: Mapped[str]
    settled_at: Mapped[int | None]
    outcome: Mapped[dict[str, Any] | None]
    rank: Mapped[int | None]
    personal_best: Mapped[bool]
    flags: Mapped[list[Any] | None] = mapped_column(Json)  # On its key timing. Never public.

    client: Mapped[str | None] = mapped_column(Json)  # JSON can hold any text, NUL included.
    seed: Mapped[str | None]
    claim: Mapped[dict[str, Any] | None]
    source: Mapped[dict[str, Any] | None]  # What an imported file says besides its keys.
    meta: Mapped[Any | None] = mapped_column(Json)
    receipts: Mapped[list[Any]] = mapped_column(Json)
    inputs: Mapped[bytes]


class ReplayFile(Base):
    """A long run's replay as it is served, kept from its first download."""

    __tablename__ = "replay_files"

    run_id: Mapped[str] = run_key(primary_key=True)
    gzipped: Mapped[bytes]


class Pending(Base):
    """A run that awaits its verdict. This table, and not Redis, is the queue that counts."""

    __tablename__ = "backlog"
    __table_args__ = (
        sa.Index(None, "due_at", "priority", "turn", "run_id"),
        sa.Index(None, "player_id", "due_at", "priority", "turn"),
        sa.Index(None, "priority", "since"),
    )

    run_id: Mapped[str] = run_key(primary_key=True)
    player_id: Mapped[str]
    priority: Mapped[int]
    cost: Mapped[int] = mapped_column("size")  # An estimate, in microseconds.
    turn: Mapped[int]  # Within a priority, the lowest is sent first.
    since: Mapped[int]
    sent_at: Mapped[int | None]
    due_at: Mapped[int]  # When to give up waiting and send it again; 0 until it is first sent.
    sends: Mapped[int]
    batch: Mapped[str | None]


class Tally(Base):
    """A count for the metrics, kept here so that it covers every worker and every restart."""

    __tablename__ = "tallies"

    name: Mapped[str] = mapped_column(primary_key=True)
    value: Mapped[int]
