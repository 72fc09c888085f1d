"""What game-logic, which has no database, needs to know to show broadcasts."""

import sqlalchemy as sa
from sqlalchemy.orm import Session

from stackproof_scoring.models import players
from stackproof_scoring.tournaments import concealment
from stackproof_scoring.tournaments.models.tournaments import CoOrganiser
from stackproof_service.messaging.messages import AskBroadcastFacts, BroadcastFacts
from stackproof_service.storage.lookups import among

_CO_ORGANISERS = sa.select(CoOrganiser.tournament_id, CoOrganiser.player_id).where(
    among(CoOrganiser.tournament_id, "ids")
)


def gather(session: Session, asked: AskBroadcastFacts) -> BroadcastFacts:
    statuses = concealment.statuses_of(session, asked.games)
    co_organisers: dict[str, list[str]] = {
        status.tournament_id: []
        for status in statuses.values()
        if status.tournament_id and not status.decided
    }
    for tournament_id, player_id in session.execute(_CO_ORGANISERS, {"ids": list(co_organisers)}):
        co_organisers[tournament_id].append(player_id)
    wanted = set(asked.players).union(*co_organisers.values())
    return BroadcastFacts(
        decided=[game for game in asked.games if statuses[game].decided],
        co_organisers=co_organisers,
        players=list(players.find_all(session, wanted).values()),
    )
