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


class LogEntry(Base):
    __tablename__ = "moderation_log"

    id: Mapped[str] = mapped_column(primary_key=True)
    at: Mapped[int]
    by_id: Mapped[str]
    action: Mapped[str]
    subject: Mapped[str]
    reason: Mapped[str | None]
