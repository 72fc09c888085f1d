"""When the platform was down or behind, from what each serving process reports."""

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, Session, mapped_column

from stackproof_scoring.models import Base, players
from stackproof_service.messaging.messages import Gap, Served


class ServedThrough(Base):
    """The time up to which a service's gaps are known."""

    __tablename__ = "served_through"

    service: Mapped[str] = mapped_column(primary_key=True)
    time: Mapped[int]


class StoredGap(Base):
    """No two of these overlap."""

    __tablename__ = "gaps"

    end: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    start: Mapped[int]
    clock_stepped: Mapped[bool]

    def as_gap(self) -> Gap:
        return Gap(start=self.start, end=self.end, clock_stepped=self.clock_stepped)


def gaps(session: Session, start: int, end: int) -> list[Gap]:
    """The gaps that touch a span of time, whole and in order."""
    return [gap.as_gap() for gap in _touching(session, start, end)]


def known_through(session: Session, time: int) -> int:
    """`time`, or the earlier time after which a gap may yet be reported."""
    if time <= players.restored_at(session):  # It may have been said of the replaced data.
        return 0
    return min(time, session.scalar(sa.select(sa.func.min(ServedThrough.time))) or time)


def record(session: Session, report: Served) -> None:
    found = list(report.gaps)
    for service in report.services:
        known = session.get(ServedThrough, service)
        if known is None:
            session.add(ServedThrough(service=service, time=max(report.started, report.through)))
            continue
        if known.time < report.started:  # No process of this service reported the time between.
            found.append(Gap(start=known.time, end=report.started))
        known.time = max(known.time, report.started, report.through)
    for gap in found:
        add_gap(session, gap)


def add_gap(session: Session, gap: Gap) -> None:
    touching = _touching(session, gap.start, gap.end)
    stored = [known.as_gap() for known in touching]
    joined = Gap(
        start=min(one.start for one in (gap, *stored)),
        end=max(one.end for one in (gap, *stored)),
        clock_stepped=any(one.clock_stepped for one in (gap, *stored)),
    )
    if stored == [joined]:
        return
    for known in touching:
        session.delete(known)
    session.flush()
    session.add(StoredGap(**vars(joined)))


def _touching(session: Session, start: int, end: int) -> list[StoredGap]:
    query = sa.select(StoredGap).where(StoredGap.end >= start, StoredGap.start <= end)
    return list(session.scalars(query.order_by(StoredGap.end)))
