"""A player's tournaments and ratings, for the export of their data."""

import sqlalchemy as sa
from marshmallow import Schema, fields
from sqlalchemy.orm import Session, selectinload

from stackproof_scoring.models import db, signed_in
from stackproof_scoring.ratings.models import Rating
from stackproof_scoring.ratings.routes import RatingSchema
from stackproof_scoring.tournaments import lookup
from stackproof_scoring.tournaments.api import match_views, views
from stackproof_scoring.tournaments.api.match_schemas import NULLABLE, MatchSchema
from stackproof_scoring.tournaments.api.match_views import View
from stackproof_scoring.tournaments.api.response_schemas import (
    StandingSchema,
    TournamentSummarySchema,
)
from stackproof_scoring.tournaments.formats import format_of
from stackproof_scoring.tournaments.models import Match, Tournament
from stackproof_service.http.blueprint import Blueprint
from stackproof_service.http.fields import about
from stackproof_service.http.paging import Page, PageQuery, checked, id_in, page, page_of
from stackproof_service.http.traffic import costly
from stackproof_service.identity.auth import current_player

exports = Blueprint("tournament-exports", "Your own tournaments and ratings.")

# Each entry costs a tournament's whole standings.
MOST_TOURNAMENTS_A_PAGE = 20


class ExportedTournamentSchema(Schema):
    tournament = fields.Nested(TournamentSummarySchema, required=True)
    standing = fields.Nested(StandingSchema, **NULLABLE, metadata=about("Null if you only ran it."))
    matches = fields.List(fields.Nested(MatchSchema), required=True)


class ExportedRatingSchema(RatingSchema):
    class Meta:
        exclude = ("rank", "player")

    mode = fields.String(required=True)


@exports.get("/exports/tournaments")
@costly
@signed_in(even_banned=True)
@exports.arguments(PageQuery, location="query", as_kwargs=True)
@exports.response(200, page_of(ExportedTournamentSchema))
def export_tournaments(limit: int, cursor: str | None) -> Page[View]:
    """The tournaments that you entered or ran, with your standing and matches. 20 a page."""
    own, limit = current_player().id, min(limit, MOST_TOURNAMENTS_A_PAGE)
    theirs = sa.select(Tournament).where(
        Tournament.entrants.any(player_id=own)
        | Tournament.co_organisers.any(player_id=own)
        | (Tournament.organiser_id == own),
        Tournament.id > (id_in(cursor) if cursor else ""),
    )
    with db.read() as session:
        found = session.scalars(theirs.order_by(Tournament.id).limit(limit + 1)).all()
        listed = page(found, limit, lambda tournament: tournament.id)
        return Page([_part_in(session, one, own) for one in listed.entries], listed.next)


@exports.get("/exports/ratings")
@signed_in(even_banned=True)
@exports.arguments(PageQuery, location="query", as_kwargs=True)
@exports.response(200, page_of(ExportedRatingSchema))
def export_ratings(limit: int, cursor: str | None) -> Page[Rating]:
    """Your rating in each mode."""
    theirs = sa.select(Rating).filter_by(player_id=current_player().id).order_by(Rating.mode)
    after = checked(cursor, "[a-z0-9-]+") if cursor else ""
    with db.read() as session:
        found = session.scalars(theirs.where(Rating.mode > after).limit(limit + 1)).all()
    return page(found, limit, lambda rating: rating.mode)


def _part_in(session: Session, tournament: Tournament, player_id: str) -> View:
    part: View = {
        "tournament": views.summaries(session, [tournament])[0],
        "standing": None,
        "matches": [],
    }
    entrant = lookup.entrant(session, tournament, player_id)
    if entrant is None:
        return part
    rows = views.standing_rows(session, tournament)
    played = (
        sa.select(Match)
        .filter_by(tournament_id=tournament.id)
        .where(Match.sides.any(entrant_id=entrant.id), format_of(tournament).is_listed())
        .order_by(Match.number)
        .options(selectinload(Match.games))
    )
    return part | {
        "standing": next(row for row in rows if row["seed"] == entrant.seed),
        "matches": match_views.matches(session, tournament, session.scalars(played).all()),
    }
