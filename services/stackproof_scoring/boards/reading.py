"""Pages of a board, and a player's place on each."""

from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import Session

from stackproof.catalog import MODES, stage_ids
from stackproof.catalog.imported import NOTICE
from stackproof_scoring.boards import ranks
from stackproof_scoring.boards.board import Board
from stackproof_scoring.boards.models import Best
from stackproof_scoring.models import Result, db, players
from stackproof_service.http.paging import Page, checked, id_in, page, page_after
from stackproof_service.problems import Refusal

NOT_ON_BOARD = Refusal(404, "not_on_board", "The player has no run on this board")

Entry = dict[str, Any]

ENTRIES = (
    sa.select(Best.board, Best.position, Best.run_id, Result.received_at, Result.outcome)
    .add_columns(players.table.c.state)
    .join(Result, Result.run_id == Best.run_id)
    .join(players.table, players.table.c.id == Best.player_id)
)
_FROM_POSITION = (
    ENTRIES.where(Best.board == sa.bindparam("name"), Best.position >= sa.bindparam("start"))
    .order_by(Best.position)
    .limit(sa.bindparam("most"))
)


@dataclass(frozen=True)
class Window:
    """Which entries of a board are wanted: the top, unless one of the last three is given."""

    limit: int
    cursor: str | None = None
    before: str | None = None
    around: str | None = None


@dataclass(frozen=True)
class BoardPage(Page[Entry]):
    previous: str | None = None
    total: int = 0
    notice: str | None = None


def read_board(board: Board, window: Window) -> BoardPage:
    with db.read() as session:
        start, most = b"", window.limit
        if window.before:
            above = _above(session, board, position_in(window.before), window.limit)
            start, most = min(above, default=b""), len(above)
        elif window.cursor:
            start = position_in(window.cursor) + b"\0"
        elif window.around:
            own = position_of(session, board, window.around)
            start = min(_above(session, board, own, (window.limit - 1) // 2), default=own)
        entries = entries_from(session, board, start, most)
        return as_page(board, entries, ranks.total(session, board.name))


def as_page(board: Board, entries: list[Entry], total: int) -> BoardPage:
    return BoardPage(
        entries,
        next=entries[-1]["position"].hex() if entries and entries[-1]["rank"] < total else None,
        previous=entries[0]["position"].hex() if entries and entries[0]["rank"] > 1 else None,
        total=total,
        notice=NOTICE if MODES[board.mode].imported else None,
    )


def entries_from(session: Session, board: Board, start: bytes, most: int) -> list[Entry]:
    """Entries in order, from a position on; `b""` is the top."""
    rows = session.execute(_FROM_POSITION, {"name": board.name, "start": start, "most": most})
    first_rank = ranks.rank_of(session, board.name, start)
    return [as_entry(row, rank) for rank, row in enumerate(rows, first_rank)]


def personal_bests(username: str, limit: int, cursor: str | None) -> Page[Entry]:
    """A player's entry on each all-time board, in the catalog's order."""
    with db.read() as session:
        player = players.named(session, username)
        boards = {
            board.name: board
            for mode in MODES.values()
            for stage in stage_ids(mode.id) or ("",)
            for timing in ("live", "any")
            for board in [Board(mode.id, mode.rules, stage, player.division, timing)]
        }
        found = session.execute(ENTRIES.where(Best.player_id == player.id, Best.board.in_(boards)))
        rows = {row.board: row for row in found}
        entries = [
            as_entry(rows[name], ranks.rank_of(session, name, rows[name].position))
            | {
                "mode": board.mode,
                "stage": board.stage or None,
                "board": board.timing,
                "order": order,
            }
            for order, (name, board) in enumerate(boards.items())
            if name in rows
        ]
    return page_after(entries, limit, cursor, lambda entry: (entry["order"],))


def results_of(player_id: str, limit: int, cursor: str | None) -> Page[Entry]:
    """Every result that is kept of a player, oldest first."""
    query = (
        sa.select(Result.__table__)
        .where(Result.player_id == player_id, Result.run_id > (id_in(cursor) if cursor else ""))
        .order_by(Result.run_id)
    )
    with db.read() as session:
        rows = session.execute(query.limit(limit + 1)).mappings()
        return page([{**row, **row["outcome"]} for row in rows], limit, lambda row: row["run_id"])


def position_in(cursor: str) -> bytes:
    return bytes.fromhex(checked(cursor, "[0-9a-f]{52}"))


def position_of(session: Session, board: Board, username: str) -> bytes:
    player = players.named(session, username)
    own = session.scalar(sa.select(Best.position).filter_by(player_id=player.id, board=board.name))
    if own is None:
        raise NOT_ON_BOARD(f"{player.username} has no run on this board")
    return own


def _above(session: Session, board: Board, position: bytes, most: int) -> list[bytes]:
    above = sa.select(Best.position).where(Best.board == board.name, Best.position < position)
    return list(session.scalars(above.order_by(Best.position.desc()).limit(most)))


def as_entry(row: Any, rank: int) -> Entry:
    return {
        **row.outcome,
        "rank": rank,
        "position": row.position,
        "run_id": row.run_id,
        "received_at": row.received_at,
        "player": row.state,
        "country": row.state["country"],
    }
