"""The JSON of the boards."""

from marshmallow import Schema, fields, validate

from stackproof_scoring.boards.board import PERIODS
from stackproof_service.http.fields import Choice, Instant, Text, Whole, about
from stackproof_service.http.paging import PageQuery
from stackproof_service.http.schemas import PlayerSchema, TimedResultSchema


class BoardQuery(PageQuery):
    period = Choice(PERIODS, load_default="all", metadata=about("In UTC, with ISO weeks."))
    date = fields.Date(
        error_messages={"invalid": "Use a date like 2030-01-31."},
        metadata=about("A day in the period; today by default."),
    )
    timing = Choice(
        ("live", "any"),
        metadata=about("`live` by default, and `any` for imported games. Puzzles ignore it."),
    )
    division = Choice(("human", "bot"), load_default="human")
    stage = Text(metadata=about("Needed in a puzzle mode."))
    rules = Whole(1, 1000, metadata=about("The rules version; the current one by default."))
    country = fields.String(
        validate=validate.Regexp("^[A-Za-z]{2}$", error="Use a two-letter code such as JP."),
        metadata=about("An ISO 3166 code."),
    )
    around = Text(load_default=None, metadata=about("Put this player in the page's middle."))
    before = Text(load_default=None, metadata=about("`previous` of the page below."))
    following = fields.Boolean(
        load_default=False, metadata=about("Only you and those you follow. It needs a token.")
    )


class JudgedRunSchema(TimedResultSchema):
    run_id = fields.String(required=True, metadata={"example": "065d1c0a3b2f1e5be1a0c9d2"})
    received_at = Instant(required=True)


class BoardEntrySchema(JudgedRunSchema):
    rank = fields.Integer(required=True, metadata={"example": 1})
    overall_rank = fields.Integer(metadata=about("With `following`: the rank among everyone."))
    player = fields.Nested(PlayerSchema, required=True)
    country = fields.String(required=True, allow_none=True, metadata={"example": "JP"})


class BoardSchema(Schema):
    entries = fields.List(fields.Nested(BoardEntrySchema), required=True)
    next = fields.String(required=True, allow_none=True)
    previous = fields.String(required=True, allow_none=True)
    total = fields.Integer(required=True, metadata=about("Players on the whole board."))
    notice = fields.String(
        required=True, allow_none=True, metadata=about("On a board of imports: what they prove.")
    )


class ModeRunSchema(JudgedRunSchema):
    mode = fields.String(required=True, metadata={"example": "sprint"})
    stage = fields.String(required=True, allow_none=True)


class PersonalBestSchema(ModeRunSchema):
    board = Choice(("live", "any"), required=True, metadata=about("The board's `timing`."))
    rank = fields.Integer(required=True, metadata={"example": 1})


class ExportedResultSchema(ModeRunSchema):
    status = fields.String(required=True, metadata={"example": "verified"})
