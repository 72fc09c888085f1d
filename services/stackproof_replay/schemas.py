"""The JSON of runs."""

from typing import get_args

from marshmallow import Schema, fields

from stackproof.catalog import MODES
from stackproof_service.http.fields import Choice, Instant, Text
from stackproof_service.http.paging import PageQuery
from stackproof_service.http.schemas import PlayerSchema, TimedResultSchema
from stackproof_service.messaging.messages import Division, Status

STATUSES = get_args(Status)
TIMING_REASONS = ("no_ticket", "ticket_expired", "too_early", "too_late", "known_seed", "imported")
REASONS = (
    "not_completed",
    "claim_mismatch",
    "changed_options",
    "illegal_step",
    "duplicate",
    "contradicts_broadcast",
    "unverifiable",
    "implausible",
    "under_review",
    "removed",
)


class VerdictReasonSchema(Schema):
    code = Choice(REASONS, required=True)
    detail = fields.String(required=True)


class VerdictSchema(TimedResultSchema):
    status = Choice(STATUSES, required=True)
    timing_reason = Choice(TIMING_REASONS, required=True, allow_none=True)
    countdown_ms = fields.Integer(
        required=True, metadata={"description": "How long before its stopwatch the seed was given."}
    )
    lag_ms = fields.Integer(
        required=True,
        allow_none=True,
        metadata={"description": "Time of receipt, less the ticket's time of issue and `time_ms`."},
    )
    reason = fields.Nested(VerdictReasonSchema, required=True, allow_none=True)


class RunTournamentSchema(Schema):
    id = fields.String(required=True, attribute="tournament_id")
    match_id = fields.String(required=True, allow_none=True)


class RunIdentitySchema(Schema):
    id = fields.String(required=True, metadata={"example": "065d1c0a3b2f1e5be1a0c9d2"})
    mode = fields.String(required=True, metadata={"example": "sprint"})
    rules = fields.Integer(required=True, metadata={"example": 1})
    stage = fields.String(required=True, allow_none=True)
    player = fields.Nested(PlayerSchema, required=True)
    division = Choice(get_args(Division), required=True)
    client = fields.String(required=True, allow_none=True)
    received_at = Instant(required=True)


class RunRecordSchema(VerdictSchema, RunIdentitySchema):
    rank = fields.Integer(
        required=True,
        allow_none=True,
        metadata={"description": "The player's all-time place when this run was first verified."},
    )
    personal_best = fields.Boolean(required=True)
    revision = fields.Integer(
        required=True, metadata={"description": "Rises each time the run is judged anew."}
    )
    unfinished = fields.Boolean(
        required=True, metadata={"description": "Its mode has a goal, which it did not reach."}
    )
    reportable = fields.Boolean(
        required=True, metadata={"description": "It is verified or held, or can decide a game."}
    )
    tournament = fields.Nested(RunTournamentSchema, required=True, allow_none=True)
    challenge = fields.String(
        required=True,
        allow_none=True,
        metadata={"description": "The id of its challenge, once that is decided."},
    )
    concealed = fields.Boolean(
        required=True,
        metadata={"description": "Its game is undecided, so its replay is not public yet."},
    )


class HistoryQuery(PageQuery):
    mode = Choice(MODES)
    stage = Text()
    status = Choice(STATUSES)


class ExportedRunSchema(Schema):
    record = fields.Nested(RunRecordSchema, required=True)
    run = fields.Raw(required=True, metadata={"description": "As its replay.", "type": "object"})


class HealthSchema(Schema):
    status = Choice(("ok", "degraded"), required=True)
    redis = fields.Boolean(required=True)
    workers = fields.Dict(fields.String(), fields.Boolean(), required=True)
    databases = fields.Dict(
        fields.String(),
        fields.Boolean(),
        required=True,
        metadata={"description": "False if its disk is full, or it failed in the last 10 s."},
    )
    backlog = fields.Integer(required=True, metadata={"description": "Runs awaiting a verdict."})


class DelaySchema(Schema):
    runs = fields.Integer(required=True, metadata={"description": "How many were measured."})
    median = fields.Integer(required=True)
    p95 = fields.Integer(required=True)
    worst = fields.Integer(required=True)


class HealthDetailsSchema(HealthSchema):
    oldest_seconds = fields.Float(required=True, metadata={"description": "The longest wait now."})
    tournament_backlog = fields.Integer(required=True)
    awaiting_moderator = fields.Integer(required=True)
    last_backup = Instant(required=True, allow_none=True)
    verdict_delay_ms = fields.Nested(
        DelaySchema,
        required=True,
        allow_none=True,
        metadata={"description": "From receipt to verdict, for up to 1,000 runs of the last hour."},
    )
