"""Challenging a friend."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy.orm import Session

from stackproof.catalog import MODES
from stackproof_scoring.challenges import play, results
from stackproof_scoring.challenges.models import Challenge
from stackproof_scoring.challenges.schemas import ChallengeSchema, NewChallengeSchema
from stackproof_scoring.models import Result, db, players, signed_in
from stackproof_scoring.tournaments import games
from stackproof_service.clock import now_ms
from stackproof_service.http import long_poll
from stackproof_service.http.blueprint import Blueprint, refuses
from stackproof_service.http.paging import Page, PageQuery, id_in, page, page_of
from stackproof_service.http.rate_limits import by_player, rate_limit
from stackproof_service.http.schemas import CountdownSchema, TicketSchema, WaitQuery
from stackproof_service.http.traffic import reserved
from stackproof_service.identity.auth import current_player

View = dict[str, Any]

challenges = Blueprint("challenges", "Play a friend on one secret seed, by a link. It is unrated.")


@challenges.post("/challenges")
@signed_in()
@rate_limit("60/hour", by_player)
@refuses(play.TOO_MANY)
@challenges.arguments(NewChallengeSchema, as_kwargs=True)
@challenges.response(201, ChallengeSchema)
def create_challenge(mode: str) -> View:
    """Make a challenge, and send its page, `/challenges/ID`, to a friend. It is open for 3 days."""
    with db.write() as session:
        return _views(session, [play.create(session, current_player().id, MODES[mode])])[0]


@challenges.get("/challenges")
@signed_in()
@challenges.arguments(PageQuery, location="query", as_kwargs=True)
@challenges.response(200, page_of(ChallengeSchema))
def list_challenges(limit: int, cursor: str | None) -> Page[View]:
    """The challenges that you made or accepted, newest first. There is no public list."""
    return _own_page(limit, cursor)


@challenges.get("/exports/challenges")
@signed_in(even_banned=True)
@challenges.arguments(PageQuery, location="query", as_kwargs=True)
@challenges.response(200, page_of(ChallengeSchema))
def export_challenges(limit: int, cursor: str | None) -> Page[View]:
    """Your challenges, for the export of your data."""
    return _own_page(limit, cursor)


@challenges.get("/challenges/<challenge_id>")
@challenges.arguments(WaitQuery, location="query", as_kwargs=True)
@challenges.response(200, ChallengeSchema)
def show_challenge(challenge_id: str, wait: float) -> View:
    """Who has played, and who won. `wait` holds on while the challenge is open."""

    def look() -> View:
        with db.read() as session:
            return _views(session, [play.find(session, challenge_id)])[0]

    topic = play.topic(challenge_id)
    return long_poll.wait_for(topic, look, lambda view: view["status"] != "open", wait)


@challenges.delete("/challenges/<challenge_id>")
@signed_in()
@refuses(play.TAKEN)
@challenges.response(204)
def withdraw_challenge(challenge_id: str) -> None:
    """Delete a challenge of yours that nobody has accepted. Your run's replay becomes public."""
    with db.write() as session:
        play.withdraw(session, play.find(session, challenge_id), current_player().id)


@challenges.post("/challenges/<challenge_id>/tickets")
@reserved
@signed_in(play=True)
@rate_limit("120/minute", by_player)
@refuses(play.TAKEN, play.CLOSED, play.ALREADY_PLAYED)
@challenges.arguments(CountdownSchema, required=False)
@challenges.response(201, TicketSchema)
def issue_challenge_ticket(body: View, challenge_id: str) -> View:
    """The ticket for your one game. Send its run to `POST /runs`.

    The first player other than the challenger to ask has accepted the challenge. Asking again gives
    the same ticket, with its stopwatch still running, until its run is judged. Whoever starts
    second could have been told the seed, so their run counts here but is on no live board.
    """
    countdown_ms = body.get("countdown_ms")
    with db.write() as session:
        challenge = play.find(session, challenge_id)
        ticket = play.issue_ticket(session, challenge, current_player().id, countdown_ms or 0)
    return ticket.as_view() | {"counts_down": countdown_ms is not None}


def _own_page(limit: int, cursor: str | None) -> Page[View]:
    theirs = play.challenges_of(current_player().id).order_by(Challenge.id.desc())
    if cursor:
        theirs = theirs.where(Challenge.id < id_in(cursor))
    with db.read() as session:
        listed = page(session.scalars(theirs.limit(limit + 1)).all(), limit, lambda one: one.id)
        return Page(_views(session, listed.entries), listed.next)


def _views(session: Session, listed: Sequence[Challenge]) -> list[View]:
    found = players.find_all(session, {side.player_id for one in listed for side in one.sides})
    named = {
        player.id: {"id": player.id, "username": player.username, "bot": player.division == "bot"}
        for player in found.values()
    }
    return [_view(challenge, named) for challenge in listed]


def _view(challenge: Challenge, named: dict[str, View]) -> View:
    now = now_ms()
    winner = results.winner_of(challenge, now)
    sides = [
        {
            "player": named[side.player_id],
            "state": results.state_of(challenge, side, now),
            "banned": bool(side.is_banned),
            "run": side.run and _run(side.run) | {"player": named[side.player_id]},
        }
        for side in challenge.sides
    ]
    public = ("id", "mode", "rules", "created_at", "closes_at")
    return {name: getattr(challenge, name) for name in public} | {
        "status": results.status_of(challenge, now),
        "sides": sides,
        "winner": winner and named[winner.player_id],
    }


def _run(run: Result) -> View:
    fault = results.fault_of(run)
    return run.outcome | {
        "run_id": run.run_id,
        "received_at": run.received_at,
        "status": run.status,
        "counts": not fault,
        "not_counted": fault and {"code": fault, "detail": games.explain(fault, run.outcome)},
    }
