"""What a player does in a tournament."""

from typing import Any

from sqlalchemy.orm import Session

from stackproof_scoring.models import db, signed_in
from stackproof_scoring.tournaments import feed, lookup, play, refusals, registration
from stackproof_scoring.tournaments.api import match_views, publishing
from stackproof_scoring.tournaments.api.match_schemas import TournamentTicketSchema
from stackproof_scoring.tournaments.api.match_views import View
from stackproof_scoring.tournaments.api.public_routes import read_tournament
from stackproof_scoring.tournaments.api.response_schemas import TournamentSchema
from stackproof_scoring.tournaments.models import Entrant
from stackproof_service.batching import Batcher
from stackproof_service.http import long_poll
from stackproof_service.http.blueprint import Blueprint, refuses
from stackproof_service.http.bodies import received_at
from stackproof_service.http.rate_limits import by_player, rate_limit
from stackproof_service.http.schemas import CountdownSchema, WaitQuery
from stackproof_service.http.traffic import reserved
from stackproof_service.identity.auth import current_player
from stackproof_service.problems import Problem

competing = Blueprint("competing", "Register for a tournament, check in, and play its games.")

NOT_YET = (refusals.OPPONENT_NOT_READY, refusals.NO_OPEN_MATCH, refusals.RUN_HELD)


class TicketQuery(WaitQuery, CountdownSchema):
    pass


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
@refuses(refusals.NOT_ENTERED, refusals.NOT_RUNNING)
@competing.response(200, TournamentSchema)
def withdraw_from_tournament(tournament_id: str) -> View:
    """Leave a tournament. After the start, you keep your results and forfeit what is left."""
    with db.write() as session:
        registration.withdraw(session, _own_entry(session, tournament_id))
    return read_tournament(tournament_id)


@competing.put("/tournaments/<tournament_id>/check-in")
@signed_in()
@refuses(refusals.NOT_ENTERED, refusals.ALREADY_STARTED, refusals.CHECK_IN_NOT_OPEN)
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
    *NOT_YET,
    refusals.LEFT_LOBBY,
    refusals.NO_GAMES_LEFT,
    refusals.NO_ATTEMPTS_LEFT,
    refusals.DEADLINE_PASSED,
)
@competing.arguments(TicketQuery, location="query")
@competing.arguments(CountdownSchema, required=False)
@competing.response(201, TournamentTicketSchema)
def issue_tournament_ticket(query: View, body: View, tournament_id: str) -> Any:
    """A ticket for your next game. Send its run to `POST /runs`.

    Issuing it spends the attempt, and asking again gives the same ticket until its run is judged.
    With shared seeds, asking makes you ready for 30 s, and the game begins when both players are.
    `wait` holds on through `opponent_not_ready`, `no_open_match` and `run_held`.
    """
    countdown_ms = (query | body).get("countdown_ms")
    request = play.Request(tournament_id, current_player(), received_at(), countdown_ms or 0)

    def look() -> View | Problem:
        answer = _ticket_requests.submit(request)
        if isinstance(answer, Problem):
            return answer
        return answer | {"counts_down": countdown_ms is not None}

    def is_final(answer: View | Problem) -> bool:
        return not (isinstance(answer, Problem) and answer.refusal in NOT_YET)

    topic = feed.ticket_topic(tournament_id, request.player.id)
    return long_poll.wait_for(topic, look, is_final, query["wait"])


@competing.delete("/tournaments/<tournament_id>/ready")
@reserved
@signed_in(play=True)
@rate_limit("60/minute", by_player)
@refuses(refusals.NOT_ENTERED)
@competing.response(204)
def take_back_ready(tournament_id: str) -> None:
    """Leave the lobby. Your waiting requests for a ticket end; a game that has begun goes on."""
    with db.write() as session:
        play.leave_lobby(session, _own_entry(session, tournament_id), received_at())
    long_poll.notify(feed.ticket_topic(tournament_id, current_player().id))


def _own_entry(session: Session, tournament_id: str) -> Entrant:
    return lookup.own_entry(session, lookup.tournament(session, tournament_id), current_player())


def _issue_tickets(requests: list[play.Request]) -> list[View | Problem]:
    """A round begins with hundreds of requests at once, so those that wait share a transaction."""
    with db.write() as session:
        batch = play.TicketBatch(session, requests)
        answers = batch.answers()
        publishing.publish(session)
        batch.start_stopwatches()
        return [one if isinstance(one, Problem) else match_views.ticket(one) for one in answers]


_ticket_requests = Batcher(_issue_tickets)
