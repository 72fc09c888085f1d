"""What the replay worker is told."""

import sqlalchemy as sa

from stackproof_replay import verdicts
from stackproof_replay.backlog import sending
from stackproof_replay.models import StoredRun, db, players
from stackproof_replay.moderation.models import Report
from stackproof_service.messaging.messages import PlayerChanged, Settle
from stackproof_service.messaging.queues import handles


@handles(Settle)
def settle(message: Settle) -> None:
    """A verdict is stored only on a pending run of its revision, so a repeat changes nothing."""
    verdicts.settle(message)
    if message.reopen:
        sending.send_more()
    else:
        sending.send_if_ready()


@handles(PlayerChanged)
def copy_players(message: PlayerChanged) -> None:
    """Only a higher version is news. A deleted player's runs and reports go with them."""
    with db.write() as session:
        for _, player in players.update(session, message):
            if player.deleted:
                session.execute(sa.delete(StoredRun).filter_by(player_id=player.id))
                session.execute(sa.delete(Report).filter_by(reporter_id=player.id))
