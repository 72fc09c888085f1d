"""Tickets for a player's next game, and the readiness that begins one."""

from dataclasses import dataclass

import sqlalchemy as sa
from sqlalchemy.orm import Session

from stackproof.catalog import MODES
from stackproof_scoring.tournaments import feed, lookup, refusals
from stackproof_scoring.tournaments.formats import format_of
from stackproof_scoring.tournaments.models import Attempt, Entrant, Game, Match, Tournament
from stackproof_service.clock import new_id, now_ms, rfc3339
from stackproof_service.identity.tickets import Ticket, new_seed
from stackproof_service.problems import Problem

READY_MS = 30_000
# How long after a shared game begins a player's clock starts, collected or not. Without it, one
# player could hear the seed from the other and practise before collecting.
HEAD_START_MS = 5_000


@dataclass(frozen=True)
class Issued:
    ticket: Ticket
    match: str | None
    game: int
    require_paced: bool


def next_ticket(session: Session, entrant: Entrant, asked_at: int) -> Issued | Problem:
    """The player's ticket, or why it is worth asking again. Other refusals are raised.

    That refusal is returned, because having asked must be committed: it makes the player ready.
    """
    tournament = entrant.tournament
    lookup.require_status(tournament, "running")
    if entrant.out:
        raise refusals.PLAYER_OUT(f"{entrant.username} is {entrant.out}")
    attempt = _open_attempt(session, entrant)
    if attempt:
        _require_time(attempt.game.match.deadline if attempt.game else tournament.closes_at)
    elif not format_of(tournament).has_matches:
        attempt = _next_attempt(session, entrant)
    else:
        begun = _next_game(session, entrant, asked_at)
        if isinstance(begun, Problem):
            return begun
        attempt = begun.attempt_of(entrant)

    now = now_ms()
    attempt.issued_at = issued_at = min(now, attempt.issued_at or now)
    ticket = Ticket(
        attempt.id,
        entrant.player_id,
        tournament.mode,
        attempt.rules,
        attempt.seed,
        issued_at,
        game=attempt.id,
    )
    match = attempt.game.match if attempt.game else None
    if match:  # With a seed each, the second to come finds the game begun without them.
        match.side_of(entrant).was_ready = True
    return Issued(ticket, match.id if match else None, attempt.number, tournament.require_paced)


def prospects(session: Session, entrant: Entrant) -> object:
    """A value that changes whenever asking for a ticket again might get another answer."""
    matches = session.scalars(lookup.unfinished_matches(entrant).where(Match.status == "open"))
    return (
        entrant.tournament.status,
        entrant.out,
        [(match.id, match.flag, [game.status for game in match.games]) for match in matches],
    )


def _open_attempt(session: Session, entrant: Entrant) -> Attempt | None:
    theirs = session.scalars(sa.select(Attempt).filter_by(entrant_id=entrant.id))
    return next((attempt for attempt in theirs if attempt.status == "open"), None)


def _require_time(deadline: int | None) -> None:
    if deadline is not None and now_ms() > deadline:
        raise refusals.DEADLINE_PASSED(f"the deadline was {rfc3339(deadline)}")


def _next_attempt(session: Session, entrant: Entrant) -> Attempt:
    tournament = entrant.tournament
    _require_time(tournament.closes_at)
    spent = session.scalar(sa.select(sa.func.count()).where(Attempt.entrant_id == entrant.id)) or 0
    if spent >= (tournament.attempts or 0):
        raise refusals.NO_ATTEMPTS_LEFT(f"{entrant.username} has used {spent} of {spent} attempts")
    attempt = _new_attempt(tournament, entrant, spent + 1, new_seed())
    session.add(attempt)
    feed.record(session, tournament, "attempt_began", entrant, game=attempt.number)
    return attempt


def _next_game(session: Session, entrant: Entrant, asked_at: int) -> Game | Problem:
    tournament = entrant.tournament
    to_come = session.scalars(lookup.unfinished_matches(entrant)).all()
    match = next((match for match in to_come if match.status == "open"), None)
    if match is None:
        if to_come or format_of(tournament).has_rounds_to_draw(session, tournament):
            return refusals.NO_OPEN_MATCH("your next match is waiting for other results")
        raise refusals.NO_GAMES_LEFT(f"{entrant.username} has no more matches")
    _require_time(match.deadline)
    if any(game.status == "held" for game in match.games):
        return refusals.RUN_HELD(f"a run in match {match.number} is waiting for a moderator")

    own = match.side_of(entrant)
    other = match.sides[1 - own.side]
    opponent = other.entrant.username if other.entrant else ""
    now = now_ms()
    if (own.ready_until or 0) <= now:
        feed.record(session, match, "player_ready", entrant)
    own.ready_until, own.was_ready = max(own.ready_until or 0, asked_at + READY_MS), True
    if any(game.status == "playing" for game in match.games):
        return refusals.OPPONENT_NOT_READY(f"{opponent} has not finished the last game")
    if tournament.seeds == "shared" and (other.ready_until or 0) <= now:
        return refusals.OPPONENT_NOT_READY(f"{opponent} is not ready; you are, for 30 s")
    return _begin_game(session, match, now)


def _begin_game(session: Session, match: Match, now: int) -> Game:
    tournament = match.tournament
    game = Game(number=len(match.games) + 1, began_at=now, status="playing")
    match.games.append(game)
    shared_seed = new_seed() if tournament.seeds == "shared" else None
    for side, entrant in zip(match.sides, match.players, strict=True):
        side.ready_until = None
        attempt = _new_attempt(tournament, entrant, game.number, shared_seed or new_seed())
        attempt.issued_at = now + HEAD_START_MS if shared_seed else None
        game.attempts.append(attempt)
    feed.record(session, match, "game_began", game=game.number)
    return game


def _new_attempt(tournament: Tournament, entrant: Entrant, number: int, seed: str) -> Attempt:
    rules = MODES[tournament.mode].rules
    return Attempt(id=new_id(), entrant=entrant, number=number, rules=rules, seed=seed)
