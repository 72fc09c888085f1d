"""Reading the ratings."""

from typing import Any

import sqlalchemy as sa
from marshmallow import Schema, fields

from stackproof_scoring.models import db, players, signed_in
from stackproof_scoring.ratings.models import Rating
from stackproof_scoring.tournaments.api.match_schemas import EntrantSchema
from stackproof_service.http.blueprint import Blueprint, refuses
from stackproof_service.http.fields import Choice
from stackproof_service.http.modes import mode_named
from stackproof_service.http.paging import Page, PageQuery, checked, page, page_of
from stackproof_service.problems import UNAUTHORIZED

ratings = Blueprint("ratings", "Weng-Lin ratings, from the matches of tournaments.")


class RatingsQuery(PageQuery):
    division = Choice(("human", "bot"), load_default=None, metadata={"description": "Or both."})
    following = fields.Boolean(
        load_default=False,
        metadata={"description": "Only you and those you follow. It needs a token."},
    )


class RatingSchema(Schema):
    rank = fields.Integer(required=True)
    player = fields.Nested(EntrantSchema, required=True)
    rating = fields.Float(required=True, metadata={"description": "mu − 3 sigma", "example": 11.4})
    mu = fields.Float(required=True, metadata={"description": "Estimated skill; 25 at first."})
    sigma = fields.Float(required=True, metadata={"description": "How uncertain mu is."})
    matches = fields.Integer(required=True)
    wins = fields.Integer(required=True)


@ratings.get("/ratings/<mode>")
@refuses(UNAUTHORIZED)
@ratings.arguments(RatingsQuery, location="query", as_kwargs=True)
@ratings.response(200, page_of(RatingSchema))
def list_ratings(
    mode: str, division: str | None, following: bool, limit: int, cursor: str | None
) -> Page[dict[str, Any]]:
    """The players who have finished a match in this mode, best first."""
    state = players.table.c.state
    listed = (
        sa.select(Rating.__table__, state.label("player"))
        .join(players.table, players.table.c.id == Rating.player_id)
        .where(Rating.mode == mode_named(mode).id)
        .where(~state["banned"].as_boolean(), ~state["deleted"].as_boolean())
    )
    if division:
        listed = listed.where(state["division"].as_string() == division)
    if following:
        caller = signed_in.identify()
        listed = listed.where(Rating.player_id.in_([caller.id, *caller.following]))
    with db.read() as session:
        above = 0
        if cursor:
            is_after = _after(cursor)
            above = session.scalar(listed.where(~is_after).with_only_columns(sa.func.count())) or 0
            listed = listed.where(is_after)
        listed = listed.order_by(Rating.rating.desc(), Rating.player_id).limit(limit + 1)
        rows = session.execute(listed).mappings()
        entries = [_entry(row, rank) for rank, row in enumerate(rows, above + 1)]
    return page(entries, limit, lambda entry: f"{entry['rating']!r}_{entry['player_id']}")


def _entry(row: sa.RowMapping, rank: int) -> dict[str, Any]:
    player = row["player"] | {"bot": row["player"]["division"] == "bot"}
    return {**row, "rank": rank, "player": player}


def _after(cursor: str) -> sa.ColumnElement[bool]:
    pattern = r"-?[0-9]{1,9}(\.[0-9]{1,30})?(e-[0-9]{1,2})?_[0-9a-f]{24}"
    number, player_id = checked(cursor, pattern).split("_")
    rating = float(number)
    return (Rating.rating < rating) | ((Rating.rating == rating) & (Rating.player_id > player_id))
