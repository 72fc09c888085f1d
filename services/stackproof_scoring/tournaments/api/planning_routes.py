"""Creating, previewing, editing, copying and deleting tournaments."""

from collections.abc import Callable
from typing import Any

import sqlalchemy as sa
from marshmallow import Schema, fields
from sqlalchemy.orm import Session

from stackproof_scoring.models import db
from stackproof_scoring.tournaments import editing, feed, options, refusals, stages
from stackproof_scoring.tournaments.api import settings_schemas as bodies
from stackproof_scoring.tournaments.api.access import (
    creators,
    managing,
    organisers,
    own_tournament,
    ruling,
    run_by_caller,
)
from stackproof_scoring.tournaments.api.match_views import View
from stackproof_scoring.tournaments.api.preview import PreviewSchema, preview
from stackproof_scoring.tournaments.api.public_routes import read_list, read_tournament
from stackproof_scoring.tournaments.api.request_schemas import OnceHeaders, TournamentsQuery
from stackproof_scoring.tournaments.api.response_schemas import (
    TournamentSchema,
    TournamentSummarySchema,
)
from stackproof_scoring.tournaments.formats import FORMATS, format_of
from stackproof_scoring.tournaments.models import Tournament
from stackproof_service.http import long_poll
from stackproof_service.http.blueprint import Blueprint, refuses
from stackproof_service.http.fields import about
from stackproof_service.http.paging import Page, PageQuery, page_of, page_through
from stackproof_service.http.traffic import queue_as_costly
from stackproof_service.identity.auth import current_player
from stackproof_service.problems import FORBIDDEN, INVALID, NOT_FOUND

planning = Blueprint("planning", "Create, preview, edit, copy and delete tournaments.")

REFUSALS = (refusals.SOURCE_NOT_FINISHED, refusals.UNKNOWN_PLAYER)
QUICK_TO_PREVIEW = 32


class FormatSchema(Schema):
    name = fields.String(required=True)
    options = fields.Dict(required=True, metadata=about("With their defaults.", {"best_of": 1}))
    most_entrants = fields.Integer(required=True, metadata=about("With those defaults."))
    tie_breaks = fields.List(fields.String(), required=True)
    has_matches = fields.Boolean(required=True)


@planning.get("/tournament-formats")
@planning.arguments(PageQuery, location="query", as_kwargs=True)
@planning.response(200, page_of(FormatSchema))
def list_tournament_formats(limit: int, cursor: str | None) -> Page[View]:
    """The formats, and the settings that only some of them have."""
    formats = [
        {
            "name": one.name,
            "options": {name: defaults[name] for name in one.options},
            "most_entrants": defaults["max_entrants"],
            "tie_breaks": one.tie_breaks,
            "has_matches": one.has_matches,
        }
        for one in FORMATS.values()
        for defaults in [options.resolve({"format": one.name})]
    ]
    return page_through(formats, limit, cursor)


@planning.get("/admin/tournaments")
@organisers
@refuses(NOT_FOUND)
@planning.arguments(TournamentsQuery, location="query", as_kwargs=True)
@planning.response(200, page_of(TournamentSummarySchema))
def list_own_tournaments(**query: Any) -> Page[View]:
    """The tournaments that you may run, newest first."""
    return read_list(run_by_caller(), **query)


@planning.post("/admin/tournaments")
@creators
@refuses(*REFUSALS)
@planning.arguments(OnceHeaders, location="headers", as_kwargs=True)
@planning.arguments(bodies.NewTournamentSchema)
@planning.response(201, TournamentSchema)
def create_tournament(form: View, request_key: str | None) -> View:
    """Create a tournament, which is then in registration."""
    return _once(request_key, lambda session: editing.create(session, form, current_player()))


@planning.post("/admin/tournaments/<tournament_id>/copy")
@creators
@refuses(*REFUSALS, refusals.TOURNAMENT_FULL)
@planning.arguments(OnceHeaders, location="headers", as_kwargs=True)
@planning.arguments(bodies.TournamentCopySchema, required=False)
@planning.response(201, TournamentSchema)
def copy_tournament(form: View, tournament_id: str, request_key: str | None) -> View:
    """Create one like this, with any changes. Its times, `repeat` and `from` are not copied."""

    def copy(session: Session) -> Tournament:
        original, entrants = own_tournament(session, tournament_id), form["with_entrants"]
        return editing.copy(session, original, form, current_player(), with_entrants=entrants)

    return _once(request_key, copy)


@planning.patch("/admin/tournaments/<tournament_id>")
@organisers
@refuses(*REFUSALS, refusals.ALREADY_STARTED, refusals.TOURNAMENT_FULL, refusals.WRONG_DIVISION)
@planning.arguments(bodies.TournamentChangesSchema)
@planning.response(200, TournamentSchema)
def edit_tournament(form: View, tournament_id: str) -> View:
    """Change the settings that are given. The tournament's `editable` lists those that can be."""
    with managing(tournament_id) as (session, tournament):
        editing.edit(session, tournament, form, current_player(), ruling(form["reason"]))
    return read_tournament(tournament_id)


@planning.delete("/admin/tournaments/<tournament_id>")
@organisers
@refuses(refusals.ALREADY_STARTED, refusals.SOURCE_IN_USE)
@planning.response(204)
def delete_tournament(tournament_id: str) -> None:
    """Delete a tournament that has not started. If it repeats, the series ends."""
    with managing(tournament_id) as (session, tournament):
        if not tournament.is_owned_by(current_player()):
            raise FORBIDDEN(f"only {tournament.organiser_name} and admins delete this tournament")
        editing.delete(session, tournament)
    long_poll.notify(feed.topic(tournament_id))


@planning.post("/admin/tournaments/preview")
@organisers
@planning.arguments(bodies.PreviewSettingsSchema)
@planning.response(200, PreviewSchema)
def preview_settings(form: View) -> View:
    """The first draw of a tournament with these settings and this many entrants. Saves nothing."""
    tournament, count = Tournament(**options.resolve(form)), form["entrants"]
    fewest = format_of(tournament).fewest_entrants(tournament)
    if not fewest <= count <= tournament.max_entrants:
        raise INVALID(f"entrants: these settings take {fewest} to {tournament.max_entrants}")
    if count > QUICK_TO_PREVIEW:
        queue_as_costly()
    return preview(tournament, count)


@planning.get("/admin/tournaments/<tournament_id>/preview")
@organisers
@planning.response(200, PreviewSchema)
def preview_tournament(tournament_id: str) -> View:
    """The first draw, if every present entrant starts."""
    with db.read() as session:
        tournament = own_tournament(session, tournament_id)
        entrants, settings = tournament.entrants, options.of(tournament)
        if tournament.status == "registration":
            entrants = stages.seed_order(session, tournament, [e for e in entrants if not e.out])
    return preview(Tournament(**settings), len(entrants), entrants)


def _once(request_key: str | None, make: Callable[[Session], Tournament]) -> View:
    made = sa.select(Tournament).filter_by(
        organiser_id=current_player().id, request_key=request_key
    )
    with db.write() as session:
        tournament = (request_key and session.scalar(made)) or make(session)
        tournament.request_key = request_key
    return read_tournament(tournament.id)
