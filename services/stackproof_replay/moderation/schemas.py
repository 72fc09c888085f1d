"""The JSON of moderation."""

from marshmallow import Schema, fields, validate

from stackproof_replay.moderation.evidence_schemas import FairPlaySchema, FlagSchema
from stackproof_replay.schemas import STATUSES, RunRecordSchema
from stackproof_service.http.fields import Instant, Text, Whole
from stackproof_service.http.paging import PageQuery
from stackproof_service.http.schemas import (
    LONGEST_WAIT,
    LogEntrySchema,
    OptionalReasonSchema,
    PlayerSchema,
    ReasonSchema,
)


class DecisionQuery(Schema):
    wait = fields.Float(
        load_default=5,
        validate=validate.Range(0, LONGEST_WAIT),
        metadata={"description": "Seconds to wait for the decision to reach the boards."},
    )


class SeenRevisionSchema(Schema):
    revision = Whole(
        1,
        2**31,
        load_default=None,
        metadata={"description": "The record's, as you saw it. Any other is refused as `stale`."},
    )


class DecisionSchema(OptionalReasonSchema, SeenRevisionSchema):
    pass


class RemovalSchema(ReasonSchema, SeenRevisionSchema):
    pass


class RunLogQuery(PageQuery):
    player = Text(load_default=None, metadata={"description": "Only about this player's runs."})


class RunLogEntrySchema(LogEntrySchema):
    player = fields.Nested(
        PlayerSchema, required=True, allow_none=True, metadata={"description": "Whose run it is."}
    )


class ReportTextSchema(Schema):
    at = Instant(required=True)
    reason = fields.String(required=True)
    open = fields.Boolean(required=True, metadata={"description": "No moderator has decided yet."})


class ReportSchema(ReportTextSchema):
    by = fields.Nested(PlayerSchema, required=True)


class ExportedReportSchema(ReportTextSchema):
    run_id = fields.String(required=True)


class ReportedRunSchema(Schema):
    run = fields.Nested(RunRecordSchema, required=True)
    reports = fields.List(fields.Nested(ReportSchema), required=True)


class QueueEntrySchema(ReportedRunSchema):
    flags = fields.List(fields.Nested(FlagSchema), required=True)
    urgent = fields.Boolean(required=True, metadata={"description": "It is a tournament's run."})


RunCountsSchema = Schema.from_dict(
    {status: fields.Integer(required=True, dump_default=0) for status in (*STATUSES, "unfinished")},
    name="RunCounts",
)


class PlayerHistorySchema(Schema):
    banned = fields.Boolean(required=True)
    runs = fields.Nested(RunCountsSchema, required=True)
    reported_runs = fields.Integer(required=True)
    decisions = fields.List(fields.Nested(RunLogEntrySchema), required=True)


class CaseSchema(ReportedRunSchema):
    decisions = fields.List(fields.Nested(RunLogEntrySchema), required=True)
    player = fields.Nested(PlayerHistorySchema, required=True)
    queued = fields.Boolean(required=True, metadata={"description": "It awaits a decision."})
    fair_play = fields.Nested(
        FairPlaySchema,
        required=True,
        allow_none=True,
        metadata={"description": "Null for a puzzle or a bot's run."},
    )
