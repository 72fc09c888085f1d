"""The JSON of fair-play evidence, which only moderators see."""

from marshmallow import Schema, fields

from stackproof.fairplay.gaps import CHARTED
from stackproof.fairplay.measures import MEASURES
from stackproof_service.http.fields import Choice


class FlagSchema(Schema):
    measure = Choice(MEASURES, required=True)
    value = fields.Float(required=True, metadata={"description": "This game's, from 0 to 1."})
    people = fields.List(
        fields.Float(), required=True, metadata={"description": "People's lowest and highest."}
    )
    strong = fields.Boolean(required=True)
    text = fields.String(required=True)


class QuartilesSchema(Schema):
    low = fields.Integer(required=True)
    median = fields.Integer(required=True)
    high = fields.Integer(required=True)


class KeyGapSchema(Schema):
    kind = Choice(CHARTED, required=True)
    game = fields.Nested(QuartilesSchema, required=True, allow_none=True)
    history = fields.Nested(QuartilesSchema, required=True, allow_none=True)
    people = fields.Nested(QuartilesSchema, required=True)


class LevelSchema(Schema):
    previous_best = fields.Integer(required=True, metadata={"description": "`time_ms` or `score`."})
    earlier_runs = fields.Integer(required=True)
    gain = fields.Float(required=True, metadata={"description": "As a share of that best."})
    jump = fields.Boolean(required=True)


class TicketCountSchema(Schema):
    taken = fields.Integer(required=True, metadata={"description": "In the hour before its own."})
    unused = fields.Integer(required=True)
    many = fields.Boolean(required=True)


class FairPlaySchema(Schema):
    flags = fields.List(fields.Nested(FlagSchema), required=True)
    too_short = fields.Boolean(required=True)
    history_games = fields.Integer(required=True)
    gaps = fields.List(
        fields.Nested(KeyGapSchema), required=True, metadata={"description": "In milliseconds."}
    )
    level = fields.Nested(LevelSchema, required=True, allow_none=True)
    tickets = fields.Nested(TicketCountSchema, required=True, allow_none=True)
