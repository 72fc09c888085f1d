"""The JSON of modes, stages, tickets and simulations."""

from typing import Any, get_args

from marshmallow import Schema, ValidationError, fields, pre_load, validate

from stackproof.catalog import MODES, PLAYED_HERE, Family, Measure
from stackproof.runs.limits import RECEIPT_EVERY_MS
from stackproof.runs.tickets import without_ticket_details
from stackproof_service.http.fields import Choice, Text, Whole
from stackproof_service.http.paging import PageQuery
from stackproof_service.http.schemas import CountdownSchema
from stackproof_service.identity.tickets import LIFETIME_MS


class ModeSchema(Schema):
    id = fields.String(required=True, metadata={"example": "sprint"})
    name = fields.String(required=True, metadata={"example": "Sprint"})
    game = fields.String(required=True, metadata={"example": "Tetris Zone"})
    family = Choice(get_args(Family), required=True)
    rules = fields.Integer(required=True, metadata={"description": "The current rules version."})
    ranked_by = Choice(get_args(Measure), required=True)
    puzzle = fields.Boolean(required=True, attribute="is_puzzle")
    imported = fields.Boolean(
        required=True, metadata={"description": "Played in another game, and sent to `/imports`."}
    )


class ModeQuery(PageQuery):
    imported = fields.Boolean(
        load_default=False, metadata={"description": "Also list the modes of imported games."}
    )


class StageSchema(Schema):
    id = fields.String(required=True)
    name = fields.String(required=True)
    hint = fields.String(allow_none=True)
    par = fields.Integer(required=True, metadata={"description": "The proven best result."})
    layout = fields.Dict(required=True)
    goal = fields.Dict()


class ModePlayedHere(Choice):
    def __init__(self, **options: Any) -> None:
        super().__init__(PLAYED_HERE, **options)

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> str:
        mode = MODES.get(str(value).strip().lower())
        if mode and mode.imported:
            raise ValidationError(f"It is played in {mode.game}; send its file to POST /imports.")
        return super()._deserialize(value, *args, **kwargs)


class TicketRequestSchema(CountdownSchema):
    mode = ModePlayedHere(required=True, metadata={"example": "sprint"})


def _at_a_receipt_time(at_ms: int) -> None:
    if at_ms % RECEIPT_EVERY_MS:
        raise ValidationError(f"Must be a multiple of {RECEIPT_EVERY_MS}.")


class ReceiptRequestSchema(Schema):
    ticket = Text(1000, required=True)
    at_ms = Whole(
        RECEIPT_EVERY_MS,
        LIFETIME_MS,
        required=True,
        validate=_at_a_receipt_time,
        metadata={"description": "The game's clock.", "multipleOf": RECEIPT_EVERY_MS},
    )
    hash = fields.String(
        required=True,
        validate=validate.Regexp("^[0-9a-fA-F]{64}$", error="Must be a SHA-256 in 64 hex digits."),
        metadata={"description": "SHA-256 of a line `STAMP ACTION` for each input before `at_ms`."},
    )

    @pre_load
    def allow_a_whole_ticket(self, body: dict[str, Any], **_: Any) -> dict[str, Any]:
        given = without_ticket_details(body).items()
        return {name: value for name, value in given if name not in ("mode", "rules", "seed")}


class ReceiptSchema(Schema):
    receipt = fields.String(required=True, attribute="sealed")


class SimulationQuery(Schema):
    trace = fields.Boolean(load_default=False, metadata={"description": "List every lock."})


class SimulationSchema(Schema):
    result = fields.Dict(
        required=True, metadata={"example": {"end": "quit", "time_ms": 900, "pieces": 1}}
    )
    locks = fields.Raw(metadata={"description": "With `trace`: each lock.", "type": "array"})
    moves = fields.Raw(
        metadata={"description": "An import, with `trace`: it as single moves.", "type": "object"}
    )
    reason = fields.Raw(
        metadata={"description": "An import: why it would be rejected.", "type": "object"}
    )
    state = fields.Raw(metadata={"description": "Tetradrop: where the log ends.", "type": "object"})
    legal = fields.Raw(metadata={"description": "Tetradrop: the next steps.", "type": "array"})
    states = fields.Raw(metadata={"description": "Tetradrop, with `trace`.", "type": "array"})
