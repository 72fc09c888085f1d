"""An organiser's rulings on a tournament that has started."""

import sqlalchemy as sa
from sqlalchemy.orm import Session, selectinload

from stackproof_scoring.models import players
from stackproof_scoring.ratings import ledger
from stackproof_scoring.tournaments import advancement, feed, lookup, referee, refusals
from stackproof_scoring.tournaments.feed import Ruling
from stackproof_scoring.tournaments.formats import format_of
from stackproof_scoring.tournaments.formats.base import CANNOT_CLOSE
from stackproof_scoring.tournaments.models import UNFINISHED, Attempt, Entrant, Match, Tournament
from stackproof_service.clock import now_ms, rfc3339
from stackproof_service.problems import INVALID, NOT_FOUND, quoted


def set_result(
    session: Session,
    match: Match,
    winner: str | None,
    ruling: Ruling,
    *,
    cascade: bool,
    forfeit: bool | None = None,
) -> None:
    """Decide a match, or correct its result. Giving the same one again confirms it."""
    lookup.require_status(match.tournament, "running", "finished")
    if len(match.players) < 2:
        raise refusals.MATCH_NOT_OPEN(f"match {match.number} does not have two players")
    side = None if winner is None else _side_of(session, match, winner)
    entrant = None if side is None else match.players[side]
    decided_by = "forfeit" if forfeit else "organiser"
    if match.status == "finished" and match.winning_side == side:
        is_recast = forfeit is not None and forfeit != (match.decided_by == "forfeit")
        if is_recast or match.flag:
            feed.record(session, match, "result_set", entrant, ruling=ruling)
            match.flag = None
        if is_recast:
            ledger.retract(session, match.tournament.mode, [match.id])
            match.decided_by = decided_by
            advancement.rate(session, match)
            advancement.pass_on_standings(session, match.tournament)
        return
    feed.record(session, match, "result_set", entrant, ruling=ruling)
    if entrant and entrant.out:
        raise refusals.PLAYER_OUT(f"{entrant.username} is {entrant.out}, so cannot win")
    if match.status == "finished":
        _retract(session, match, cascade=cascade, replay=match.decided_by == "games")
    advancement.finish(session, match, side, decided_by)


def undo_result(session: Session, match: Match, ruling: Ruling, *, cascade: bool) -> None:
    """Open a match again. Games that decided it are void; other games stand."""
    lookup.require_status(match.tournament, "running", "finished")
    if match.status != "finished":
        raise refusals.NO_RESULT(f"match {match.number} is not finished")
    if match.decided_by == "walkover":
        raise refusals.NO_RESULT(f"match {match.number} lacks a player; undo the match before it")
    for entrant in match.players:
        if entrant.out and match.decided_by == "forfeit":
            raise refusals.PLAYER_OUT(
                f"{entrant.username} is {entrant.out}, and would forfeit again"
            )
    feed.record(session, match, "result_undone", match.winner, ruling=ruling)
    _retract(session, match, cascade=cascade, replay=match.decided_by == "games")
    _resume(session, match)


def void_game(
    session: Session, match: Match, number: int, ruling: Ruling, *, cascade: bool
) -> None:
    """Have a game played again, opening the match again if its result rested on that game."""
    lookup.require_status(match.tournament, "running", "finished")
    if not 1 <= number <= len(match.games):
        raise NOT_FOUND(f"match {match.number} has no game {number}")
    game = match.games[number - 1]
    if game.status == "void":
        return
    if match.status == "finished" and match.decided_by in ("organiser", "forfeit"):
        raise refusals.MATCH_NOT_OPEN(f"games did not decide match {match.number}; undo it first")
    feed.record(session, match, "game_voided", game=number, ruling=ruling)
    if match.decided_by == "games" and game.winning_side != match.winning_side:
        advancement.void(game)  # The winner keeps every game that they needed.
        advancement.pass_on_standings(session, match.tournament)
        return
    is_out_of_time = match.deadline is not None and match.deadline < now_ms()
    if match.status == "finished" or is_out_of_time:
        _retract(session, match, cascade=cascade, replay=False)
    advancement.void(game)
    _resume(session, match)


def disqualify(session: Session, entrant: Entrant, ruling: Ruling) -> None:
    lookup.require_status(entrant.tournament, "running", "finished")
    if not entrant.disqualified:
        entrant.disqualified, entrant.flag = True, None
        feed.record(session, entrant.tournament, "disqualified", entrant, ruling=ruling)
        advancement.forfeit_the_rest(session, entrant)


def reinstate(session: Session, entrant: Entrant, ruling: Ruling) -> None:
    """Lift a disqualification, a withdrawal or a flag. Forfeits stand until they are undone."""
    lookup.require_status(entrant.tournament, "running", "finished")
    if entrant.disqualified or entrant.withdrawn or entrant.flag:
        entrant.disqualified, entrant.withdrawn, entrant.flag = False, False, None
        feed.record(session, entrant.tournament, "reinstated", entrant, ruling=ruling)
        advancement.pass_on_standings(session, entrant.tournament)


def extend_match(session: Session, match: Match, deadline: int, ruling: Ruling) -> None:
    lookup.require_status(match.tournament, "running")
    if match.status != "open":
        raise refusals.MATCH_NOT_OPEN(f"match {match.number} is {match.status}")
    require_future("deadline", deadline)
    if (match.deadline, match.flag) != (deadline, None):
        match.deadline, match.flag = deadline, None
        feed.record(session, match, "deadline_changed", deadline=deadline, ruling=ruling)


def extend(session: Session, tournament: Tournament, closes_at: int, ruling: Ruling) -> None:
    """Move the closing time, with the deadlines that it set. Play that it ended resumes."""
    require_future("closes_at", closes_at)
    if closes_at == tournament.closes_at and tournament.status in ("registration", "running"):
        return
    if not format_of(tournament).has_matches:
        advancement.reopen(session, tournament)
        referee.apply_late_revisions(session, tournament)
    lookup.require_status(tournament, "registration", "running")
    open_matches = sa.select(Match).filter_by(tournament_id=tournament.id, status="open")
    for match in session.scalars(open_matches):
        if match.deadline in (None, tournament.closes_at) or (match.deadline or 0) > closes_at:
            match.deadline, match.flag = closes_at, None
    tournament.closes_at = closes_at
    feed.record(session, tournament, "deadline_changed", deadline=closes_at, ruling=ruling)
    advancement.advance(session, tournament)


def close(session: Session, tournament: Tournament, ruling: Ruling) -> None:
    """Stop attempts now. The tournament finishes once the runs received so far have been judged."""
    if format_of(tournament).has_matches:
        raise CANNOT_CLOSE("this tournament ends with its last match")
    lookup.require_status(tournament, "running")
    now = now_ms()
    if tournament.closes_at is None or tournament.closes_at > now:
        tournament.closes_at = now
        feed.record(session, tournament, "closed", ruling=ruling)


def cancel(session: Session, tournament: Tournament, ruling: Ruling) -> None:
    """End a tournament with no places, no open play and no effect on the ratings."""
    if tournament.status == "cancelled":
        return
    lookup.require_status(tournament, "registration", "running")
    tournament.status, tournament.finished_at = "cancelled", now_ms()
    feed.record(session, tournament, "cancelled", ruling=ruling)
    matches = sa.select(Match).filter_by(tournament_id=tournament.id)
    ledger.retract(
        session, tournament.mode, session.scalars(matches.with_only_columns(Match.id)).all()
    )
    unfinished = matches.where(Match.status.in_(UNFINISHED)).options(selectinload(Match.games))
    for match in session.scalars(unfinished).all():
        match.status, match.flag = "cancelled", None
        for side in match.sides:
            side.reset_readiness()
        if game := match.current_game:
            advancement.void(game)
    attempts = sa.select(Attempt).join(Entrant).filter_by(tournament_id=tournament.id)
    advancement.give_up_on(session.scalars(attempts.where(Attempt.status == "open")))


def require_future(field: str, time: int) -> None:
    if time <= now_ms():
        raise INVALID(f"{field}: {rfc3339(time)} is in the past")


def _side_of(session: Session, match: Match, username: str) -> int:
    player = players.find_named(session, username)
    for side, entrant in enumerate(match.players):
        if player and entrant.player_id == player.id:
            return side
    names = " and ".join(entrant.username for entrant in match.players)
    raise INVALID(f"winner: {quoted(username)} is not in match {match.number}; {names} are")


def _retract(session: Session, match: Match, *, cascade: bool, replay: bool) -> None:
    """Take back a match's result and everything that followed from it."""
    format_ = format_of(match.tournament)
    later = format_.dependents(session, match)
    played = [one for one in later if one.has_play]
    if played and not cascade:
        first = min(one.number for one in played)
        raise refusals.DOWNSTREAM_PLAYED(
            f"{len(played)} later match(es) would be lost, the first being match {first}; "
            "to go ahead, add cascade=true"
        )
    ledger.retract(session, match.tournament.mode, [one.id for one in (match, *later)])
    advancement.reopen(session, match.tournament)
    format_.discard(session, match, later)
    match.clear_result()
    if replay:
        for game in match.games:
            advancement.void(game)


def _resume(session: Session, match: Match) -> None:
    format_of(match.tournament).make_way_for(session, match)
    advancement.advance(session, match.tournament, [match])
    referee.judge(session, match)
