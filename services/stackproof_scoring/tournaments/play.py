"""Tickets for a player's next game, and the readiness that begins one."""

from collections.abc import Sequence
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy.orm import Session, joinedload

from stackproof.catalog import MODES
from stackproof_scoring.tournaments import feed, lookup, outages, refusals, show_up
from stackproof_scoring.tournaments.formats import format_of
from stackproof_scoring.tournaments.models import Attempt, Entrant, Game, Match, Side, Tournament
from stackproof_service.clock import new_id, now_ms, rfc3339
from stackproof_service.identity.tickets import new_seed
from stackproof_service.messaging.messages import PlayerState
from stackproof_service.problems import Problem

# How long after a game on a shared seed begins a player may ask for the ticket at no cost. Without
# a limit, one player could learn the seed from the other and practise before asking.
HEAD_START_MS = 5_000


class Request(NamedTuple):
    """A request for a ticket. While it waits, it is tried again as often as its match changes."""

    tournament_id: str
    player: PlayerState
    received_at: int
    countdown_ms: int


class TicketBatch:
    """Answers the requests that came together, with a few queries for all of them."""

    def __init__(self, session: Session, requests: Sequence[Request]) -> None:
        self._session, self._requests, self._now = session, requests, now_ms()
        self._collected: list[Attempt] = []
        named = sa.select(Entrant).where(
            Entrant.player_id.in_({request.player.id for request in requests}),
            Entrant.tournament_id.in_({request.tournament_id for request in requests}),
        )
        entrants = session.scalars(named.options(joinedload(Entrant.tournament))).all()
        self._entrants = {(one.tournament_id, one.player_id): one for one in entrants}
        theirs = sa.select(Side.match_id).where(Side.entrant_id.in_([one.id for one in entrants]))
        # Not `== "open"`, so that no planner prefers the index of every tournament's open matches.
        is_open = Match.opened_at.is_not(None) & Match.finished_at.is_(None)
        matches = lookup.with_games(session, Match.id.in_(theirs) & is_open)
        self._matches = {
            one: match for match in matches for one in match.players if match.status == "open"
        }

    def answers(self) -> list[Attempt | Problem]:
        """The attempt that each player is to play. A refusal too may have made its player ready."""
        first = [self._answer(request) for request in self._requests]
        # A later request of this batch may have begun the game that an earlier one waits for.
        return [
            self._answer(request) if _lacks_opponent(answer) else answer
            for request, answer in zip(self._requests, first, strict=True)
        ]

    def start_stopwatches(self) -> None:
        """Call it last before the commit, so that the time this batch took costs nobody."""
        if self._collected:
            took = now_ms() - self._now
            self._session.execute(
                sa.update(Attempt)
                .where(Attempt.id.in_([attempt.id for attempt in self._collected]))
                .values(
                    issued_at=Attempt.issued_at + took, collected_at=Attempt.collected_at + took
                )
            )

    def _answer(self, request: Request) -> Attempt | Problem:
        try:
            return self._collect(request)
        except Problem as refusal:
            return refusal

    def _collect(self, request: Request) -> Attempt:
        session, now = self._session, self._now
        entrant = self._entrants.get(
            (request.tournament_id, request.player.id)
        ) or lookup.own_entry(
            session, lookup.tournament(session, request.tournament_id), request.player
        )
        lookup.require_status(entrant.tournament, "running")
        if entrant.out:
            raise refusals.PLAYER_OUT(f"{entrant.username} is {entrant.out}")
        if request.received_at <= (entrant.left_lobby_at or 0):
            raise refusals.LEFT_LOBBY("you took back Ready after this request; ask again to play")
        if not format_of(entrant.tournament).has_matches:
            attempt = _solo_attempt(session, entrant)
        elif match := self._matches.get(entrant):
            attempt = _match_attempt(session, match.side_of(entrant), request.received_at, now)
        else:
            raise _without_match(session, entrant)
        if attempt.collected_at is None:
            _hand_over(session, attempt, request, now)
            self._collected.append(attempt)
        return attempt


def leave_lobby(session: Session, entrant: Entrant, at: int) -> None:
    """Take back Ready, and withdraw the requests for a ticket that are still waiting."""
    entrant.left_lobby_at = max(at, entrant.left_lobby_at or 0)
    for match in session.scalars(lookup.unfinished_matches(entrant).filter_by(status="open")):
        side = match.side_of(entrant)
        if (side.ready_until or 0) <= at + show_up.READY_MS:  # Or a later request overtook this.
            show_up.take_back_ready(session, side, now_ms())


def _lacks_opponent(answer: Attempt | Problem) -> bool:
    return isinstance(answer, Problem) and answer.refusal == refusals.OPPONENT_NOT_READY


def _hand_over(session: Session, attempt: Attempt, request: Request, now: int) -> None:
    """The stopwatch starts after the countdown, less any time by which the player asked late."""
    game, late_by = attempt.game, 0
    if game and game.match.tournament.seeds == "shared":
        late_by = max(0, request.received_at - game.began_at - HEAD_START_MS)
    attempt.collected_at, attempt.issued_at = now, now + request.countdown_ms - late_by
    feed.notify_state(session, request.player.id)
    if game:
        side = game.match.side_of(attempt.entrant)
        side.was_ready = True
        if side.awaited_since is not None:
            feed.record(session, game.match, "player_ready", attempt.entrant)
            side.reset_readiness()
        show_up.update_clock(game.match, now)


def _require_time(session: Session, tournament: Tournament, deadline: int | None) -> None:
    if deadline is not None and outages.has_passed(session, tournament, deadline):
        raise refusals.DEADLINE_PASSED(f"the deadline was {rfc3339(deadline)}")


def _solo_attempt(session: Session, entrant: Entrant) -> Attempt:
    tournament = entrant.tournament
    _require_time(session, tournament, tournament.closes_at)
    theirs = session.scalars(sa.select(Attempt).filter_by(entrant_id=entrant.id)).all()
    if running := next((attempt for attempt in theirs if attempt.status == "open"), None):
        return running
    spent = sum(not attempt.returned for attempt in theirs)
    if spent >= (tournament.attempts or 0):
        raise refusals.NO_ATTEMPTS_LEFT(f"{entrant.username} has used {spent} of {spent} attempts")
    attempt = _new_attempt(tournament, entrant, len(theirs) + 1, new_seed())
    session.add(attempt)
    feed.record(session, tournament, "attempt_began", entrant, game=attempt.number)
    return attempt


def _without_match(session: Session, entrant: Entrant) -> Problem:
    tournament = entrant.tournament
    has_match = session.scalar(sa.select(lookup.unfinished_matches(entrant).exists()))
    if has_match or format_of(tournament).has_rounds_to_draw(session, tournament):
        return refusals.NO_OPEN_MATCH("your next match is waiting for other results")
    return refusals.NO_GAMES_LEFT(f"{entrant.username} has no more matches")


def _match_attempt(session: Session, own: Side, asked_at: int, now: int) -> Attempt:
    match, game = own.match, own.match.current_game
    if game and (attempt := game.attempt_of(own.entrant)).status == "open":
        _require_time(session, match.tournament, match.deadline)
        return attempt
    if match.is_held:
        raise refusals.RUN_HELD(f"a run in match {match.number} is waiting for a moderator")
    _require_time(session, match.tournament, match.deadline)

    if own.ready_until is None:
        feed.record(session, match, "player_ready", own.entrant)
    own.ready_until, own.was_ready = max(own.ready_until or 0, asked_at + show_up.READY_MS), True
    if (own.other.ready_until or 0) <= now:
        show_up.take_back_ready(session, own.other, now)
    opponent = match.players[own.other.side].username
    if game:
        raise refusals.OPPONENT_NOT_READY(f"{opponent} has not finished the last game")
    if match.tournament.seeds == "shared" and own.other.ready_until is None:
        show_up.update_clock(match, now)
        raise refusals.OPPONENT_NOT_READY(f"{opponent} is not ready; you are, for 30 s")
    return _begin_game(session, match, now).attempt_of(own.entrant)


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
