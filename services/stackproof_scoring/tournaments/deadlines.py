"""What happens when time runs out.

Each function takes a time before which every run received has been judged and every outage is
known. None goes by the clock: a run that came in time may still be waiting for a worker.
"""

import sqlalchemy as sa
from sqlalchemy.orm import Session

from stackproof_scoring.tournaments import advancement, games, outages, referee, show_up
from stackproof_scoring.tournaments.formats import WITHOUT_MATCHES
from stackproof_scoring.tournaments.models import Attempt, Entrant, Game, Match, Side, Tournament
from stackproof_service.clock import now_ms
from stackproof_service.identity.tickets import LIFETIME_MS

# An overloaded platform has gap after gap. Moving every deadline for each would add to its load.
CALM_MS = 2000


def any_due(session: Session, time: int) -> bool:
    queries = _in_review, _expired, _not_shown_up, _overdue, _closing, _lapsed
    if session.scalar(sa.select(sa.or_(*(query(time).exists() for query in queries)))):
        return True
    gaps = outages.unapplied_gaps(session, time)
    return bool(gaps) and gaps[-1].end < time - CALM_MS


def enforce(session: Session, time: int) -> None:
    outages.move_deadlines(session, time)
    in_review = session.scalars(_in_review(time)).all()
    for attempt in in_review:
        if attempt.game:
            attempt.review_at = None
    referee.follow_up(session, in_review, time)
    for side in session.scalars(_not_shown_up(time)).all():
        _end_show_up_clock(session, side, time)
    for attempt in session.scalars(_expired(time)).all():
        _expire(session, attempt, time)
    for match in session.scalars(_overdue(time)).all():
        _decide_at_deadline(session, match, time)
    for tournament in session.scalars(_closing(time)).all():
        advancement.give_up_on(session.scalars(referee.attempts_in(tournament.id)))
        advancement.conclude(session, tournament)
    for side in session.scalars(_lapsed(time)).all():
        # Nobody can renew their readiness while the platform is down.
        until = side.ready_until or 0
        if until + outages.downtime(session, until - show_up.READY_MS, time) < time:
            show_up.take_back_ready(session, side, now_ms())


def _end_show_up_clock(session: Session, side: Side, time: int) -> None:
    if show_up.is_absent_at(side, side.show_up_by or time):
        show_up.forfeit(session, side)
    elif game := side.match.current_game:
        advancement.give_up_on([game.attempt_of(side.entrant)])
        referee.judge(session, side.match, time)


def _expire(session: Session, attempt: Attempt, time: int) -> None:
    if attempt.status != "open":
        return
    match = attempt.game.match if attempt.game else None
    if match and attempt.collected_at is None and match.tournament.status == "running":
        show_up.forfeit(session, match.side_of(attempt.entrant))
    else:
        advancement.give_up_on([attempt])
        referee.follow_up(session, [attempt], time)


def _decide_at_deadline(session: Session, match: Match, time: int) -> None:
    deadline = match.deadline or time
    if absent := show_up.absent_at_deadline(match, deadline):
        show_up.forfeit(session, absent)
        return
    attempts = [attempt for game in match.standing_games for attempt in game.attempts]
    advancement.give_up_on(attempts)
    # A run received after `time` is late, whatever outages are reported later.
    referee.judge(session, match, max([time, *(one.received_at or 0 for one in attempts)]))
    if match.status != "open" or match.deadline != deadline or match.is_held:
        return
    played = {attempt.entrant for attempt in attempts if attempt.run_id and not attempt.late}
    wins = [side.wins for side in match.sides]
    winner = games.deadline_winner(
        wins,
        [side.entrant in played for side in match.sides],
        [side.was_ready for side in match.sides],
    )
    if winner is None:
        for side in match.sides:
            side.reset_readiness()
        advancement.flag(session, match, "overdue")
    else:
        advancement.finish(session, match, winner, "deadline" if any(wins) else "no_show")


def _in_review(time: int) -> sa.Select[Attempt]:
    return sa.select(Attempt).where(Attempt.review_at <= time)


def _expired(time: int) -> sa.Select[Attempt]:
    return sa.select(Attempt).where(
        Attempt.status == "open", Attempt.issued_at < time - LIFETIME_MS
    )


def _not_shown_up(time: int) -> sa.Select[Side]:
    in_time = Match.deadline.is_(None) | (Side.show_up_by <= Match.deadline)
    return _open_sides().where(Side.show_up_by < time, in_time)


def _lapsed(time: int) -> sa.Select[Side]:
    return _open_sides().where(Side.ready_until < time)


def _open_sides() -> sa.Select[Side]:
    sides = sa.select(Side).join(Match).join(Tournament)
    return sides.where(Tournament.status == "running", Match.status == "open")


def _overdue(time: int) -> sa.Select[Match]:
    return (
        sa.select(Match)
        .join(Tournament)
        .where(Tournament.status == "running", Match.status == "open", Match.deadline < time)
        .where(Match.flag.is_(None), ~Match.games.any(Game.status == "held"))
        .order_by(Match.deadline, Match.number)
    )


def _closing(time: int) -> sa.Select[Tournament]:
    held = referee.attempts_in(Tournament.id).where(Attempt.status == "held", ~Attempt.late)
    held = held.where(Entrant.may_play())
    return sa.select(Tournament).where(
        Tournament.status == "running",
        Tournament.format.in_(WITHOUT_MATCHES),
        Tournament.closes_at < time,
        ~held.exists(),
    )
