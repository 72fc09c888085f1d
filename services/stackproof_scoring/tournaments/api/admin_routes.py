"""What an organiser does. Admins manage every tournament, and organisers their own."""

from typing import Any

from flask import request

from stackproof_scoring.models import db
from stackproof_scoring.tournaments import feed, lookup, refusals, registration, rulings
from stackproof_scoring.tournaments.api import match_views, views
from stackproof_scoring.tournaments.api import request_schemas as bodies
from stackproof_scoring.tournaments.api.access import (
    managing,
    managing_match,
    organisers,
    require_own,
    ruling,
)
from stackproof_scoring.tournaments.api.match_schemas import MatchSchema
from stackproof_scoring.tournaments.api.match_views import View
from stackproof_scoring.tournaments.api.public_routes import read_tournament
from stackproof_scoring.tournaments.api.response_schemas import TournamentSchema
from stackproof_scoring.tournaments.entrant_sheet import SheetError, decode, read_usernames
from stackproof_scoring.tournaments.formats.base import CANNOT_CLOSE, MOST_ENTRANTS
from stackproof_service.http.blueprint import Blueprint, refuses
from stackproof_service.http.bodies import read_body
from stackproof_service.http.paging import Page, PageQuery, number_in, page, page_of
from stackproof_service.http.schemas import LogEntrySchema, ReasonSchema
from stackproof_service.problems import INVALID

organising = Blueprint("organising", "Create, seed, start and repair tournaments.")

CSV_TYPES = ("text/csv", "application/csv", "application/vnd.ms-excel", "text/tab-separated-values")
ENTRANTS_BODY = {
    "required": True,
    "content": {
        "application/json": {"schema": bodies.EntrantsSchema},
        "text/csv": {"schema": {"type": "string"}, "example": "username\nstacker\nspinner\n"},
    },
}
ENTRY_REFUSALS = (refusals.ALREADY_STARTED, refusals.TOURNAMENT_FULL)
RESULT_REFUSALS = (refusals.NOT_RUNNING, refusals.DOWNSTREAM_PLAYED)


@organising.post("/admin/tournaments")
@organisers
@refuses(refusals.SOURCE_NOT_FINISHED)
@organising.arguments(bodies.NewTournamentSchema)
@organising.response(201, TournamentSchema)
def create_tournament(settings: dict[str, Any]) -> View:
    """Create a tournament, which is then in registration."""
    with db.write() as session:
        tournament = registration.create(session, settings, ruling())
    return read_tournament(tournament.id)


@organising.post("/admin/tournaments/<tournament_id>/entrants")
@organisers
@refuses(*ENTRY_REFUSALS, refusals.UNKNOWN_PLAYER, refusals.WRONG_DIVISION, refusals.PLAYER_OUT)
@organising.doc(requestBody=ENTRANTS_BODY)
@organising.response(200, TournamentSchema)
def add_entrants(tournament_id: str) -> View:
    """Enter players in seed order, from JSON or from CSV with a `username` column: all or none."""
    usernames = _usernames_in_body()
    with managing(tournament_id) as (session, tournament):
        registration.enter(
            session, tournament, registration.players_named(session, usernames), ruling()
        )
    return read_tournament(tournament_id)


@organising.delete("/admin/tournaments/<tournament_id>/entrants/<username>")
@organisers
@refuses(refusals.NOT_RUNNING)
@organising.arguments(bodies.NoteSchema, location="query")
@organising.arguments(bodies.NoteSchema, required=False)
@organising.response(200, TournamentSchema)
def remove_entrant(query: View, body: View, tournament_id: str, username: str) -> View:
    """Remove a player. After the start this disqualifies them, and they forfeit the rest."""
    with managing(tournament_id) as (session, tournament):
        remove = (
            registration.withdraw if tournament.status == "registration" else rulings.disqualify
        )
        entrant = lookup.entrant_named(session, tournament, username)
        remove(session, entrant, ruling(body["reason"] or query["reason"]))
    return read_tournament(tournament_id)


@organising.post("/admin/tournaments/<tournament_id>/entrants/<username>/reinstate")
@organisers
@refuses(refusals.NOT_RUNNING)
@organising.arguments(bodies.NoteSchema, required=False, as_kwargs=True)
@organising.response(200, TournamentSchema)
def reinstate_entrant(tournament_id: str, username: str, reason: str | None) -> View:
    """Lift a disqualification or clear a player's flag. Forfeits stand until you undo them."""
    with managing(tournament_id) as (session, tournament):
        entrant = lookup.entrant_named(session, tournament, username)
        rulings.reinstate(session, entrant, ruling(reason))
    return read_tournament(tournament_id)


@organising.put("/admin/tournaments/<tournament_id>/entrants/<username>/check-in")
@organisers
@refuses(refusals.ALREADY_STARTED)
@organising.response(200, TournamentSchema)
def check_in_entrant(tournament_id: str, username: str) -> View:
    """Check a player in on their behalf."""
    with managing(tournament_id) as (session, tournament):
        registration.check_in(
            session, lookup.entrant_named(session, tournament, username), ruling()
        )
    return read_tournament(tournament_id)


@organising.put("/admin/tournaments/<tournament_id>/seeding")
@organisers
@refuses(refusals.ALREADY_STARTED, refusals.UNKNOWN_PLAYER)
@organising.arguments(bodies.SeedingSchema, as_kwargs=True)
@organising.response(200, TournamentSchema)
def seed_entrants(tournament_id: str, by: str, usernames: list[str] | None) -> View:
    """Order the entrants by hand, by the mode's all-time live board, or by rating.

    Those who are not listed, or have no run or rating, keep their order below the others.
    """
    with managing(tournament_id) as (session, tournament):
        registration.reseed(session, tournament, by, usernames or (), ruling())
    return read_tournament(tournament_id)


@organising.post("/admin/tournaments/<tournament_id>/start")
@organisers
@refuses(
    *ENTRY_REFUSALS,
    refusals.TOO_FEW_ENTRANTS,
    refusals.SOURCE_NOT_FINISHED,
    refusals.DEADLINE_PASSED,
)
@organising.response(200, TournamentSchema)
def start_tournament(tournament_id: str) -> View:
    """End registration, draw the matches and open the first of them."""
    with managing(tournament_id) as (session, tournament):
        registration.start(session, tournament, ruling())
    return read_tournament(tournament_id)


@organising.put("/admin/tournaments/<tournament_id>/deadline")
@organisers
@refuses(refusals.NOT_RUNNING)
@organising.arguments(bodies.ClosingTimeSchema, as_kwargs=True)
@organising.response(200, TournamentSchema)
def extend_tournament(tournament_id: str, closes_at: int, reason: str | None) -> View:
    """Move `closes_at`. A finished qualifier opens again for the attempts that are left."""
    with managing(tournament_id) as (session, tournament):
        rulings.extend(session, tournament, closes_at, ruling(reason))
    return read_tournament(tournament_id)


@organising.post("/admin/tournaments/<tournament_id>/close")
@organisers
@refuses(refusals.NOT_RUNNING, CANNOT_CLOSE)
@organising.arguments(bodies.NoteSchema, required=False, as_kwargs=True)
@organising.response(200, TournamentSchema)
def close_qualifier(tournament_id: str, reason: str | None) -> View:
    """Stop a qualifier now. It finishes once the runs received so far have been judged."""
    with managing(tournament_id) as (session, tournament):
        rulings.close(session, tournament, ruling(reason))
    return read_tournament(tournament_id)


@organising.post("/admin/tournaments/<tournament_id>/cancel")
@organisers
@refuses(refusals.NOT_RUNNING)
@organising.arguments(bodies.NoteSchema, required=False, as_kwargs=True)
@organising.response(200, TournamentSchema)
def cancel_tournament(tournament_id: str, reason: str | None) -> View:
    """End a tournament for good, with no winner."""
    with managing(tournament_id) as (session, tournament):
        rulings.cancel(session, tournament, ruling(reason))
    return read_tournament(tournament_id)


@organising.get("/admin/tournaments/<tournament_id>/log")
@organisers
@organising.arguments(PageQuery, location="query", as_kwargs=True)
@organising.response(200, page_of(LogEntrySchema))
def list_tournament_log(tournament_id: str, limit: int, cursor: str | None) -> Page[View]:
    """The audit log, newest first: who did what, when and why."""
    with db.read() as session:
        tournament = lookup.tournament(session, tournament_id)
        require_own(tournament)
        events = feed.rulings(session, tournament, number_in(cursor) if cursor else None, limit + 1)
    listed = page(events, limit, lambda event: event.id)
    return Page([views.log_entry(event) for event in listed.entries], listed.next)


@organising.put("/admin/matches/<match_id>/result")
@organisers
@refuses(*RESULT_REFUSALS, refusals.MATCH_NOT_OPEN, refusals.PLAYER_OUT)
@organising.arguments(bodies.CascadeQuery, location="query", as_kwargs=True)
@organising.arguments(bodies.MatchResultSchema, as_kwargs=True)
@organising.response(200, MatchSchema)
def set_match_result(match_id: str, winner: str | None, reason: str, cascade: bool) -> View:
    """Decide a match, or correct its result. The same result again clears the match's flag."""
    with managing_match(match_id) as (session, match):
        rulings.set_result(session, match, winner, ruling(reason), cascade=cascade)
        return match_views.match(session, match)


@organising.delete("/admin/matches/<match_id>/result")
@organisers
@refuses(*RESULT_REFUSALS, refusals.NO_RESULT, refusals.PLAYER_OUT)
@organising.arguments(bodies.UndoQuery, location="query")
@organising.arguments(bodies.NoteSchema, required=False)
@organising.response(200, MatchSchema)
def undo_match_result(query: View, body: View, match_id: str) -> View:
    """Open a match again, and correct the ratings. If its games decided it, they are void."""
    why = ruling(body["reason"] or query["reason"])
    with managing_match(match_id) as (session, match):
        rulings.undo_result(session, match, why, cascade=query["cascade"])
        return match_views.match(session, match)


@organising.post("/admin/matches/<match_id>/games/<int:number>/void")
@organisers
@refuses(*RESULT_REFUSALS, refusals.MATCH_NOT_OPEN)
@organising.arguments(bodies.CascadeQuery, location="query", as_kwargs=True)
@organising.arguments(ReasonSchema, as_kwargs=True)
@organising.response(200, MatchSchema)
def void_game(match_id: str, number: int, reason: str, cascade: bool) -> View:
    """Have a game played again on a new seed. A match whose result rested on it opens again."""
    with managing_match(match_id) as (session, match):
        rulings.void_game(session, match, number, ruling(reason), cascade=cascade)
        return match_views.match(session, match)


@organising.put("/admin/matches/<match_id>/deadline")
@organisers
@refuses(refusals.NOT_RUNNING, refusals.MATCH_NOT_OPEN)
@organising.arguments(bodies.MatchDeadlineSchema, as_kwargs=True)
@organising.response(200, MatchSchema)
def extend_match(match_id: str, deadline: int, reason: str | None) -> View:
    """Give an open match, such as an overdue one, a new deadline."""
    with managing_match(match_id) as (session, match):
        rulings.extend_match(session, match, deadline, ruling(reason))
        return match_views.match(session, match)


def _usernames_in_body() -> list[str]:
    fields = bodies.EntrantsSchema()
    if request.mimetype not in CSV_TYPES:
        return list(Blueprint.ARGUMENTS_PARSER.parse(fields, location="json")["usernames"])
    try:
        usernames = read_usernames(decode(read_body()))
    except SheetError as error:
        raise INVALID(f"the CSV: {error}") from None
    if len(usernames) > MOST_ENTRANTS:
        raise INVALID(f"the CSV has {len(usernames)} names; the limit is {MOST_ENTRANTS}")
    return usernames
