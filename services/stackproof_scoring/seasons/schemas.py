"""The JSON of seasons."""

from typing import Any

from marshmallow import Schema, fields, validate

from stackproof_scoring.tournaments.api.match_schemas import NULLABLE, EntrantSchema
from stackproof_scoring.tournaments.formats.base import MOST_ENTRANTS
from stackproof_service.http.fields import Instant, Text, Whole, about
from stackproof_service.http.schemas import PlayerSchema


def _points(**options: Any) -> fields.List[int]:
    return fields.List(
        Whole(0, 10**6),
        validate=validate.Length(1, MOST_ENTRANTS),
        metadata=about("For first place, second place, and so on; then 0.", [10, 7, 5]),
        **options,
    )


class SeasonChangesSchema(Schema):
    name = Text(100, metadata={"example": "Spring League"})
    description = Text(4000, least=0, allow_none=True)
    points = _points()


class NewSeasonSchema(SeasonChangesSchema):
    name = Text(100, required=True, metadata={"example": "Spring League"})
    points = _points(required=True)


class SeasonSchema(Schema):
    id = fields.String(required=True, metadata={"example": "065d1c0a3b2f1e9c41d07a55"})
    name = fields.String(required=True, metadata={"example": "Spring League"})
    description = fields.String(**NULLABLE)
    points = _points(required=True)
    organiser = fields.Nested(PlayerSchema, required=True)
    tournament_count = fields.Integer(required=True)
    created_at = Instant(required=True)


class PlacingSchema(Schema):
    tournament = fields.String(required=True, metadata=about("Its id."))
    place = fields.Integer(required=True)
    points = fields.Integer(required=True)


class SeasonStandingSchema(Schema):
    place = fields.Integer(required=True, metadata=about("Equal points share one."))
    player = fields.Nested(EntrantSchema, required=True)
    points = fields.Integer(required=True)
    played = fields.Integer(required=True, metadata=about("Tournaments with a place."))
    results = fields.List(fields.Nested(PlacingSchema), required=True)
