"""What the scoring worker is told."""

from sqlalchemy.orm import Session

from stackproof_scoring import broadcast_facts, concealment, ranking, uptime
from stackproof_scoring.challenges import play as challenges
from stackproof_scoring.models import db, players
from stackproof_scoring.tournaments import deadlines, feed, referee, registration
from stackproof_scoring.tournaments.api import publishing
from stackproof_scoring.webhooks import outbox, senders
from stackproof_service.logs import log
from stackproof_service.messaging import queues
from stackproof_service.messaging.messages import (
    AskBroadcastFacts,
    AskGames,
    DeliverWebhooks,
    PlayerChanged,
    Rank,
    Served,
    Settle,
    SettledThrough,
)
from stackproof_service.messaging.queues import handles


@handles(Rank)
def rank(message: Rank) -> None:
    """A revision is judged once; after that, its stored verdict is only sent again."""
    with db.write() as session:
        ranked = ranking.rank(session, message.simulations)
        referee.record_verdicts(session, ranked.news)
        challenges.record_runs(session, ranked.news)
        outbox.add_records(session, ranked.records)
        games = {each.submission.game for each in message.simulations if each.submission.game}
        ranked.reply.games.update(concealment.statuses_of(session, games))
    queues.send("replay", ranked.reply)
    for result in ranked.news:
        log.info("run ranked", service="scoring", run_id=result.run_id, status=result.status)


@handles(AskGames)
def answer_games(message: AskGames) -> None:
    """It changes nothing, and the sender asks again until each game is decided."""
    with db.read() as session:
        statuses = concealment.statuses_of(session, message.games)
    queues.send("replay", Settle(verdicts=[], games=statuses))


@handles(AskBroadcastFacts)
def answer_broadcasts(message: AskBroadcastFacts) -> None:
    """It changes nothing."""
    with db.read() as session:
        facts = broadcast_facts.gather(session, message)
    queues.send("game-logic", facts)


@handles(PlayerChanged)
def copy_players(message: PlayerChanged) -> None:
    """Only a higher version is news."""
    with db.write() as session:
        follow_players(session, message)


def follow_players(session: Session, message: PlayerChanged) -> None:
    for before, player in players.update(session, message):
        ranking.follow_player(session, before, player)
        registration.follow_player(session, player)
        if player.deleted:
            feed.forget_notices(session, player.id)
            feed.remove_mentions(session, before or player)
            outbox.forget_player(session, player.id)
            challenges.erase_player(session, player.id)


@handles(SettledThrough)
def enforce_deadlines(message: SettledThrough) -> None:
    """Each deadline acts once. This comes every second, so it writes only when it has to."""
    with db.read() as session:
        is_due = deadlines.any_due(session, uptime.known_through(session, message.time))
    if is_due:
        with db.write() as session:
            deadlines.enforce(session, uptime.known_through(session, message.time))
    with db.read() as session:
        is_stale = publishing.has_stale_standings(session)
    if is_stale:
        with db.write() as session:
            publishing.publish_stale_standings(session)


@handles(Served)
def record_uptime(message: Served) -> None:
    """Gaps that overlap become one, and a service's known time only rises."""
    with db.write(durable=False) as session:  # A report that is lost only makes a gap longer.
        uptime.record(session, message)


@handles(DeliverWebhooks)
def deliver_webhooks(message: DeliverWebhooks) -> None:
    """A webhook has one sender at a time, which sends only what the outbox has due."""
    senders.start(message.webhooks)
