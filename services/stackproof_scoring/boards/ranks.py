"""Ranks without counting a whole board.

A board is cut into buckets of a few hundred entries, each with its size. A rank is the sizes of the
buckets above plus a count inside one. A bucket splits at its middle entry, so the cost holds for
any spread of results, even a puzzle that everyone has solved in par.
"""

from collections.abc import Sequence

import sqlalchemy as sa
from sqlalchemy.orm import Session, aliased

from stackproof_scoring.boards.models import OVERFULL, Best, Bucket
from stackproof_scoring.models import db

_BOARD = sa.bindparam("name", type_=sa.String)
_WHERE = sa.bindparam("where", type_=sa.LargeBinary)
_holder = aliased(Bucket)
_START = (
    sa.select(_holder.start)
    .where(_holder.board == _BOARD, _holder.start <= _WHERE)
    .order_by(_holder.start.desc())
    .limit(1)
    .scalar_subquery()
)
_TOTAL = sa.select(sa.func.coalesce(sa.func.sum(Bucket.size), 0)).where(Bucket.board == _BOARD)
_AHEAD = sa.select(
    _TOTAL.where(Bucket.start < _START).scalar_subquery()
    + sa.select(sa.func.count())
    .where(Best.board == _BOARD, Best.position >= _START, Best.position < _WHERE)
    .scalar_subquery()
)
_RESIZE = (
    sa.update(Bucket)
    .where(Bucket.board == _BOARD, Bucket.start == _START)
    .values(size=Bucket.size + sa.bindparam("by"))
)
_OVERFULL = sa.select(Bucket.board, Bucket.start, Bucket.size).where(sa.text(OVERFULL))


def rank_of(session: Session, board: str, position: bytes) -> int:
    ahead = session.connection().execute(_AHEAD, {"name": board, "where": position})
    return int(ahead.scalar_one()) + 1


def total(session: Session, board: str) -> int:
    return int(session.connection().execute(_TOTAL, {"name": board}).scalar_one())


def recount(
    session: Session, gone: Sequence[tuple[str, bytes]], come: Sequence[tuple[str, bytes]]
) -> None:
    """Follow entries, as (board, position), that have just left or joined `bests`."""
    connection = session.connection()
    if new_boards := {board for board, _ in come} - {board for board, _ in gone}:
        connection.execute(
            db.insert(Bucket).on_conflict_do_nothing(),
            [{"board": board, "start": b"", "size": 0} for board in new_boards],
        )
    connection.execute(
        _RESIZE,
        [
            {"name": board, "where": position, "by": by}
            for by, entries in ((-1, gone), (1, come))
            for board, position in entries
        ],
    )
    while overfull := connection.execute(_OVERFULL).all():
        for board, start, size in overfull:
            _split(connection, board, start, size)


def _split(connection: sa.Connection, board: str, start: bytes, size: int) -> None:
    half = size // 2
    entries = sa.select(Best.position).where(Best.board == board, Best.position >= start)
    middle = connection.execute(entries.order_by(Best.position).offset(half).limit(1)).scalar_one()
    connection.execute(sa.update(Bucket).filter_by(board=board, start=start).values(size=half))
    connection.execute(sa.insert(Bucket).values(board=board, start=middle, size=size - half))
