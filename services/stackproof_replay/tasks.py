"""What the replay worker is told."""

from sqlalchemy.orm import Session

from stackproof_replay import erasure, verdicts
from stackproof_replay.backlog import resending, sending
from stackproof_replay.models import db, players
from stackproof_service.messaging.messages import PlayerChanged, Settle
from stackproof_service.messaging.queues import handles


@handles(Settle)
def settle(message: Settle) -> None:
    """A verdict is stored only on a pending run of its revision, so a repeat changes nothing."""
    verdicts.settle(message)
    if message.wanted:
        resending.send_with_older_runs(message.wanted)
    if message.reopen:
        sending.send_more()
    else:
        sending.send_if_ready()


@handles(PlayerChanged)
def copy_players(message: PlayerChanged) -> None:
    """Only a higher version is news."""
    with db.write() as session:
        follow_players(session, message)


def follow_players(session: Session, message: PlayerChanged) -> None:
    for before, player in players.update(session, message):
        if player.deleted:
            erasure.erase(session, player.id, before)
