"""Which tournament games are decided, so that their runs' replays may be public."""

from collections.abc import Collection

import sqlalchemy as sa
from sqlalchemy.orm import Session, aliased

from stackproof_scoring.tournaments.models import Attempt, Entrant, Game, Match, Tournament
from stackproof_service.messaging.messages import GameStatus
from stackproof_service.storage.lookups import among

# An attempt made alone has no game: its seed is its own, so its replay helps nobody.
_UNDECIDED = (
    Game.status.in_(("playing", "held"))
    & (Match.status == "open")
    & (Tournament.status == "running")
)
_other, _opponent = aliased(Attempt), aliased(Entrant)
_GAMES = (
    sa.select(Attempt.id, Entrant.tournament_id, Game.match_id, _opponent.player_id, _UNDECIDED)
    .join(Entrant, Entrant.id == Attempt.entrant_id)
    .join(Tournament, Tournament.id == Entrant.tournament_id)
    .outerjoin(Game, Game.id == Attempt.game_id)
    .outerjoin(Match, Match.id == Game.match_id)
    .outerjoin(_other, (_other.game_id == Attempt.game_id) & (_other.id != Attempt.id))
    .outerjoin(_opponent, _opponent.id == _other.entrant_id)
    .add_columns(_other.id)
    .where(among(Attempt.id, "ids"))
)


def statuses_of(session: Session, attempt_ids: Collection[str]) -> dict[str, GameStatus]:
    """The status of these attempts' games, by attempt. One that no longer exists is decided.

    A decided game is listed for the opponent's attempt too, whose run may be waiting for that.
    """
    statuses = dict.fromkeys(attempt_ids, GameStatus(decided=True))
    if not statuses:
        return {}
    rows = session.execute(_GAMES, {"ids": list(attempt_ids)}).all()
    for attempt_id, tournament_id, match_id, opponent_id, undecided, other_id in rows:
        status = GameStatus(
            decided=not undecided,
            tournament_id=tournament_id,
            match_id=match_id,
            opponent_id=opponent_id if undecided else None,
        )
        statuses[attempt_id] = status
        if other_id and status.decided:
            statuses[other_id] = status
    return statuses
