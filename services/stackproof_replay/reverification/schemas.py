"""The JSON of re-verification."""

from marshmallow import Schema, fields, validate

from stackproof.catalog import MODES
from stackproof_replay.schemas import STATUSES, VerdictSchema
from stackproof_service.http.fields import Choice, Instant, Text


class RunChoiceSchema(Schema):
    """The runs that meet every condition given; with none, every run."""

    run_ids = fields.List(Text(), validate=validate.Length(1, 10_000))
    mode = Choice(MODES, metadata={"example": "sprint"})
    player = Text()
    status = Choice(status for status in STATUSES if status != "pending")
    since = Instant(metadata={"description": "Received at or after this."})
    until = Instant(metadata={"description": "Received before this."})
    reason = Text(500, metadata={"description": "For the moderation log."})


class ReverificationSchema(Schema):
    id = fields.String(required=True)
    status = Choice(("running", "finished"), required=True)
    started_at = Instant(required=True)
    total = fields.Integer(required=True)
    pending = fields.Integer(required=True)
    different = fields.Integer(required=True, metadata={"description": "Verdicts that changed."})


class DifferenceSchema(Schema):
    run_id = fields.String(required=True)
    before = fields.Nested(VerdictSchema, required=True)
    after = fields.Nested(VerdictSchema, required=True)
