"""Tickets for a player's next game, and the readiness that begins one."""

from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy.orm import Session

from stackproof.catalog import MODES
from stackproof_scoring.tournaments import feed, lookup, outages, refusals, show_up
from stackproof_scoring.tournaments.formats import format_of
from stackproof_scoring.tournaments.models import Attempt, Entrant, Game, Match, Tournament
from stackproof_service.clock import new_id, now_ms, rfc3339
from stackproof_service.identity.tickets import new_seed
from stackproof_service.problems import Problem

# How long after a game on a shared seed begins a player may ask for the ticket at no cost. Without
# a limit, one player could learn the seed from the other and practise before asking.
HEAD_START_MS = 5_000


class Request(NamedTuple):
    """A request for a ticket. While it waits, it is tried again as often as its match changes."""

    received_at: int
    countdown_ms: int


def collect_ticket(session: Session, entrant: Entrant, request: Request) -> Attempt | Problem:
    """The attempt that the player is to play, or why it is worth asking again.

    That refusal is returned, because having asked must be committed: it makes the player ready.
    Other refusals are raised.
    """
    tournament = entrant.tournament
    lookup.require_status(tournament, "running")
    if entrant.out:
        raise refusals.PLAYER_OUT(f"{entrant.username} is {entrant.out}")
    if request.received_at <= (entrant.left_lobby_at or 0):
        raise refusals.LEFT_LOBBY("you took back Ready after this request; ask again to play")
    attempt = open_attempt(session, entrant)
    if attempt:
        _require_time(session, tournament, attempt.deadline)
    elif not format_of(tournament).has_matches:
        attempt = _next_attempt(session, entrant)
    else:
        begun = _next_game(session, entrant, request.received_at)
        if isinstance(begun, Problem):
            return begun
        attempt = begun.attempt_of(entrant)
    if attempt.collected_at is None:
        _start_stopwatch(session, attempt, request)
    return attempt


def leave_lobby(session: Session, entrant: Entrant, at: int) -> None:
    """Take back Ready, and withdraw the requests for a ticket that are still waiting."""
    entrant.left_lobby_at = max(at, entrant.left_lobby_at or 0)
    for match in session.scalars(lookup.unfinished_matches(entrant).filter_by(status="open")):
        side = match.side_of(entrant)
        if (side.ready_until or 0) <= at + show_up.READY_MS:  # Or a later request overtook this.
            show_up.take_back_ready(session, side, now_ms())


def open_attempt(session: Session, entrant: Entrant) -> Attempt | None:
    theirs = session.scalars(sa.select(Attempt).filter_by(entrant_id=entrant.id))
    return next((attempt for attempt in theirs if attempt.status == "open"), None)


def _start_stopwatch(session: Session, attempt: Attempt, request: Request) -> None:
    """It starts after the countdown. Only the player's lateness is charged, not the server's."""
    game, now, late_by = attempt.game, now_ms(), 0
    attempt.collected_at = now
    if game:
        match = game.match
        if match.tournament.seeds == "shared":
            late_by = max(0, request.received_at - game.began_at - HEAD_START_MS)
        side = match.side_of(attempt.entrant)
        side.was_ready = True
        if side.awaited_since is not None:
            feed.record(session, match, "player_ready", attempt.entrant)
            side.reset_readiness()
        show_up.update_clock(match, now)
    attempt.issued_at = now + request.countdown_ms - late_by
    feed.notify_state(session, attempt.entrant.player_id)


def _require_time(session: Session, tournament: Tournament, deadline: int | None) -> None:
    if deadline is not None and outages.has_passed(session, tournament, deadline):
        raise refusals.DEADLINE_PASSED(f"the deadline was {rfc3339(deadline)}")


def _next_attempt(session: Session, entrant: Entrant) -> Attempt:
    tournament = entrant.tournament
    _require_time(session, tournament, tournament.closes_at)
    returned = session.scalars(sa.select(Attempt.returned).filter_by(entrant_id=entrant.id)).all()
    spent = returned.count(False)
    if spent >= (tournament.attempts or 0):
        raise refusals.NO_ATTEMPTS_LEFT(f"{entrant.username} has used {spent} of {spent} attempts")
    attempt = _new_attempt(tournament, entrant, len(returned) + 1, new_seed())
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
    if match.is_held:
        return refusals.RUN_HELD(f"a run in match {match.number} is waiting for a moderator")
    _require_time(session, tournament, match.deadline)

    own, now = match.side_of(entrant), now_ms()
    opponent = match.players[own.other.side].username
    if own.ready_until is None:
        feed.record(session, match, "player_ready", entrant)
    own.ready_until, own.was_ready = max(own.ready_until or 0, asked_at + show_up.READY_MS), True
    if (own.other.ready_until or 0) <= now:
        show_up.take_back_ready(session, own.other, now)
    if match.current_game:
        return refusals.OPPONENT_NOT_READY(f"{opponent} has not finished the last game")
    if tournament.seeds == "shared" and own.other.ready_until is None:
        show_up.update_clock(match, now)
        return refusals.OPPONENT_NOT_READY(f"{opponent} is not ready; you are, for 30 s")
    return _begin_game(session, match, now)


def _begin_game(session: Session, match: Match, now: int) -> Game:
    tournament = match.tournament
    game = Game(number=len(match.games) + 1, began_at=now, status="playing")
    match.games.append(game)
    shared_seed = new_seed() if tournament.seeds == "shared" else None
    for side, entrant in zip(match.sides, match.players, strict=True):
        side.reset_readiness()
        attempt = _new_attempt(tournament, entrant, game.number, shared_seed or new_seed())
        attempt.issued_at = now + HEAD_START_MS if shared_seed else None  # So that it can expire.
        game.attempts.append(attempt)
    feed.record(session, match, "game_began", game=game.number)
    return game


def _new_attempt(tournament: Tournament, entrant: Entrant, number: int, seed: str) -> Attempt:
    rules = MODES[tournament.mode].rules
    return Attempt(
        id=new_id(), entrant=entrant, number=number, rules=rules, seed=seed, status="open"
    )
