"""Decides games from verdicts, and matches from games."""

from collections.abc import Iterable, Sequence
from itertools import chain

import sqlalchemy as sa
from sqlalchemy.orm import Session, joinedload

from stackproof_scoring.models import Result
from stackproof_scoring.tournaments import advancement, feed, games, lookup, outages, show_up
from stackproof_scoring.tournaments.models import Attempt, Entrant, Game, Match, Side, Tournament
from stackproof_service.clock import now_ms


def record_verdicts(session: Session, runs: Iterable[Result]) -> None:
    """Take in the verdicts on tournament runs. One that was taken in before changes nothing."""
    played = [run for run in runs if run.game]
    if not played:
        return
    # A few queries read what the whole batch needs, and each match is judged once.
    is_played = Attempt.id.in_([run.game for run in played])
    matches = lookup.with_games(
        session, Match.id.in_(sa.select(Game.match_id).join(Attempt).where(is_played))
    )
    solo = sa.select(Attempt).where(is_played, Attempt.game_id.is_(None))
    attempts = {
        attempt.id: attempt
        for attempt in chain(
            session.scalars(solo.options(joinedload(Attempt.entrant))),
            *(game.attempts for match in matches for game in match.games),
        )
    }
    follow_up(
        session,
        [
            attempt
            for run in played
            if (attempt := attempts.get(run.game or "")) and _record_verdict(session, attempt, run)
        ],
    )


def apply_late_revisions(session: Session, tournament: Tournament) -> None:
    """Take in the revisions that came while a tournament without matches was finished."""
    runs = attempts_in(tournament.id).join(Result, Result.run_id == Attempt.run_id)
    for attempt, run in session.execute(runs.add_columns(Result)):
        _copy_verdict(attempt, run)
        attempt.entrant.flag = None


def follow_up(session: Session, attempts: Sequence[Attempt], known_through: int = 0) -> None:
    """Act on attempts that have changed. The outages before `known_through` are all known."""
    won: dict[Tournament, dict[Match, int]] = {}
    for attempt in attempts:
        if attempt.game is None:
            _review_solo_attempt(session, attempt, known_through)
            won.setdefault(attempt.entrant.tournament, {})
    for match in dict.fromkeys(attempt.game.match for attempt in attempts if attempt.game):
        if winner := _judge_games(session, match, known_through):
            won.setdefault(match.tournament, {})[match] = winner.side
    for tournament, matches in won.items():
        advancement.finish_all(session, tournament, matches)


def judge(session: Session, match: Match, known_through: int = 0) -> None:
    """Bring an open match's games, and so its result, into line with their runs."""
    if winner := _judge_games(session, match, known_through):
        advancement.finish(session, match, winner.side, "games")


def attempts_in(tournament_id: object) -> sa.Select[Attempt]:
    return sa.select(Attempt).join(Entrant).where(Entrant.tournament_id == tournament_id)


def _record_verdict(session: Session, attempt: Attempt, run: Result) -> bool:
    """Returns whether the attempt has changed."""
    if attempt.revision is not None and attempt.revision >= run.revision:
        return False
    entrant, game = attempt.entrant, attempt.game
    about = game.match if game else entrant.tournament
    is_revision = attempt.revision is not None
    attempt.revision = run.revision
    if not is_revision:
        attempt.run_id, attempt.received_at = run.run_id, run.received_at
        is_overdue = attempt.deadline is not None and run.received_at > attempt.deadline
        attempt.late = attempt.status == "missing" or is_overdue
        if game and game is game.match.current_game:  # The next game gets a whole clock.
            side = game.match.side_of(entrant)
            side.awaited_since = side.show_up_by = None
    elif (attempt.status, attempt.outcome) == (run.status, run.outcome):
        return False
    type_: feed.EventType = "run_revised" if is_revision else "run_judged"
    feed.record(session, about, type_, entrant, game=attempt.number)

    mattered = is_revision and not attempt.late and (game is None or game.status != "void")
    if mattered and game is None and entrant.tournament.status == "finished":
        entrant.flag = "revised"  # Others may have been seeded from these standings.
        return False
    was_held = attempt.awaits_moderator
    _copy_verdict(attempt, run)
    if mattered and game and game.match.status == "finished":
        advancement.flag(session, game.match, "revised")
    elif attempt.awaits_moderator and not was_held:
        feed.record(session, about, "run_held", entrant, game=attempt.number)
    if game is None and attempt.awaits_moderator != was_held:
        theirs = session.scalars(sa.select(Attempt).filter_by(entrant_id=entrant.id))
        entrant.flag = "held" if any(one.awaits_moderator for one in theirs) else None
    if game is None and not is_revision and games.best_case(attempt) > games.merit_of(attempt):
        attempt.review_at = run.received_at
    return True


def _copy_verdict(attempt: Attempt, run: Result) -> None:
    attempt.status, attempt.outcome = run.status, run.outcome
    attempt.counts = games.fault_of(attempt) is None


def _review_solo_attempt(session: Session, attempt: Attempt, known_through: int) -> None:
    if attempt.review_at is None or attempt.review_at > known_through:
        return
    attempt.review_at = None
    is_running = attempt.entrant.tournament.status == "running"
    was_harmed = games.best_case(attempt) > games.merit_of(attempt)
    if is_running and was_harmed and outages.was_delayed(session, attempt, known_through):
        outages.return_attempt(session, attempt)


def _judge_games(session: Session, match: Match, known_through: int) -> Side | None:
    """Returns the side that has won the match by them, if one has."""
    if match.status != "open" or match.tournament.status != "running":
        return None
    for game in match.standing_games:
        _judge_game(session, game, known_through)
    for side in match.sides:
        side.wins = sum(game.winning_side == side.side for game in match.games)
    show_up.update_clock(match, now_ms())
    return next((side for side in match.sides if side.wins >= games.wins_needed(match)), None)


def _judge_game(session: Session, game: Game, known_through: int) -> None:
    match = game.match
    attempts = [game.attempt_of(side.entrant) for side in match.sides]
    before = game.status, game.winning_side
    if any(attempt.awaits_moderator for attempt in attempts):
        game.status, game.winning_side = "held", None
    elif any(attempt.status == "open" for attempt in attempts):
        game.status, game.winning_side = "playing", None
    elif game is not match.current_game or _passes_review(session, game, known_through):
        game.winning_side = games.better_side([games.merit_of(one) for one in attempts])
        game.status = "tied" if game.winning_side is None else "finished"
        if (game.status, game.winning_side) != before:
            type_: feed.EventType = "game_tied" if game.status == "tied" else "game_finished"
            feed.record(session, match, type_, game.winner, game=game.number)


def _passes_review(session: Session, game: Game, known_through: int) -> bool:
    """Whether a game's runs may decide it.

    If a delay may have cost a player the game, it waits a few seconds, until the outages of that
    time are known. It is played again if there was one.
    """
    game.status = "playing"
    one, other = game.attempts
    pairs = (one, other), (other, one)
    delayed = [own for own, theirs in pairs if games.may_have_lost_by_delay(own, theirs)]
    review_at = max((attempt.received_at or 1 for attempt in delayed), default=0)
    if review_at > known_through:
        delayed[0].review_at = review_at
        return False
    one.review_at = other.review_at = None
    if any(outages.was_delayed(session, attempt, known_through) for attempt in delayed):
        outages.play_again(session, game)
        return False
    return True
