"""The JSON of moderation."""

from marshmallow import Schema, fields, validate

from stackproof_replay.schemas import RunRecordSchema
from stackproof_service.http.fields import Instant
from stackproof_service.http.schemas import LONGEST_WAIT, PlayerSchema


class DecisionQuery(Schema):
    wait = fields.Float(
        load_default=5,
        validate=validate.Range(0, LONGEST_WAIT),
        metadata={"description": "Seconds to wait for the decision to reach the boards."},
    )


class ReportSchema(Schema):
    at = Instant(required=True)
    by = fields.Nested(PlayerSchema, required=True)
    reason = fields.String(required=True)


class QueueEntrySchema(Schema):
    run = fields.Nested(RunRecordSchema, required=True)
    reports = fields.List(fields.Nested(ReportSchema), required=True)
