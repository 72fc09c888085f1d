"""Decides games from verdicts, and matches from games and deadlines."""

import sqlalchemy as sa
from sqlalchemy.orm import Session

from stackproof_scoring.models import Result
from stackproof_scoring.tournaments import advancement, feed
from stackproof_scoring.tournaments.formats import WITHOUT_MATCHES
from stackproof_scoring.tournaments.games import (
    better_side,
    clinched,
    deadline_winner,
    merit_of,
)
from stackproof_scoring.tournaments.models import Attempt, Entrant, Game, Match, Tournament
from stackproof_service.identity.tickets import LIFETIME_MS


def record_verdict(session: Session, run: Result) -> None:
    """Take in the verdict on a tournament run. One that is not news changes nothing."""
    attempt = session.get(Attempt, run.game)
    if attempt is None or (attempt.revision is not None and attempt.revision >= run.revision):
        return
    tournament, game = attempt.entrant.tournament, attempt.game
    about = game.match if game else tournament
    is_revision = attempt.revision is not None
    attempt.revision = run.revision
    if not is_revision:
        deadline = game.match.deadline if game else tournament.closes_at
        attempt.run_id, attempt.received_at = run.run_id, run.received_at
        attempt.late = attempt.status == "missing" or (
            deadline is not None and run.received_at > deadline
        )
    elif (attempt.status, attempt.outcome) == (run.status, run.outcome):
        return
    news: feed.EventType = "run_revised" if is_revision else "run_judged"
    feed.record(session, about, news, attempt.entrant, game=attempt.number)

    mattered = is_revision and not attempt.late and (game is None or game.status != "void")
    if mattered and game is None and tournament.status == "finished":
        attempt.entrant.flag = "revised"  # Others may have been seeded from these standings.
        return
    _copy_verdict(attempt, run)
    if mattered and game and game.match.status == "finished":
        advancement.flag(session, game.match, "revised")
    _follow_up(session, attempt)


def apply_late_revisions(session: Session, tournament: Tournament) -> None:
    """Take in the revisions that came while a tournament without matches was finished."""
    runs = _attempts_in(tournament.id).join(Result, Result.run_id == Attempt.run_id)
    for attempt, run in session.execute(runs.add_columns(Result)):
        _copy_verdict(attempt, run)
        attempt.entrant.flag = None


def judge(session: Session, match: Match) -> None:
    """Bring an open match's games, and so its result, into line with their runs."""
    if match.status != "open" or match.tournament.status != "running":
        return
    for game in match.standing_games:
        _judge_game(session, game)
    for side in match.sides:
        side.wins = sum(game.winning_side == side.side for game in match.games)
    winner = clinched([side.wins for side in match.sides], match.tournament.best_of or 1)
    if winner is not None:
        advancement.finish(session, match, winner, "games")


def has_deadlines_due(session: Session, settled_through: int) -> bool:
    due = (_expired(settled_through), _overdue(settled_through), _closing(settled_through))
    return bool(session.scalar(sa.select(sa.or_(*(query.exists() for query in due)))))


def enforce_deadlines(session: Session, settled_through: int) -> None:
    """Act on the deadlines before a time by which every run received has been judged.

    Never on the clock: a run that came in time may still be waiting for a worker.
    """
    for attempt in session.scalars(_expired(settled_through)).all():
        advancement.give_up_on([attempt])
        _follow_up(session, attempt)
    for match in session.scalars(_overdue(settled_through)).all():
        _decide_at_deadline(session, match)
    for tournament in session.scalars(_closing(settled_through)).all():
        advancement.give_up_on(session.scalars(_attempts_in(tournament.id)))
        advancement.conclude(session, tournament)


def _copy_verdict(attempt: Attempt, run: Result) -> None:
    attempt.status, attempt.outcome = run.status, run.outcome
    # An unfinished race is on no leaderboard, but it beats a lesser one.
    fell_short = run.status == "rejected" and run.outcome["reason"]["code"] == "not_completed"
    attempt.counts = (
        (run.status == "verified" or fell_short)
        and not attempt.late
        and run.outcome["timing"] == "live"
        and (run.outcome["paced"] or not attempt.entrant.tournament.require_paced)
    )


def _follow_up(session: Session, attempt: Attempt) -> None:
    if attempt.game:
        judge(session, attempt.game.match)
    else:
        advancement.advance(session, attempt.entrant.tournament)


def _judge_game(session: Session, game: Game) -> None:
    match = game.match
    attempts = [game.attempt_of(side.entrant) for side in match.sides]
    before = game.status, game.winning_side
    if any(attempt.awaits_moderator for attempt in attempts):
        game.status, game.winning_side = "held", None
    elif any(attempt.status == "open" for attempt in attempts):
        game.status, game.winning_side = "playing", None
    else:
        game.winning_side = better_side([merit_of(match.tournament, one) for one in attempts])
        game.status = "tied" if game.winning_side is None else "finished"
        if (game.status, game.winning_side) != before:
            news: feed.EventType = "game_tied" if game.status == "tied" else "game_finished"
            feed.record(session, match, news, game.winner, game=game.number)


def _decide_at_deadline(session: Session, match: Match) -> None:
    attempts = [attempt for game in match.standing_games for attempt in game.attempts]
    advancement.give_up_on(attempts)
    judge(session, match)
    if match.status != "open":
        return
    played = {attempt.entrant for attempt in attempts if attempt.run_id and not attempt.late}
    wins = [side.wins for side in match.sides]
    winner = deadline_winner(
        wins,
        [side.entrant in played for side in match.sides],
        [side.was_ready for side in match.sides],
    )
    if winner is None:
        advancement.flag(session, match, "overdue")
    else:
        advancement.finish(session, match, winner, "deadline" if any(wins) else "no_show")


def _expired(time: int) -> sa.Select[Attempt]:
    return sa.select(Attempt).where(
        Attempt.status == "open", Attempt.issued_at < time - LIFETIME_MS
    )


def _overdue(time: int) -> sa.Select[Match]:
    return (
        sa.select(Match)
        .join(Tournament)
        .where(Tournament.status == "running", Match.status == "open", Match.deadline < time)
        .where(Match.flag.is_(None), ~Match.games.any(Game.status == "held"))
        .order_by(Match.deadline, Match.number)
    )


def _closing(time: int) -> sa.Select[Tournament]:
    held = _attempts_in(Tournament.id).where(Attempt.status == "held", ~Attempt.late)
    held = held.where(~Entrant.disqualified, Entrant.barred.is_(None))
    return sa.select(Tournament).where(
        Tournament.status == "running",
        Tournament.format.in_(WITHOUT_MATCHES),
        Tournament.closes_at < time,
        ~held.exists(),
    )


def _attempts_in(tournament_id: object) -> sa.Select[Attempt]:
    return sa.select(Attempt).join(Entrant).where(Entrant.tournament_id == tournament_id)
