"""Keeps the replay of a tournament's or a challenge's run from the opponent until it is decided.

A run is concealed from the moment it is stored. Scoring gives each game's status with its verdicts,
and we ask about concealed runs once a second, so a lost message only reveals a replay later.
"""

from collections.abc import Mapping

import sqlalchemy as sa
from sqlalchemy.orm import Session

from stackproof_replay.models import CONCEALED, StoredRun, db
from stackproof_service.clock import now_ms
from stackproof_service.messaging import queues
from stackproof_service.messaging.messages import AskGames, GameStatus
from stackproof_service.storage.lookups import among

ASKED_AT_ONCE = 2_000
# A challenge stays open for days, and only its expiry or deletion comes without a verdict.
CHALLENGES_ASKED_AT_ONCE = 50
MOST_QUEUED = 8  # Questions must not pile up while scoring is down.

_CONCEALED = sa.select(StoredRun.game).where(sa.text(CONCEALED))
_ASKED = _CONCEALED.where(StoredRun.status != "pending").order_by(sa.func.random())
_IS_CHALLENGE = StoredRun.game_status["challenge_id"].as_string().is_not(None)
_KNOWN = _CONCEALED.add_columns(StoredRun.id, StoredRun.game_status).where(
    among(StoredRun.game, "games")
)
_UPDATE = sa.update(StoredRun).where(StoredRun.id == sa.bindparam("run_id"))


def ask_scoring() -> None:
    rows = [
        *db.peek(_ASKED.where(~_IS_CHALLENGE).limit(ASKED_AT_ONCE)),
        *db.peek(_ASKED.where(_IS_CHALLENGE).limit(CHALLENGES_ASKED_AT_ONCE)),
    ]
    games = [row.game for row in rows]
    if games and queues.depth("scoring") in range(MOST_QUEUED):
        queues.send("scoring", AskGames(games=games))


def record(session: Session, statuses: Mapping[str, GameStatus]) -> None:
    """A replay that has been revealed stays so, whatever a late message says."""
    if not statuses:
        return
    connection = session.connection()
    changes = [
        {
            "run_id": run.id,
            "game_status": vars(status),
            "revealed_at": now_ms() if status.decided else None,
        }
        for run in connection.execute(_KNOWN, {"games": list(statuses)})
        if vars(status := statuses[run.game]) != run.game_status
    ]
    if changes:
        connection.execute(_UPDATE, changes)
