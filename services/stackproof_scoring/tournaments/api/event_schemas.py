"""The JSON of a tournament's events."""

from typing import Any, get_args

from marshmallow import Schema, fields

from stackproof_scoring.tournaments.api.match_schemas import NULLABLE, EntrantSchema, MatchSchema
from stackproof_scoring.tournaments.api.response_schemas import TournamentSummarySchema
from stackproof_scoring.tournaments.feed import EventType
from stackproof_service.http.fields import Instant, about
from stackproof_service.http.paging import PageQuery
from stackproof_service.http.schemas import WaitQuery


class EventsQuery(PageQuery, WaitQuery):
    pass


class ChangesSchema(Schema):
    tournament = fields.Nested(TournamentSummarySchema)
    matches = fields.List(fields.Nested(MatchSchema), metadata=about("Replace or add each by id."))
    removed_matches = fields.List(fields.String())
    refetch_matches = fields.Boolean(metadata=about("The draw is too large to be in an event."))
    standings = fields.Dict(
        fields.String(),
        fields.Dict(allow_none=True),
        metadata=about("By player id: the fields of the row that changed, or null if it is gone."),
    )
    order = fields.List(fields.Integer(), metadata=about("The seeds of the standings, in order."))

    def dump(self, obj: Any, **_options: Any) -> Any:
        """Changes are stored as they are to be sent."""
        return obj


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
    cause = fields.String(**NULLABLE, metadata=about("Why, where a type has several.", "outage"))
    changes = fields.Nested(ChangesSchema, **NULLABLE)


class EventListSchema(Schema):
    entries = fields.List(fields.Nested(EventSchema), required=True)
    next = fields.String(**NULLABLE)
    cursor = fields.String(required=True, metadata=about("Where to poll from next, always."))
