"""What the scoring worker is told."""

from stackproof_scoring import ranking, uptime
from stackproof_scoring.models import db, players
from stackproof_scoring.tournaments import concealment, referee, registration
from stackproof_service.logs import log
from stackproof_service.messaging import queues
from stackproof_service.messaging.messages import (
    AskGames,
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
        for result in ranked.news:
            if result.game:
                referee.record_verdict(session, result)
        games = {each.submission.game for each in message.simulations if each.submission.game}
        ranked.reply.games.update(concealment.statuses_of(session, games))
    queues.send("replay", ranked.reply)
    for result in ranked.news:
        log.info("run ranked", service="scoring", run_id=result.run_id, status=result.status)


@handles(AskGames)
def answer_games(message: AskGames) -> None:
    """It changes nothing, and replay asks again until each game is decided."""
    with db.read() as session:
        statuses = concealment.statuses_of(session, message.games)
    queues.send("replay", Settle(verdicts=[], games=statuses))


@handles(PlayerChanged)
def copy_players(message: PlayerChanged) -> None:
    """Only a higher version is news."""
    with db.write() as session:
        for before, player in players.update(session, message):
            ranking.follow_player(session, before, player)
            registration.follow_player(session, player)


@handles(SettledThrough)
def enforce_deadlines(message: SettledThrough) -> None:
    """A deadline acts once. This comes every second, so it writes only when one is due."""
    with db.read() as session:
        time = uptime.known_through(session, message.time)
        if not referee.has_deadlines_due(session, time):
            return
    with db.write() as session:
        referee.enforce_deadlines(session, time)


@handles(Served)
def record_uptime(message: Served) -> None:
    """Gaps that overlap become one, and a service's known time only rises."""
    with db.write() as session:
        uptime.record(session, message)
