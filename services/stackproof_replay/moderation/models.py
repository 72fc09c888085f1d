"""The tables of moderation."""

from sqlalchemy.orm import Mapped, mapped_column

from stackproof_replay.models import Base, run_key


class Report(Base):
    """An open complaint about a run. A moderator's decision closes it."""

    __tablename__ = "reports"

    run_id: Mapped[str] = run_key(primary_key=True)
    reporter_id: Mapped[str] = mapped_column(primary_key=True)
    reason: Mapped[str]
    at: Mapped[int]


class ClosedReport(Base):
    __tablename__ = "closed_reports"

    decision_id: Mapped[str] = mapped_column(primary_key=True)  # An entry of the log.
    reporter_id: Mapped[str] = mapped_column(primary_key=True, index=True)
    run_id: Mapped[str] = run_key(index=True)
    reason: Mapped[str]
    at: Mapped[int]


class LogEntry(Base):
    __tablename__ = "moderation_log"

    id: Mapped[str] = mapped_column(primary_key=True)
    at: Mapped[int]
    by_id: Mapped[str]
    action: Mapped[str]
    subject: Mapped[str] = mapped_column(index=True)
    player_id: Mapped[str | None] = mapped_column(index=True)  # Whose run the subject is.
    reason: Mapped[str | None]
