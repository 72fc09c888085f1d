"""A board cut down to one player and those they follow."""

from bisect import bisect_left

from sqlalchemy.orm import Session

from stackproof_scoring.boards import ranks, reading
from stackproof_scoring.boards.board import Board
from stackproof_scoring.boards.models import Best
from stackproof_scoring.boards.reading import BoardPage, Window
from stackproof_scoring.models import db
from stackproof_service.messaging.messages import PlayerState


def read_board(board: Board, follower: PlayerState, window: Window) -> BoardPage:
    """One follows few enough players for all their entries to be read at once."""
    theirs = Best.player_id.in_([follower.id, *follower.following])
    with db.read() as session:
        rows = session.execute(reading.ENTRIES.where(Best.board == board.name, theirs)).all()
        ordered = sorted(rows, key=lambda row: row.position)
        first, end = _span(session, board, [row.position for row in ordered], window)
        entries = [
            reading.as_entry(row, rank)
            | {"overall_rank": ranks.rank_of(session, board.name, row.position)}
            for rank, row in enumerate(ordered[first:end], first + 1)
        ]
    return reading.as_page(board, entries, total=len(ordered))


def _span(
    session: Session, board: Board, positions: list[bytes], window: Window
) -> tuple[int, int]:
    if window.before:
        end = bisect_left(positions, reading.position_in(window.before))
        return max(0, end - window.limit), end
    first = 0
    if window.cursor:
        first = bisect_left(positions, reading.position_in(window.cursor) + b"\0")
    elif window.around:
        own = reading.position_of(session, board, window.around)
        if own not in positions:
            raise reading.NOT_ON_BOARD(f"you do not follow {window.around}")
        first = max(0, positions.index(own) - (window.limit - 1) // 2)
    return first, first + window.limit
