"""Says whether a run's flags hold it. They do only if one is strong and much is at stake."""

import sqlalchemy as sa
from sqlalchemy.orm import Session

from stackproof_scoring.boards import ranks
from stackproof_scoring.boards.board import Board, position
from stackproof_scoring.boards.models import Best
from stackproof_scoring.models import Result
from stackproof_scoring.tournaments import games
from stackproof_scoring.tournaments.models import Attempt
from stackproof_service.messaging.messages import Simulation

TOP_PLACES = 10
# A top place is also in the best tenth of its board, so a board of under ten players has none.
ENTRIES_PER_TOP_PLACE = 10


def must_hold(session: Session, simulation: Simulation, result: Result) -> bool:
    """An offline run is never held: its stamps could be anything, and it wins no game."""
    if result.live_key is None or not any(flag.strong for flag in simulation.flags):
        return False
    if _may_decide_a_game(session, result):
        return True
    return simulation.outcome.reason is None and _takes_a_top_place(
        session, result, result.live_key
    )


def _may_decide_a_game(session: Session, result: Result) -> bool:
    attempt = session.get(Attempt, result.game) if result.game else None
    return attempt is not None and games.may_win(attempt, result.outcome, result.received_at)


def _takes_a_top_place(session: Session, result: Result, key: int) -> bool:
    """On the world's all-time live board."""
    board = Board(result.mode, result.rules, result.stage or "").name
    where = position(key, result.received_at, result.run_id)
    best = session.scalar(
        sa.select(Best.position).filter_by(board=board, player_id=result.player_id)
    )
    if best is not None and best < where:
        return False
    places = min(TOP_PLACES, ranks.total(session, board) // ENTRIES_PER_TOP_PLACE)
    return ranks.rank_of(session, board, where) <= places
