"""Running a tournament: its entrants and their seeds, its start and its end."""

from collections.abc import Callable
from functools import partial

import sqlalchemy as sa
from marshmallow import fields
from sqlalchemy.orm import Session

from stackproof_scoring.models import db
from stackproof_scoring.tournaments import feed, lookup, refusals, registration, rulings, seeding
from stackproof_scoring.tournaments.api import request_schemas as bodies
from stackproof_scoring.tournaments.api import views
from stackproof_scoring.tournaments.api.access import (
    managing,
    organisers,
    own_tournament,
    ruling,
    run_by_caller,
)
from stackproof_scoring.tournaments.api.effects import Before, RuledTournamentSchema
from stackproof_scoring.tournaments.api.match_views import View
from stackproof_scoring.tournaments.api.public_routes import read_tournament
from stackproof_scoring.tournaments.api.response_schemas import NamedSchema, TournamentSchema
from stackproof_scoring.tournaments.formats.base import CANNOT_CLOSE
from stackproof_scoring.tournaments.models import Event, Tournament
from stackproof_service.http.blueprint import Blueprint, refuses
from stackproof_service.http.paging import Page, PageQuery, number_in, page, page_of
from stackproof_service.http.schemas import LogEntrySchema

organising = Blueprint("organising", "Seed and remove entrants; start, extend and end tournaments.")

ENTRY_REFUSALS = (refusals.ALREADY_STARTED, refusals.TOURNAMENT_FULL)
# One sheet can make a thousand of these, which would bury every other ruling.
ROUTINE = ("entered", "checked_in")


@organising.delete("/admin/tournaments/<tournament_id>/entrants/<username>")
@organisers
@refuses(refusals.NOT_RUNNING)
@organising.arguments(bodies.RemovalQuery, location="query")
@organising.arguments(bodies.NoteSchema, required=False)
@organising.response(200, RuledTournamentSchema)
def remove_entrant(query: View, body: View, tournament_id: str, username: str) -> View:
    """Remove a player. After the start this disqualifies them, and they forfeit the rest."""

    def remove(session: Session, tournament: Tournament) -> None:
        act = registration.withdraw if tournament.status == "registration" else rulings.disqualify
        entrant = lookup.entrant_named(session, tournament, username)
        act(session, entrant, ruling(body["reason"] or query["reason"]))

    return _rule(tournament_id, remove, dry_run=query["dry_run"])


@organising.post("/admin/tournaments/<tournament_id>/entrants/<username>/reinstate")
@organisers
@refuses(refusals.NOT_RUNNING)
@organising.arguments(bodies.NoteSchema, required=False, as_kwargs=True)
@organising.response(200, TournamentSchema)
def reinstate_entrant(tournament_id: str, username: str, reason: str | None) -> View:
    """Lift a disqualification, a withdrawal or a flag. Forfeits stand until you undo them."""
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


@organising.delete("/admin/tournaments/<tournament_id>/entrants/<username>/check-in")
@organisers
@refuses(refusals.ALREADY_STARTED)
@organising.response(200, TournamentSchema)
def undo_check_in(tournament_id: str, username: str) -> View:
    """Take a player's check-in back."""
    with managing(tournament_id) as (session, tournament):
        entrant = lookup.entrant_named(session, tournament, username)
        registration.undo_check_in(session, entrant, ruling())
    return read_tournament(tournament_id)


@organising.put("/admin/tournaments/<tournament_id>/entrants/<username>/seed")
@organisers
@refuses(refusals.ALREADY_STARTED)
@organising.arguments(bodies.SeedSchema, as_kwargs=True)
@organising.response(200, TournamentSchema)
def move_seed(tournament_id: str, username: str, seed: int) -> View:
    """Give one entrant a seed. Those in between move by one."""
    with managing(tournament_id) as (session, tournament):
        seeding.move(session, lookup.entrant_named(session, tournament, username), seed, ruling())
    return read_tournament(tournament_id)


@organising.put("/admin/tournaments/<tournament_id>/seeding")
@organisers
@refuses(refusals.ALREADY_STARTED, refusals.UNKNOWN_PLAYER)
@organising.arguments(bodies.SeedingSchema, as_kwargs=True)
@organising.response(200, TournamentSchema)
def seed_entrants(tournament_id: str, by: str, usernames: list[str] | None) -> View:
    """Order the entrants by hand, by the mode's all-time live board, by rating or at random.

    Those who are not listed, or have no run or rating, keep their order below the others.
    """
    with managing(tournament_id) as (session, tournament):
        named = registration.players_named(session, usernames or ())
        seeding.reseed(session, tournament, by, named, ruling())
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
@organising.arguments(bodies.DryRunQuery, location="query", as_kwargs=True)
@organising.arguments(bodies.NoteSchema, required=False, as_kwargs=True)
@organising.response(200, RuledTournamentSchema)
def cancel_tournament(tournament_id: str, reason: str | None, dry_run: bool) -> View:
    """End a tournament for good, with no places. Its results leave the ratings."""
    return _rule(tournament_id, partial(rulings.cancel, ruling=ruling(reason)), dry_run=dry_run)


@organising.get("/admin/tournaments/<tournament_id>/log")
@organisers
@organising.arguments(PageQuery, location="query", as_kwargs=True)
@organising.response(200, page_of(LogEntrySchema))
def list_tournament_log(tournament_id: str, limit: int, cursor: str | None) -> Page[View]:
    """The audit log, newest first: who did what, when and why."""
    with db.read() as session:
        tournament = own_tournament(session, tournament_id)
        events = feed.rulings(session, tournament, number_in(cursor) if cursor else None, limit + 1)
    listed = page(events, limit, lambda event: event.id)
    return Page([views.log_entry(event) for event in listed.entries], listed.next)


class RulingEntrySchema(LogEntrySchema):
    tournament = fields.Nested(NamedSchema, required=True)


@organising.get("/admin/logs/tournaments")
@organisers
@organising.arguments(PageQuery, location="query", as_kwargs=True)
@organising.response(200, page_of(RulingEntrySchema))
def list_rulings(limit: int, cursor: str | None) -> Page[View]:
    """The audit logs of all the tournaments you run, newest first, less entries and check-ins."""
    rulings_ = (
        sa.select(Event, Tournament.name)
        .join(Tournament, Tournament.id == Event.tournament_id)
        .where(run_by_caller(), Event.by_id.is_not(None), Event.type.not_in(ROUTINE))
    )
    if cursor:
        rulings_ = rulings_.where(Event.id < number_in(cursor))
    with db.read() as session:
        rows = session.execute(rulings_.order_by(Event.id.desc()).limit(limit + 1)).all()
    listed = page(rows, limit, lambda row: row.Event.id)
    entries = [
        views.log_entry(event) | {"tournament": {"id": event.tournament_id, "name": name}}
        for event, name in listed.entries
    ]
    return Page(entries, listed.next)


def _rule(tournament_id: str, act: Callable[[Session, Tournament], None], *, dry_run: bool) -> View:
    with managing(tournament_id, dry_run=dry_run) as (session, tournament):
        before = Before(session, tournament) if dry_run else None
        act(session, tournament)
        if before:
            return views.detail(session, tournament) | {"effects": before.effects()}
    return read_tournament(tournament_id)
