"""The JSON of broadcasts."""

from typing import Any

from marshmallow import Schema, fields, pre_load

from stackproof.runs import MAX_INPUTS, MAX_STAMP
from stackproof.runs.tickets import without_ticket_details
from stackproof_game_logic.broadcasts.parts import MOST_IN_A_PART
from stackproof_service.http.fields import ExactText, Instant, Text, Whole, about
from stackproof_service.http.schemas import PlayerSchema, WaitQuery

EXAMPLE_ID = "065d1c0a3b2f1e9c41d07a55"


def _inputs(description: str) -> fields.Raw:
    """Left as it is: `Inputs.read` checks a log, and a field for each stamp would cost tenfold."""
    pair = {"type": "array", "items": {"type": ["integer", "string"]}, "minItems": 2, "maxItems": 2}
    shape = {"type": "array", "items": pair, "example": [[250, "right"], [600, "hard"]]}
    return fields.Raw(required=True, metadata=about(description) | shape)


def _start(description: str, **options: Any) -> Whole:
    return Whole(0, MAX_INPUTS, data_key="from", metadata=about(description), **options)


class PartRequestSchema(Schema):
    ticket = Text(1000, required=True)
    start = _start("The index in the run of the first of `inputs`.", required=True)
    inputs = _inputs(f"At most {MOST_IN_A_PART:,} of `[stamp in ms, action]`.")
    clock = Whole(
        0,
        MAX_STAMP,
        load_default=0,
        metadata=about("The game's clock: no later input will be stamped before it."),
    )

    @pre_load
    def allow_a_whole_ticket(self, body: dict[str, Any], **_: Any) -> dict[str, Any]:
        given = without_ticket_details(body).items()
        return {name: value for name, value in given if name not in ("mode", "rules", "seed")}


class AcceptedPartSchema(Schema):
    id = fields.String(required=True, metadata={"example": EXAMPLE_ID})
    next = fields.Integer(required=True, metadata=about("The `from` of the next part."))
    clock = fields.Integer(required=True, metadata=about("How far you are committed."))
    later_inputs = _inputs("What you had broadcast beyond this part, as before a crash.")


class BroadcasterSchema(PlayerSchema):
    bot = fields.Boolean(required=True)


class BroadcastSummarySchema(Schema):
    id = fields.String(required=True, metadata={"example": EXAMPLE_ID})
    player = fields.Nested(BroadcasterSchema, required=True)
    mode = fields.String(required=True, metadata={"example": "sprint"})
    rules = fields.Integer(required=True)
    started_at = Instant(required=True)
    tournament = fields.String(required=True, allow_none=True)
    match = fields.String(required=True, allow_none=True)


class BroadcastSchema(BroadcastSummarySchema):
    seed = fields.String(
        required=True,
        allow_none=True,
        metadata=about("A shared seed is null until both players have broadcast a piece."),
    )
    start = _start("The index of the first of `inputs`.", required=True)
    inputs = _inputs("Those that you may see.")
    next = fields.Integer(required=True, metadata=about("The `from` to ask for next."))
    clock = fields.Integer(required=True, metadata=about("Play it no further than this time."))
    ended = fields.Boolean(required=True, metadata=about("`inputs` reach the game's end."))
    guarded = fields.Boolean(
        required=True,
        metadata=about("The public sees it only as far as the opponent has broadcast."),
    )


class WatchQuery(WaitQuery):
    key = ExactText(1000, load_default=None, metadata=about("A staff key, to see all at once."))


class BroadcastQuery(WatchQuery):
    start = _start("The index of the first input wanted.", load_default=0)


class UpdatesQuery(WatchQuery):
    cursor = Text(load_default=None, metadata=about("That of the answer before."))


class UpdatesSchema(Schema):
    broadcasts = fields.List(
        fields.Nested(BroadcastSchema, allow_none=True),
        required=True,
        metadata=about("In the order of the ids; null where there is none."),
    )
    cursor = fields.String(required=True)
