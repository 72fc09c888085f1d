"""What a player does in a tournament."""

from typing import Any

from sqlalchemy.orm import Session

from stackproof_scoring.models import db, signed_in
from stackproof_scoring.tournaments import feed, lookup, play, refusals, registration
from stackproof_scoring.tournaments.api import match_views
from stackproof_scoring.tournaments.api.match_schemas import TournamentTicketSchema
from stackproof_scoring.tournaments.api.match_views import View
from stackproof_scoring.tournaments.api.public_routes import read_tournament
from stackproof_scoring.tournaments.api.response_schemas import TournamentSchema
from stackproof_scoring.tournaments.models import Entrant
from stackproof_service.clock import now_ms
from stackproof_service.http import long_poll
from stackproof_service.http.blueprint import Blueprint, refuses
from stackproof_service.http.rate_limits import by_player, rate_limit
from stackproof_service.http.schemas import WaitQuery
from stackproof_service.http.traffic import reserved
from stackproof_service.identity.auth import current_player

competing = Blueprint("competing", "Register for a tournament, check in, and play its games.")


@competing.put("/tournaments/<tournament_id>/registration")
@signed_in()
@rate_limit("30/minute", by_player)
@refuses(
    refusals.REGISTRATION_CLOSED,
    refusals.ALREADY_STARTED,
    refusals.TOURNAMENT_FULL,
    refusals.WRONG_DIVISION,
    refusals.BOTS_NOT_ALLOWED,
)
@competing.response(200, TournamentSchema)
def register_for_tournament(tournament_id: str) -> View:
    """Enter a tournament that has open registration."""
    with db.write() as session:
        registration.register(session, lookup.tournament(session, tournament_id), current_player())
    return read_tournament(tournament_id)


@competing.delete("/tournaments/<tournament_id>/registration")
@signed_in()
@refuses(refusals.NOT_ENTERED, refusals.ALREADY_STARTED)
@competing.response(200, TournamentSchema)
def withdraw_from_tournament(tournament_id: str) -> View:
    """Leave a tournament before it starts."""
    with db.write() as session:
        registration.withdraw(session, _own_entry(session, tournament_id))
    return read_tournament(tournament_id)


@competing.put("/tournaments/<tournament_id>/check-in")
@signed_in()
@refuses(refusals.NOT_ENTERED, refusals.ALREADY_STARTED)
@competing.response(200, TournamentSchema)
def check_in(tournament_id: str) -> View:
    """Say that you are here. Where check-in is required, the start drops everyone else."""
    with db.write() as session:
        registration.check_in(session, _own_entry(session, tournament_id))
    return read_tournament(tournament_id)


@competing.post("/tournaments/<tournament_id>/tickets")
@reserved
@signed_in(play=True)
@rate_limit("600/minute", by_player)
@refuses(
    refusals.NOT_ENTERED,
    refusals.NOT_RUNNING,
    refusals.PLAYER_OUT,
    refusals.OPPONENT_NOT_READY,
    refusals.NO_OPEN_MATCH,
    refusals.RUN_HELD,
    refusals.NO_GAMES_LEFT,
    refusals.NO_ATTEMPTS_LEFT,
    refusals.DEADLINE_PASSED,
)
@competing.arguments(WaitQuery, location="query", as_kwargs=True)
@competing.response(201, TournamentTicketSchema)
def issue_tournament_ticket(tournament_id: str, wait: float) -> View:
    """A ticket for your next game. Send its run to `POST /runs`.

    Issuing it spends the attempt, and asking again gives the same ticket until its run is judged.
    With shared seeds, asking makes you ready for 30 s, and the game begins when both players are.
    `wait` holds on through `opponent_not_ready`, `no_open_match` and `run_held`.
    """
    asked_at, player = now_ms(), current_player()

    def look() -> Any:
        with db.write() as session:
            entrant = lookup.own_entry(session, lookup.tournament(session, tournament_id), player)
            answer = play.next_ticket(session, entrant, asked_at)
            return match_views.ticket(answer) if isinstance(answer, play.Issued) else answer

    topic = feed.topic(tournament_id)
    answer: View = long_poll.wait_for(topic, look, lambda one: isinstance(one, dict), wait)
    return answer


def _own_entry(session: Session, tournament_id: str) -> Entrant:
    return lookup.own_entry(session, lookup.tournament(session, tournament_id), current_player())
