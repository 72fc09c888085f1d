"""Which games on a shared seed are decided, so that their replays may be public."""

from collections.abc import Collection

from sqlalchemy.orm import Session

from stackproof_scoring.challenges import play as challenges
from stackproof_scoring.tournaments import concealment as tournaments
from stackproof_service.messaging.messages import GameStatus


def statuses_of(session: Session, games: Collection[str]) -> dict[str, GameStatus]:
    """A game that is neither a tournament's nor a challenge's any more is decided."""
    statuses = tournaments.statuses_of(session, games)
    others = [game for game in games if statuses[game].tournament_id is None]
    return statuses | challenges.statuses_of(session, others)
