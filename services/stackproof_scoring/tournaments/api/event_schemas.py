"""The JSON of a tournament's events."""

from typing import get_args

from marshmallow import Schema, fields

from stackproof_scoring.tournaments.api.match_schemas import NULLABLE, EntrantSchema
from stackproof_scoring.tournaments.api.request_schemas import about
from stackproof_scoring.tournaments.feed import EventType
from stackproof_service.http.fields import Instant


class EventSchema(Schema):
    id = fields.String(required=True)
    at = Instant(required=True)
    type = fields.String(
        required=True,
        metadata=about(f"More may be added to: {', '.join(get_args(EventType))}.", "match_opened"),
    )
    match = fields.String(**NULLABLE)
    match_number = fields.Integer(**NULLABLE)
    game = fields.Integer(**NULLABLE, metadata=about("The number of a game or an attempt."))
    player = fields.Nested(EntrantSchema, **NULLABLE)
    deadline = Instant(**NULLABLE)


class EventListSchema(Schema):
    entries = fields.List(fields.Nested(EventSchema), required=True)
    next = fields.String(**NULLABLE)
    cursor = fields.String(required=True, metadata=about("Where to poll from next, always."))
